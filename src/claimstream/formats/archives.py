"""Telling which network a record comes from, by its shape."""

from collections.abc import Iterable

from claimstream.formats.platforms import jetstream, mastodon, reddit, telegram, twitter
from claimstream.formats.records import Record
from claimstream.schemas.events import Event


def read_archived(record: Record, source: str, in_table: bool) -> tuple[str, Iterable[Event]] | None:
    """The archive's name and the record's events, or None for any other record. Raises `ValueError`."""
    fields = record.fields
    if reddit.is_record(fields):
        return "Reddit", list(reddit.read_record(fields, source))
    if in_table:  # where a network's column names outlast its long ids, which a spreadsheet rounds
        return None
    if jetstream.is_frame(fields):
        return "Bluesky Jetstream", jetstream.read_frame(fields, source).events
    if mastodon.is_status(fields):
        return "Mastodon", mastodon.read_status(fields, source).events
    if mastodon.is_frame(fields) or fields.keys() - {"status"} == {"error"}:
        return "Mastodon", mastodon.read_frame(fields, source).events
    if fields.keys() == {"event", "data"} and isinstance(fields["data"], str):
        return "Mastodon", mastodon.read_event(fields["event"], fields["data"], source).events
    if twitter.is_record(fields):
        return "X (Twitter)", list(twitter.read_record(fields, source))
    if telegram.is_record(fields):
        return "Telegram", list(telegram.read_record(fields, record.context, source))
    return None
