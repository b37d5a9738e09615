"""The period that `claims` and `narratives` count."""

from datetime import UTC, datetime, timedelta

from claimstream.cli.result_filters import require_order
from claimstream.schemas.claims import Order


def period_of(
    since: datetime | None, until: datetime | None, order: Order
) -> tuple[timedelta | None, datetime]:
    """Its length and its end. With no period given, growth is that of the last day, as in the API."""
    end = until or datetime.now(UTC)
    require_order(since, end, "--until" if until else "now")
    if order is Order.GROWTH and not (since or until):
        since = end - timedelta(days=1)
    return end - since if since else None, end
