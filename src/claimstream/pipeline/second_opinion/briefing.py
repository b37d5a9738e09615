"""Choose the passages that the LLM reads: the relevant ones first, and then those around them."""

from collections.abc import Iterable, Sequence

from more_itertools import map_reduce, unique_everseen

from claimstream.english.words import content_words
from claimstream.llm.opinions import as_shown
from claimstream.llm.orders import orders_a_verdict
from claimstream.models.reranker import Reranker
from claimstream.pipeline.values import Evidence
from claimstream.schemas.claims import CheckedClaim
from claimstream.schemas.evidence import Passage, Place
from claimstream.schemas.opinions import Brief, Outcome
from claimstream.schemas.results import Basis, Citation, Stance
from claimstream.settings import Settings

# The best three are read even if the reranker finds them irrelevant, because it may be wrong.
_LEAST_PASSAGES = 3
# Which neighbours of a relevant passage are read, in this order: the next, the one before, and so on.
_STEPS = 1, -1, 2, 3


class Briefer:
    def __init__(self, settings: Settings) -> None:
        self._reranker = Reranker(settings)
        self._most_characters = settings.llm_max_characters

    def brief(self, evidence: Evidence, local: CheckedClaim) -> Brief:
        claim = evidence.claim.stored
        # A passage that gives orders is never shown. If the verdict rests on one, no opinion is sought.
        deciding = [as_shown(cited) for cited in local.evidence if cited.stance is not Stance.NEUTRAL]
        if local.basis is not Basis.EVIDENCE or claim.obstacle:
            return Brief(local, claim.statement, obstacle=Outcome.NOT_NEEDED)
        if any(map(orders_a_verdict, [claim.statement, *deciding])):
            return Brief(local, claim.statement, obstacle=Outcome.GIVES_ORDERS)
        passages = self._choose(evidence, {(cited.id, cited.text) for cited in local.evidence})
        obstacle = None if passages else Outcome.NO_PASSAGES
        return Brief(local, claim.statement, claim.denies, passages, evidence.may_be_rated_false, obstacle)

    def _choose(self, evidence: Evidence, cited: set[tuple[str, str]]) -> tuple[Citation, ...]:
        statement = evidence.claim.stored.statement
        found = evidence.web_passages or evidence.passages
        usable = [one for one in (*found, *evidence.neighbours) if not orders_a_verdict(as_shown(one))]
        words = content_words(statement)

        def is_cited(passage: Passage) -> bool:
            return (passage.id, passage.text) in cited

        scores = self._score(
            statement,
            (
                one
                for one in usable
                if is_cited(one) or (one in found and words & content_words(one.searched_text))
            ),
        )
        ranked = sorted(scores, key=lambda one: (not is_cited(one), -scores[one]))
        relevant = [one for one in ranked if is_cited(one) or scores[one] >= self._reranker.threshold]
        placed = {one.place: one for one in usable if one.place}
        places = [one.place for one in relevant if one.place]
        beside = (placed.get(Place(at.document, at.number + step)) for step in _STEPS for at in places)
        chosen = self._fitting([*relevant, *ranked[:_LEAST_PASSAGES], *filter(None, beside)])
        scores |= self._score(statement, (one for one in chosen if one not in scores))
        documents = map_reduce(chosen, lambda one: one.place.document if one.place else one)
        return tuple(
            Citation(**one.model_dump(), relevance=round(scores[one], 4), weight=0)
            for passages in documents.values()
            for one in sorted(passages, key=lambda one: one.place.number if one.place else 0)
        )

    def _score(self, statement: str, passages: Iterable[Passage]) -> dict[Passage, float]:
        listed = list(passages)
        [scores] = self._reranker.score([statement], [[one.searched_text for one in listed]])
        return dict(zip(listed, scores, strict=True))

    def _fitting(self, passages: Sequence[Passage]) -> list[Passage]:
        """The passages that fit in the prompt. The first is always taken, and is cut later if need be."""
        chosen: list[Passage] = []
        room = self._most_characters
        for passage in unique_everseen(passages):
            if (size := len(as_shown(passage))) <= room or not chosen:
                chosen.append(passage)
                room -= size
        return chosen
