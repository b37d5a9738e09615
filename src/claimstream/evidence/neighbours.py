"""Put the passages that a search found back among their neighbours, with their marks."""

from collections.abc import Sequence

from claimstream.evidence.index import EvidenceIndex
from claimstream.evidence.marking import Marker
from claimstream.schemas.evidence import Passage, Place

# The passage before says who "she" is, and the next few hold the answer to a rumour.
_STEPS = -1, 1, 2, 3

Passages = tuple[Passage, ...]


def with_neighbours(
    rankings: Sequence[Sequence[Passage]], index: EvidenceIndex, marker: Marker
) -> list[tuple[Passages, Passages]]:
    """Each ranking, and the passages around those in it. The first of each document is among them."""
    wanted = [_places_around(ranking) for ranking in rankings]
    places = {place for some in wanted for place in some}
    found = [*dict.fromkeys(passage for ranking in rankings for passage in ranking)]
    around = index.passages_at(places) if places else []
    marked = dict(zip([*found, *around], marker.mark([*found, *around]), strict=True))
    by_place = {passage.place: marked[passage] for passage in around}
    return [
        (tuple(marked[passage] for passage in ranking), tuple(by_place[p] for p in some if p in by_place))
        for ranking, some in zip(rankings, wanted, strict=True)
    ]


def _places_around(passages: Sequence[Passage]) -> list[Place]:
    places = [passage.place for passage in passages if passage.place]
    around = (
        Place(one.document, number) for one in places for number in (0, *(one.number + s for s in _STEPS))
    )
    return [place for place in dict.fromkeys(around) if place.number >= 0 and place not in places]
