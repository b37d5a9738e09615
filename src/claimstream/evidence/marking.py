"""Mark the stretches of a passage that its document only reports: a quoted post, a myth, an allegation."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

from claimstream.english.excerpts import Span
from claimstream.english.voice import clause_spans
from claimstream.models.tokens import Tagger
from claimstream.schemas.evidence import Passage, Place
from claimstream.settings import Settings

_CHARACTERS_BEFORE = 160


def tagger_input(passage: Passage, before: Passage | None) -> tuple[str, list[Span]]:
    """The text that the tagger reads, and the clauses in it that are to be judged.

    A rumour can run on into the next paragraph with no attribution, so the end of the last one is read too.
    """
    text = ""
    spans: list[Span] = []
    lead_in = before.text[-_CHARACTERS_BEFORE:] if before else None
    for part, is_judged in (
        (passage.title, True),
        (passage.section, True),
        (lead_in, False),
        (passage.text, True),
    ):
        if part:
            spans += [(len(text) + start, len(text) + end) for start, end in clause_spans(part) if is_judged]
            # The tokenizer cannot see a line break, and a heading has no full stop.
            text += f"{part} | "
    return text, spans


def with_passages_before(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Passage | None]]:
    placed = {passage.place: passage for passage in passages if passage.place}
    for passage in passages:
        yield (
            passage,
            placed.get(Place(place.document, place.number - 1)) if (place := passage.place) else None,
        )


class Marker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def tagger(self) -> Tagger:
        """Never loaded where all the evidence is marked already."""
        return Tagger(self._settings)

    def mark(self, passages: Sequence[Passage]) -> list[Passage]:
        """The same passages, with `reported` filled in. Include each one's predecessor, if it has one."""
        inputs = {
            passage: tagger_input(passage, before)
            for passage, before in with_passages_before(passages)
            if passage.reported is None
        }
        if not inputs:
            return list(passages)
        least = self.tagger.weights.threshold(default=0.5)
        marked = {}
        all_chances = self.tagger.chances([text for text, _ in inputs.values()])
        for (passage, (text, spans)), chances in zip(inputs.items(), all_chances, strict=True):
            reported = (text[start:end] for start, end in spans if mean_chance(chances, start, end) >= least)
            marked[passage] = passage.model_copy(update={"reported": tuple(dict.fromkeys(reported))})
        return [marked.get(passage, passage) for passage in passages]


def mean_chance(chances: dict[int, float], start: int, end: int) -> float:
    return fmean([chances[position] for position in range(start, end) if position in chances] or [0])
