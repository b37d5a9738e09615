"""Telling which network a record comes from, by its shape."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from claimstream.formats.platforms import (
    bluesky,
    jetstream,
    mastodon,
    reddit,
    telegram,
    twitter,
    twitter_web,
    youtube,
    zeeschuimer,
)
from claimstream.formats.records import Record
from claimstream.schemas.events import Event

# Records whose text lies too deep for its name to show that they are posts.
_NESTED = (
    ("Zeeschuimer", zeeschuimer.is_record, zeeschuimer.read_record),
    ("X (Twitter)", twitter_web.is_record, twitter_web.read_record),
    ("Bluesky", bluesky.is_record, bluesky.read_record),
    ("YouTube", youtube.is_record, youtube.read_record),
    ("Reddit", reddit.is_thing, reddit.read_thing),
)


class Archived(NamedTuple):
    network: str
    events: Iterable[Event]
    # The first release had no parser for it, and may have stored it as a plain row.
    was_plain: bool = False


def is_nested_post(fields: Mapping[str, Any]) -> bool:
    return zeeschuimer.is_capture(fields) or nested_network(fields) is not None


def nested_network(fields: Mapping[str, Any]) -> str | None:
    return next((network for network, is_record, _ in _NESTED if is_record(fields)), None)


def read_archived(record: Record, source: str, in_table: bool) -> Archived | None:
    """None for a record of no known network. Raises `ValueError`."""
    fields = record.fields
    if reddit.is_record(fields):
        return Archived("Reddit", list(reddit.read_record(fields, source)))
    if in_table:  # where a network's column names outlast its long ids, which a spreadsheet rounds
        return None
    if jetstream.is_frame(fields):
        return Archived("Bluesky Jetstream", jetstream.read_frame(fields, source).events)
    if mastodon.is_status(fields):
        return Archived("Mastodon", mastodon.read_status(fields, source).events)
    if mastodon.is_frame(fields) or fields.keys() - {"status"} == {"error"}:
        return Archived("Mastodon", mastodon.read_frame(fields, source).events)
    if fields.keys() == {"event", "data"} and isinstance(fields["data"], str):
        return Archived("Mastodon", mastodon.read_event(fields["event"], fields["data"], source).events)
    if twitter.is_record(fields):
        return Archived("X (Twitter)", list(twitter.read_record(fields, source)))
    if telegram.is_record(fields):
        return Archived("Telegram", list(telegram.read_record(fields, record.context, source)))
    for network, is_record, read_record in _NESTED:
        if is_record(fields):
            return Archived(network, list(read_record(fields, source)), was_plain=True)
    return None
