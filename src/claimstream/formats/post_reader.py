"""One record's events: through its network's parser if it has one, and otherwise by its fields' names."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from claimstream.formats.archives import Archived, nested_network, read_archived
from claimstream.formats.columns import flatten
from claimstream.formats.dates import AmbiguousDateError, parse_time
from claimstream.formats.former import former_post
from claimstream.formats.ids import MadeIds, RuinedIdError, is_made, read_id
from claimstream.formats.post_cells import read_author, read_context, read_text
from claimstream.formats.post_fields import Overrides, PostFields, cell, choose_fields
from claimstream.formats.records import Record
from claimstream.printing import printable
from claimstream.schemas.events import Arrival, Event, Reject
from claimstream.schemas.posts import Post
from claimstream.schemas.values import storable
from claimstream.settings.input import DateOrder, InputSettings

Note = Callable[[str], object]

_MOST_NOTES = 10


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
        self._described: dict[object, str] = {}
        self.doubts: Counter[str] = Counter()
        self.recognised = False
        self.is_archive = False

    def events(self, record: Record, *, in_table: bool = False) -> list[Event]:
        """None, one or, for a page of posts, many. A record that cannot be used gives a `Reject`."""
        if record.chat_line is not None and not record.fields["text"]:
            return []
        try:
            archived = (
                None if self._overrides.reads_plainly else read_archived(record, self._source, in_table)
            )
            events = self._archived(archived, record) if archived else [self._plain(record)]
            return [self._admit(event, record) if isinstance(event, Arrival) else event for event in events]
        except ValueError as error:
            return [Reject(self._origin, record.place, str(error).partition("\n")[0])]

    def close(self) -> None:
        self._ids.close()

    def _archived(self, archived: Archived, record: Record) -> Iterable[Event]:
        events = list(archived.events)
        self.is_archive = True
        if self._overrides.author_field:
            fields = flatten(record.fields)
            authors = choose_fields(tuple(fields), self._overrides, record.trail).authors
            if not authors:
                return events
            # The field is the record's own, and says nothing of the replies that it holds.
            if events and isinstance(first := events[0], Arrival):
                post = first.post.model_copy(
                    update={"author": storable(read_author(fields, authors) or "") or None}
                )
                events[0] = replace(first, post=post)
        self._describe(archived.network, "read as {} records")
        if archived.was_plain and events and isinstance(first := events[0], Arrival):
            events[0] = replace(first, former=self._former(record))
        return events

    def _plain(self, record: Record) -> Arrival:
        fields = flatten(record.fields)
        chosen = choose_fields(tuple(fields), self._overrides, record.trail)
        if record.chat_line is not None:
            self._describe("WhatsApp", "read as a {} chat, without its notices, media and deleted messages")
        elif chosen.texts and not chosen.not_found:
            self._describe(chosen, "{}")
        if self._overrides.reads_plainly and (network := nested_network(record.fields)):
            self._tell(network, "with no field named, its {} records are read whole, with any replies")
        text = read_text(fields, chosen)
        if chosen.escapes_line_ends and fields is record.fields:  # twarc's own JSON is nested, and does not
            text = text.replace("\\n", "\n")
        if record.doubt:
            self._doubt("faulty rows", record, f"{record.doubt}.")
        time = self._time(record, chosen.time_in(fields))
        author, url = read_author(fields, chosen.authors), cell(fields, chosen.url).strip()
        former = self._former(record)
        post_id = self._id(record, fields, chosen)
        if not post_id and former and is_made(former.id):
            post_id = former.id
        post_id = post_id or self._ids.make(text, time.isoformat() if time else "", author or "", url)
        context, context_id = read_context(fields, chosen, post_id)
        post = Post(
            id=post_id,
            text=text,
            source=self._source,
            created_at=time,
            author=author,
            url=url or None,
            context=context,
            context_id=context_id,
        )
        return Arrival(
            post, former=former if former and (former.id, former.text) != (post.id, post.text) else None
        )

    def _former(self, record: Record) -> Post | None:
        return former_post(record, self._overrides, self._date_order, self._ids)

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
        if post.context and len(post.context) > limit:
            post = post.model_copy(update={"context": post.context[:limit]})
        return replace(arrival, post=post, file=self._origin, record=record.number)

    def _describe(self, reading: object, wording: str) -> None:
        self.recognised = True
        self._tell(reading, wording)

    def _tell(self, reading: object, wording: str) -> None:
        if reading not in self._described and len(self._described) < _MOST_NOTES:
            note = f"{self._origin}: {wording.format(reading)}"
            if note not in self._described.values():
                self._note(note)
            self._described[reading] = note

    def _doubt(self, kind: str, record: Record, message: str) -> None:
        self.doubts[kind] += 1
        if self.doubts[kind] == 1:
            self._note(f"Warning: {Reject(self._origin, record.place, message)}")
