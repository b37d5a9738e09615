"""Choose the passages that a verdict cites, and the sentence of each that decides."""

from more_itertools import interleave_longest, map_reduce

from claimstream.english.debunking import debunking_words
from claimstream.english.facts import NEGATION
from claimstream.english.sentences import split_sentences
from claimstream.english.voice import own_voice
from claimstream.english.words import content_words
from claimstream.models.mil import NOT_ENOUGH, REFUTED, SUPPORTED, VERDICTS
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.reading import Reading
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Citation, Stance, Verdict

_MOST_CITATIONS = 3
_TAKES_SIDE = 0.5
# The weight of an older document that is cited because it differs.
_OVERRULED_WEIGHT = 0.05


def cite(reading: Reading, verdict: Verdict) -> tuple[Citation, ...]:
    """An abstention cites the closest passages. Any other verdict cites only those that take a side."""
    instances, stances = reading.bag.instances, reading.stances
    if verdict is Verdict.NOT_ENOUGH_EVIDENCE:
        weights = {row: instance.relevance for row, instance in enumerate(instances)}
    else:
        column = VERDICTS.index(verdict)
        counted = [row for row in range(len(instances)) if reading.is_counted[row]]
        if verdict is Verdict.CONFLICTING:
            strength = {row: 1 - stances[row, NOT_ENOUGH] for row in counted}
        else:
            strength = {row: stances[row, column] for row in counted}
        least = min(_TAKES_SIDE, max(strength.values()))
        weights = {row: float(chance) for row, chance in strength.items() if chance >= least}
        weights |= {
            row: _OVERRULED_WEIGHT
            for row in range(len(instances))
            if not reading.is_counted[row] and not instances[row].holds_rumour
        }

    cited: dict[Passage, tuple[int, str | None]] = {}
    by_side = map_reduce(
        sorted(weights, key=lambda row: -weights[row]), lambda row: _stance(reading, row, verdict)
    )
    for row in interleave_longest(*by_side.values()):  # so that the few that are cited show every side
        passage, quote = _deciding_sentence(reading.bag.claim, instances[row])
        if len(cited) < _MOST_CITATIONS:
            cited.setdefault(passage, (row, quote))
    total = sum(weights[row] for row, _ in cited.values()) or 1
    return tuple(
        Citation(
            **passage.model_dump(),
            relevance=round(instances[row].relevance, 4),
            weight=round(weights[row] / total, 4),
            stance=_stance(reading, row, verdict),
            quote=None if verdict is Verdict.NOT_ENOUGH_EVIDENCE else quote,
        )
        for passage, (row, quote) in cited.items()
    )


def _stance(reading: Reading, row: int, verdict: Verdict) -> Stance:
    """An instance that a `supported` or `refuted` verdict rests on has that side, however narrowly."""
    if reading.is_screened_out:
        return Stance.NEUTRAL
    sides = {SUPPORTED: Stance.SUPPORTS, REFUTED: Stance.REFUTES}
    if reading.is_counted[row] and (column := VERDICTS.index(verdict)) in sides:
        return sides[column]
    return next(
        (side for at, side in sides.items() if reading.stances[row, at] >= _TAKES_SIDE), Stance.NEUTRAL
    )


def _deciding_sentence(claim: str, instance: Instance) -> tuple[Passage, str | None]:
    """A document's most relevant part. Of a row or a rumour's answer, the sentence nearest the claim."""
    parts = instance.parts if instance.holds_rumour else instance.parts[:1]
    if instance.passage.place and not instance.holds_rumour:
        return instance.passage, parts[0].text
    said = [
        (part.passage, sentence, voice)
        for part in parts
        for sentence in split_sentences(part.text)
        if (voice := own_voice(sentence, part.passage.reported))
    ]
    wanted = content_words(claim)

    def score(row: tuple[Passage, str, str]) -> float:
        denies = instance.holds_rumour and bool(debunking_words(row[2]) or NEGATION.search(row[2]))
        return 0 if row[2].endswith("?") else 1 + len(wanted & content_words(row[2])) + 2 * denies

    return max(said, key=score)[:2] if said else (instance.passage, None)
