from datetime import UTC, datetime

import pytest

from claimstream.cli.periods import period_of
from claimstream.errors import UsageError
from claimstream.schemas.claims import Order


@pytest.mark.parametrize(("until", "end"), [(datetime(2020, 1, 1, tzinfo=UTC), "--until"), (None, "now")])
def test_a_period_that_ends_before_it_starts_is_refused_by_its_flags(until, end):
    with pytest.raises(UsageError, match=f"--since must be earlier than {end}"):
        period_of(datetime(2999, 1, 1, tzinfo=UTC), until, Order.GROWTH)
