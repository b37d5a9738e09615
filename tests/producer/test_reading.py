import pytest

from claimstream.producer.reading import follow
from claimstream.producer.sources.source import DisconnectedError, Options, Source
from claimstream.settings import Settings


class Unreachable(Source):
    def read(self, cursor):
        raise DisconnectedError("no route")


class Waits(list):
    """Stands in for the stop event, and stops after eight waits."""

    wait = list.append

    def is_set(self):
        return len(self) == 8


@pytest.mark.parametrize("longest", [8, 60])
def test_waits_double_up_to_the_limit_with_jitter(longest):
    waits = Waits()

    list(follow(Unreachable(Options("far"), Settings(reconnect_max_seconds=longest)), None, waits))

    ceilings = [min(2**attempt, longest) for attempt in range(8)]
    assert all(ceiling / 2 <= wait <= ceiling for wait, ceiling in zip(waits, ceilings, strict=True))
    assert len(set(waits)) == 8
