"""Score how much each text bears on its claim: first with a quick reranker, then with the full one."""

from collections.abc import Mapping, Sequence
from heapq import nlargest

from claimstream.errors import UnavailableError
from claimstream.models.reranker import Reranker
from claimstream.monitoring.logs import get_logger
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.parts import Part
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings

# A part, and whether its rumour is meant, or its own voice.
Key = tuple[Part, bool]

# Most of a stream's claims have no evidence. Giving up after so many finds spares a third of the scoring, and
# costs one right verdict in 400 on training claims.
_FIRST_FINDS = 4
# The quick reranker's score is final for rows that stand alone. It is worse than the full one at finding the
# right sentence of a document, so the full one reads the likely ones again.
_MOST_READ_AGAIN = 12
_WORTH_READING_AGAIN = 0.05
# The quick reranker's score from which a row adds to a better one. On training claims, reading the weaker
# rows too gives more wrong verdicts than right ones.
_SURELY_RELEVANT = 0.5

log = get_logger(__name__)


class Relevance:
    def __init__(self, settings: Settings) -> None:
        self._quick = _quick_reranker(settings)
        self.reranker = Reranker(settings)
        self.version = " ".join(one.weights.version for one in (self._quick, self.reranker) if one)

    def score(
        self, claims: Sequence[str], texts: Sequence[Mapping[Key, str]], found: Sequence[Sequence[Passage]]
    ) -> list[dict[Key, float]]:
        """From 0 to 1, for each claim's texts that are worth scoring. `found` has the search's order."""
        if not self._quick:
            return _score(self.reranker, claims, texts)
        rough = _score_while_promising(self._quick, claims, texts, found)
        likely = [
            {key: some[key] for key in _likely_sentences(scores)}
            for some, scores in zip(texts, rough, strict=True)
        ]
        return [
            first | again for first, again in zip(rough, _score(self.reranker, claims, likely), strict=True)
        ]

    def is_relevant(self, key: Key, score: float) -> bool:
        scorer = self._quick if self._quick and not key[0].passage.place else self.reranker
        return score >= scorer.threshold

    def is_doubtful(self, instance: Instance) -> bool:
        """Not worth reading beside a more relevant instance, even if that one turns out to be neutral."""
        return bool(self._quick) and not instance.passage.place and instance.relevance < _SURELY_RELEVANT

    def warm_up(self, text: str) -> None:
        for reranker in filter(None, [self._quick, self.reranker]):
            reranker.score([text], [[text]])


def _quick_reranker(settings: Settings) -> Reranker | None:
    """The full one can stand in for it, so a machine that cannot download it goes without."""
    name = settings.models.quick_reranking_model
    try:
        return Reranker(settings, name) if name else None
    except UnavailableError as error:
        log.warning(f"Reranking and screening will be slower. {error}")
        return None


def _score_while_promising(
    reranker: Reranker,
    claims: Sequence[str],
    texts: Sequence[Mapping[Key, str]],
    found: Sequence[Sequence[Passage]],
) -> list[dict[Key, float]]:
    """The search's first finds and, if one of them is relevant, the rest."""
    leading = [
        {key: text for key, text in some.items() if key[0].passage in passages}
        for some, passages in zip(texts, (set(one[:_FIRST_FINDS]) for one in found), strict=True)
    ]
    first = _score(reranker, claims, leading)
    later = [
        {key: text for key, text in some.items() if key not in scores}
        if max(scores.values(), default=0) >= reranker.threshold
        else {}
        for some, scores in zip(texts, first, strict=True)
    ]
    return [scores | more for scores, more in zip(first, _score(reranker, claims, later), strict=True)]


def _score(
    reranker: Reranker, claims: Sequence[str], texts: Sequence[Mapping[Key, str]]
) -> list[dict[Key, float]]:
    scores = reranker.score(claims, [list(some.values()) for some in texts])
    return [dict(zip(some, row, strict=True)) for some, row in zip(texts, scores, strict=True)]


def _likely_sentences(scores: Mapping[Key, float]) -> list[Key]:
    sentences = [
        key for key, score in scores.items() if key[0].passage.place and score >= _WORTH_READING_AGAIN
    ]
    return nlargest(_MOST_READ_AGAIN, sentences, key=scores.__getitem__)
