"""One record's events: through its network's parser if it has one, and otherwise by its fields' names."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

from claimstream.formats.archives import read_archived
from claimstream.formats.columns import flatten, list_columns
from claimstream.formats.dates import AmbiguousDateError, parse_time
from claimstream.formats.ids import MadeIds, RuinedIdError, read_id
from claimstream.formats.post_fields import Overrides, PostFields, choose_fields
from claimstream.formats.records import Record
from claimstream.printing import printable
from claimstream.schemas.events import Arrival, Event, Reject
from claimstream.schemas.posts import Post
from claimstream.settings.input import DateOrder, InputSettings

Note = Callable[[str], object]

_MOST_NOTES = 10
_FORMULA_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#ERROR!")


class PostReader:
    """Keeps count of rows with no id, so use one reader for one file or stream, and close it.

    `note` hears of the fields chosen and of each kind of doubtful value, once. `settle_order` is asked
    about the first date that can be read both ways.
    """

    def __init__(
        self,
        origin: str,
        settings: InputSettings,
        overrides: Overrides | None = None,
        note: Note = lambda _: None,
        settle_order: Callable[[Record, str], DateOrder | None] = lambda *_: None,
    ) -> None:
        self._origin = origin
        self._settings = settings
        self._overrides = overrides or Overrides()
        self._source = self._overrides.source or origin
        self._note = note
        self._settle_order = settle_order
        self._date_order = settings.date_order
        self._ids = MadeIds()
        self._described: set[object] = set()
        self.doubts: Counter[str] = Counter()
        self.recognised = False

    def events(self, record: Record, *, in_table: bool = False) -> list[Event]:
        """None, one or, for a page of posts, many. A record that cannot be used gives a `Reject`."""
        try:
            archived = None
            if not self._overrides.names_a_field:
                archived = read_archived(record, self._source, in_table)
            events: Iterable[Event]
            if archived:
                self._describe(archived[0], "read as {} records")
                events = archived[1]
            else:
                events = [Arrival(self._post(record))]
            return [self._admit(event, record) if isinstance(event, Arrival) else event for event in events]
        except ValueError as error:
            return [Reject(self._origin, record.place, str(error).partition("\n")[0])]

    def close(self) -> None:
        self._ids.close()

    def _post(self, record: Record) -> Post:
        fields = flatten(record.fields)
        chosen = choose_fields(tuple(fields), self._overrides)
        if chosen.text is None:
            raise ValueError(f"no text field (found: {list_columns(fields)})")
        if not chosen.missing(self._overrides):
            self._describe(chosen, "{}")
        if isinstance(fields[chosen.text], list | dict | bytes):
            raise ValueError(f"'{printable(chosen.text)}' holds something other than text")
        if not (text := _cell(fields, chosen.text)).strip():
            raise ValueError(f"'{printable(chosen.text)}' is empty")
        if text in _FORMULA_ERRORS:
            raise ValueError(f"a spreadsheet took the text for a formula, and left {text} in its place")
        if record.doubt:
            self._doubt("faulty rows", record, f"{record.doubt}.")
        time = self._time(record, chosen.time_in(fields))
        author, url = (_cell(fields, name).strip() for name in (chosen.author, chosen.url))
        post_id = self._id(record, fields, chosen) or self._ids.make(
            text, time.isoformat() if time else "", author, url
        )
        return Post(
            id=post_id,
            text=text,
            source=self._source,
            created_at=time,
            author=author or None,
            url=url or None,
        )

    def _id(self, record: Record, fields: Mapping[str, Any], chosen: PostFields) -> str | None:
        value = fields[chosen.id] if chosen.id else None
        try:
            return read_id(value)
        except RuinedIdError:
            self._doubt(
                "ruined ids",
                record,
                f"the id {printable(value)} has lost digits, as happens in a spreadsheet. Such rows get ids "
                "made from their content. To keep the real ones, import the id column as text.",
            )
            return None

    def _time(self, record: Record, value: object) -> datetime | None:
        try:
            try:
                return parse_time(value, self._date_order)
            except AmbiguousDateError as error:
                self._date_order = self._settle_order(record, str(error))
                return parse_time(value, self._date_order)
        except AmbiguousDateError:
            advice = "may be day first or month first. Set CLAIMSTREAM_DATE_ORDER to dmy or mdy"
        except ValueError:
            advice = "is not a readable time, such as 2024-02-01 09:30"
        self._doubt("unreadable times", record, f"'{printable(value)}' {advice}. The post is kept, undated.")
        return None

    def _admit(self, arrival: Arrival, record: Record) -> Arrival | Reject:
        post, limit, as_of = arrival.post, self._settings.max_post_characters, self._overrides.as_of
        if len(post.text) > limit:
            reason = f"the post is longer than {limit:,} characters (CLAIMSTREAM_MAX_POST_CHARACTERS)"
            return Reject(self._origin, record.place, reason)
        if as_of == "post" and post.created_at is None:
            self._doubt(
                "undated posts", record, "the post has no time, so --as-of post cannot limit its evidence."
            )
        elif as_of:
            day = post.created_at.date() if as_of == "post" and post.created_at else as_of
            post = post.model_copy(update={"as_of": day})
        return Arrival(post, self._origin, record.number, arrival.edited_at, arrival.alias)

    def _describe(self, reading: object, wording: str) -> None:
        self.recognised = True
        if reading not in self._described and len(self._described) < _MOST_NOTES:
            self._described.add(reading)
            self._note(f"{self._origin}: {wording.format(reading)}")

    def _doubt(self, kind: str, record: Record, message: str) -> None:
        self.doubts[kind] += 1
        if self.doubts[kind] == 1:
            self._note(f"Warning: {Reject(self._origin, record.place, message)}")


def _cell(fields: Mapping[str, Any], name: str | None) -> str:
    value = fields[name] if name else None
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)
