"""Teach the reranker to put gold evidence above what BM25 mistakes for it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from claimstream.english.spelling import plain
from claimstream.english.words import content_words
from claimstream.evaluation.datasets import LabelledClaim, read_labelled_claims
from claimstream.evaluation.pool import Pool
from claimstream.models.reranker import Reranker
from claimstream.pipeline.verify.parts import Part, parts_of, write
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.generated.pairs import generate_bags
from claimstream.training.ownership import evidence_of_lookalikes
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, run_pairs

_MARGIN = 1.0
_CANDIDATES = 100
_HARD_CANDIDATES = 12
# The threshold keeps a passage for this share of held-out claims that have gold evidence.
_CLAIMS_KEPT = 0.97


@dataclass(frozen=True)
class Example:
    """A claim with its gold passage, and then with each negative."""

    encodings: list[Any]


class RerankingTask(Task[Example]):
    defaults = Recipe(
        base="cross-encoder/ms-marco-MiniLM-L6-v2",
        epochs=2,
        batch_size=32,
        learning_rate=4e-4,
        checks_per_epoch=2,
        generated=1500,
    )

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        claims, self._held_out = self.read(files, self._read_claims, lambda claim: claim.subject)
        # Short statements, denials and debunks, so that relevance does not come to mean one data set's style.
        generated = [
            LabelledClaim(bag.claim, Verdict.CONFLICTING, bag.passages, tuple(filter(None, bag.stances)))
            for bag in generate_bags(self.recipe.generated, [], random.Random(self.recipe.seed))
        ]
        return self._examples(claims + generated), self._examples(self.checked(self._held_out))

    def _read_claims(self, path: Path, settings: Settings) -> list[LabelledClaim]:
        claims = read_labelled_claims(path, settings)
        claims = [c if c.evidence or not c.article else replace(c, evidence=(c.article,)) for c in claims]
        return (
            self._summarized(claims) if self.recipe.summarize else [claim for claim in claims if _gold(claim)]
        )

    def length(self, example: Example) -> int:
        return max(map(len, example.encodings))

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        pairs = [encoding for example in batch for encoding in example.encodings]
        scores = run_pairs(network, pairs)[:, -1].view(len(batch), -1)
        gold, negatives = scores[:, :1].expand_as(scores[:, 1:]), scores[:, 1:]
        ranking = nn.functional.margin_ranking_loss(gold, negatives, torch.ones_like(gold), margin=_MARGIN)
        # A margin fixes only differences. This anchors the scores, so that one threshold serves every claim.
        return ranking + (nn.functional.softplus(-gold).mean() + nn.functional.softplus(negatives).mean()) / 2

    def finish(self, trained: Settings) -> dict[str, Any]:
        claims = [claim for claim in self._held_out if _gold(claim)]
        scores = Reranker(trained).score([claim.text for claim in claims], [_gold(claim) for claim in claims])
        return {"threshold": round(float(np.quantile([*map(max, scores)], 1 - _CLAIMS_KEPT)), 4)}

    def _summarized(self, claims: list[LabelledClaim]) -> list[LabelledClaim]:
        """A claim keeps its passages where the summary is refused."""
        from claimstream.llm.summaries import summarize_evidence

        claims = [claim for claim in claims if _gold(claim)]
        summaries = summarize_evidence([(claim.text, _gold(claim)) for claim in claims], self.settings)
        return [
            replace(claim, evidence=(summary,), evidence_verdicts=(Verdict.CONFLICTING,))
            if summary
            else claim
            for claim, summary in zip(claims, summaries, strict=True)
        ]

    def _examples(self, claims: list[LabelledClaim]) -> list[Example]:
        chance = random.Random(self.recipe.seed)
        stories, rows = ([claim for claim in claims if bool(claim.story) is has] for has in (True, False))
        examples = [one for claim in stories if (one := self._story_example(claim, stories, chance))]
        return examples + (self._row_examples(rows, chance) if rows else [])

    def _story_example(
        self, claim: LabelledClaim, stories: list[LabelledClaim], chance: random.Random
    ) -> Example | None:
        """The sentence that settles a claim, against its document's others, and against other stories'."""
        gold, words = next(iter(_gold_parts(claim)), None), content_words(claim.text)
        others = [
            part
            for passage in claim.story
            for part in parts_of(passage)
            if gold and part != gold and part.source == gold.source and part.voice
        ]
        if not (gold and others):
            return None
        # Sentences that share words with the claim are the hard ones.
        hardness = [1 + len(words & content_words(part.text)) ** 2 for part in others]
        parts = [gold, *chance.choices(others, hardness, k=self.recipe.negatives)]
        for other in chance.choices(stories, k=self.recipe.far_negatives):
            parts.append(
                chance.choice(others if other.story is claim.story else parts_of(chance.choice(other.story)))
            )
        return Example(
            self.tokenizer.encode_batch([(claim.text, write([part], with_date=False)) for part in parts])
        )

    def _row_examples(self, claims: list[LabelledClaim], chance: random.Random) -> list[Example]:
        texts = [text for claim in claims for text in claim.evidence]
        pool = Pool(self.settings, [], texts)
        hidden = [set(claim.evidence) for claim in claims]
        if self.recipe.clean_negatives:
            hidden = [
                own | other
                for own, other in zip(hidden, evidence_of_lookalikes(claims, pool.embedder), strict=True)
            ]
        bm25 = self.settings.model_copy(update={"retriever": "bm25", "retrieve_depth": _CANDIDATES})
        examples = []
        searches = pool.search(bm25, [claim.text for claim in claims], hidden)
        for claim, found, related in zip(claims, searches, hidden, strict=True):
            hardest = [
                passage.text for passage in found[: _HARD_CANDIDATES if self.recipe.clean_negatives else None]
            ]
            for gold in _gold(claim) if hardest else ():
                passages = [gold, *chance.choices(hardest, k=self.recipe.negatives)]
                for text in chance.choices(texts, k=self.recipe.far_negatives):
                    passages.append(chance.choice(hardest) if text in related else text)
                examples.append(
                    Example(self.tokenizer.encode_batch([(claim.text, text) for text in passages]))
                )
        return examples


def _gold(claim: LabelledClaim) -> list[str]:
    """The passages that take a side, as the reranker reads them."""
    if claim.story:
        return [write([part], with_date=False) for part in _gold_parts(claim)]
    verdicts = claim.evidence_verdicts or [claim.verdict] * len(claim.evidence)
    return [
        t
        for t, verdict in zip(claim.evidence, verdicts, strict=True)
        if verdict is not Verdict.NOT_ENOUGH_EVIDENCE
    ]


def _gold_parts(claim: LabelledClaim) -> list[Part]:
    parts = (part for passage in claim.story if passage.text in claim.evidence for part in parts_of(passage))
    return [part for part in parts if claim.quote in plain(part.voice)]
