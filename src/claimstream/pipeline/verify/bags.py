"""Rerank a claim's passages, and fill its bag with the instances that the classifier is to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from more_itertools import map_reduce

from claimstream.english.days import with_dates_for_days
from claimstream.english.words import content_words
from claimstream.pipeline.verify.instances import Instance, in_own_voice, with_its_answer
from claimstream.pipeline.verify.parts import Part, parts_of, write, write_rumour
from claimstream.pipeline.verify.relevance import Key, Relevance
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings

# Of a claim's content words. On held-out claims, this costs one in 40 its evidence.
_LEAST_SHARED = 0.15
_ENOUGH_SHARED_WORDS = 3
# Rumours come on top of the bag's size, so that they never take the place of an answer.
_MOST_RUMOURS = 2

# A claim, the passages that a search found for it, and their neighbours.
Candidates = tuple[str, Sequence[Passage], Sequence[Passage]]


@dataclass(frozen=True, slots=True)
class Bag:
    """A claim and its instances. It is empty when no passage is relevant."""

    claim: str
    instances: tuple[Instance, ...]

    @property
    def texts(self) -> list[str]:
        return [instance.text for instance in self.instances]


class BagFiller:
    def __init__(self, settings: Settings) -> None:
        self._profile = settings.models
        self.relevance = Relevance(settings)

    def fill(
        self, candidates: Sequence[Candidates], keep_best: bool = False, rerank: bool = True
    ) -> list[Bag]:
        """`keep_best` keeps the best passage however irrelevant. `rerank=False` keeps the search's order."""
        claims = [with_dates_for_days(claim) for claim, _, _ in candidates]
        found = [passages for _, passages, _ in candidates]
        texts = [self.to_rerank(*pair, keep_best) for pair in zip(claims, found, strict=True)]
        scores = (
            self.relevance.score(claims, texts, found)
            if rerank
            else [dict.fromkeys(one, 1.0) for one in texts]
        )
        return [
            self._bag(claim, some, [*passages, *neighbours], keep_best)
            for claim, some, (_, passages, neighbours) in zip(claims, scores, candidates, strict=True)
        ]

    def to_rerank(self, claim: str, passages: Sequence[Passage], keep_all: bool = False) -> dict[Key, str]:
        """The texts that are to be scored."""
        passages = passages[: self._profile.rerank_depth]
        if not self._profile.reads_documents:
            return {(Part(passage, 0, passage.text), False): passage.text for passage in passages}
        parts = [part for passage in passages for part in parts_of(passage)]
        texts = {
            (part, False): write([part], with_date=False) for part in parts if part.voice or not part.text
        }
        texts |= {(part, True): write_rumour(part) for part in parts if part.rumours}
        # A search always finds something. This spares the reranker what is plainly about another matter.
        words = content_words(claim)
        least = 0 if keep_all else min(_LEAST_SHARED * len(words), _ENOUGH_SHARED_WORDS)
        return {key: text for key, text in texts.items() if len(words & content_words(text)) >= least}

    def _bag(self, claim: str, scores: dict[Key, float], known: list[Passage], keep_best: bool) -> Bag:
        ranked = sorted(scores, key=lambda key: -scores[key])
        relevant = [key for key in ranked if self.relevance.is_relevant(key, scores[key])]
        if relevant or keep_best:
            relevant = (relevant or ranked[:1]) if self._profile.drops_irrelevant else ranked
        size = self._profile.bag_size
        if not self._profile.reads_documents:
            return Bag(claim, tuple(Instance(key[0].text, (key[0],), scores[key]) for key in relevant[:size]))

        placed = {passage.place: passage for passage in known if passage.place}
        voices, rumours = (
            list(
                map_reduce(
                    (part for part, kind in relevant if kind is is_rumour), attrgetter("source")
                ).values()
            )
            for is_rumour in (False, True)
        )
        instances = [
            *(in_own_voice(claim, some, scores[some[0], False], placed) for some in voices[:size]),
            *(
                with_its_answer(claim, some[0], scores[some[0], True], placed)
                for some in rumours[:_MOST_RUMOURS]
            ),
        ]
        return Bag(claim, tuple(instances))
