"""Cut passages into the parts that are reranked and read: sentences that know their headings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from claimstream.english.days import dated
from claimstream.english.sentences import sentence_spans
from claimstream.english.voice import own_voice
from claimstream.schemas.evidence import Passage

# A sentence as short as "Yes." or "None of that is true." says nothing alone, and joins the one after it.
_SHORTEST_PART = 35


@dataclass(frozen=True, slots=True)
class Part:
    """A sentence or two of a document. A row that stands alone is one part, however long."""

    passage: Passage
    number: int  # within the passage
    text: str
    heading: str = ""  # the question or heading that its passage begins with

    @property
    def voice(self) -> str:
        return own_voice(self.text, self.passage.reported)

    @property
    def rumours(self) -> list[str]:
        """Its reported stretches. Those of a heading or the title go with the first part under it."""
        place, is_first = self.passage.place, self.number == 0
        title = self.passage.title if is_first and not (place and place.number) else ""
        within = f"{title} {self.heading if is_first else ''} {self.text}"
        return [stretch for stretch in self.passage.reported or () if stretch in within]

    @property
    def source(self) -> object:
        """Equal for the parts of one document."""
        return self.passage.place.document if self.passage.place else self.passage

    @property
    def order(self) -> tuple[int, int]:
        return self.passage.place.number if self.passage.place else 0, self.number


@lru_cache(maxsize=4096)
def parts_of(passage: Passage) -> tuple[Part, ...]:
    if passage.place is None:
        return (Part(passage, 0, passage.text),)
    heading, _, body = passage.text.partition("\n")
    if not body or heading.endswith((".", ":", '"')):
        heading, body = "", passage.text
    spans: list[list[int]] = []
    for start, end in sentence_spans(body):
        if spans and spans[-1][1] - spans[-1][0] < _SHORTEST_PART:
            spans[-1][1] = end
        else:
            spans.append([start, end])
    return tuple(Part(passage, number, body[start:end], heading) for number, (start, end) in enumerate(spans))


def write(parts: Sequence[Part], with_rumours: bool = False, with_date: bool = True) -> str:
    """The parts in their document's order, under its title and headings, with "yesterday" made a date.

    Reported stretches are left out or, `with_rumours`, labelled as unverified.
    """
    reported = [stretch for part in parts for stretch in part.passage.reported or ()]
    first, words = parts[0].passage, _labelled if with_rumours else own_voice
    pieces = [words(first.title, reported)]
    if with_date and first.title and (day := first.published_at):
        pieces[0] = f"{pieces[0]} ({day.day} {day:%B %Y})".lstrip()
    for part in sorted(parts, key=lambda part: part.order):
        for heading in (words(part.passage.section, reported), words(part.heading, reported)):
            pieces += [heading] if heading not in pieces else []
        pieces.append(words(part.text, reported))
    return dated(" ".join([*_as_sentences(pieces[:-1]), pieces[-1]]).strip(), first.published_at)


def write_rumour(part: Part) -> str:
    """Only what the part reports, under its title, for the reranker to compare with a claim."""
    return " ".join(_as_sentences([own_voice(part.passage.title, part.passage.reported), *part.rumours]))


def _labelled(text: str | None, reported: Sequence[str]) -> str:
    text = text or ""
    for stretch in dict.fromkeys(reported):
        text = text.replace(stretch, f"[Unverified: {stretch}]")
    return " ".join(text.split())


def _as_sentences(pieces: Sequence[str]) -> Iterator[str]:
    return (f"{piece}." if piece[-1].isalnum() or piece[-1] == ")" else piece for piece in pieces if piece)
