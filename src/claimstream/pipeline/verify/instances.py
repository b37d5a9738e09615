"""Put together what the classifier reads: one instance for each document, made of its relevant parts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from claimstream.english.debunking import debunking_words
from claimstream.english.excerpts import points_back
from claimstream.english.voice import is_about_speech
from claimstream.english.words import content_words
from claimstream.pipeline.verify.parts import Part, parts_of, write
from claimstream.schemas.evidence import Passage, Place

# The decider's time grows with every word, and so does the chance that it is misled.
_MOST_CHARACTERS = 640
_MOST_RELEVANT = 3

Placed = Mapping[Place, Passage]


@dataclass(frozen=True, slots=True)
class Instance:
    text: str
    parts: tuple[Part, ...]  # those that the text was made of, most relevant first
    relevance: float
    # It holds a rumour and the answer to it. Such an instance may refute a claim, and never supports one.
    holds_rumour: bool = False

    @property
    def passage(self) -> Passage:
        return self.parts[0].passage

    @property
    def published_at(self) -> date | None:
        return self.passage.published_at


def in_own_voice(claim: str, relevant: Sequence[Part], relevance: float, placed: Placed) -> Instance:
    """The document's best parts without what they only report, and the neighbours needed to read them."""
    best, *others = relevant[:_MOST_RELEVANT]
    before, after = next(_onward(best, -1, placed), None), next(_onward(best, 1, placed), None)
    lead = placed.get(Place(best.passage.place.document, 0)) if best.passage.place else None
    # What follows may go on about the same thing or, should the tagger have missed a rumour, deny it.
    goes_on = after and (points_back(after.text) or debunking_words(after.voice))
    needed = [
        *others[:1],
        before if points_back(best.text) else None,
        after if goes_on else None,
        *others[1:],
    ]
    chosen = [best]
    for part in [*needed, before, parts_of(lead)[0] if lead else None]:
        if part and part.voice and part not in chosen and len(write([*chosen, part])) <= _MOST_CHARACTERS:
            unnamed = content_words(claim) - content_words(write(chosen))
            chosen += [part] if part in needed or unnamed & content_words(part.voice) else []
    return Instance(write(chosen), tuple(chosen), relevance)


def with_its_answer(claim: str, rumour: Part, relevance: float, placed: Placed) -> Instance:
    """A part whose reported stretch matches the claim, and what the document itself goes on to say."""
    chosen = [rumour]
    for part in (part for part in _onward(rumour, 1, placed) if part.voice):
        if len(chosen) > 1 and len(write([*chosen, part], with_rumours=True)) > _MOST_CHARACTERS:
            break
        chosen.append(part)
    # "The mayor accused the firm of fraud" is borne out by the reported accusation itself.
    return Instance(write(chosen, with_rumours=True), tuple(chosen), relevance, not is_about_speech(claim))


def _onward(part: Part, step: int, placed: Placed) -> Iterator[Part]:
    """The parts after this one or, with a step of -1, before it, as far as their passages are at hand."""
    siblings = parts_of(part.passage)[::step]
    yield from siblings[siblings.index(part) + 1 :]
    place = part.passage.place
    while place and (passage := placed.get(place := Place(place.document, place.number + step))):
        yield from parts_of(passage)[::step]
