"""A file of posts, as events for the ledger."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import islice
from pathlib import Path

from claimstream.errors import InputError
from claimstream.formats.archives import is_nested_post, nested_network
from claimstream.formats.columns import TEXT_NAMES, flatten, list_columns
from claimstream.formats.dates import date_order
from claimstream.formats.post_fields import Overrides, choose_fields
from claimstream.formats.post_names import CAPTIONS
from claimstream.formats.post_reader import Note, PostReader
from claimstream.formats.reader import RecordFile, open_records
from claimstream.formats.records import BrokenRecord, Record
from claimstream.formats.streams import is_pipe
from claimstream.formats.survey import Survey, text_paths
from claimstream.printing import printable
from claimstream.schemas.events import Event
from claimstream.settings.input import DateOrder, InputSettings

PostRow = tuple[Record | BrokenRecord, list[Event]]

# After this many records with no usable text, the fault is the file's and not the records'.
_PATIENCE = 100
# A file may be sorted with its empty rows first, so this many are read before it is refused for them.
_SURVEYED = 100_000


def read_posts(
    path: Path, settings: InputSettings, overrides: Overrides | None = None, note: Note = lambda _: None
) -> Iterator[Event]:
    """`note` hears which fields were chosen, and warnings. Raises `InputError` for an unusable file."""
    with open_posts(path, settings, overrides, note) as file:
        yield from file.events()


@contextmanager
def open_posts(
    path: Path, settings: InputSettings, overrides: Overrides | None = None, note: Note = lambda _: None
) -> Iterator["PostFile"]:
    overrides = overrides or Overrides()
    with _open(path, settings, overrides) as records:
        yield PostFile(path, records, settings, overrides, note)


def _open(path: Path, settings: InputSettings, overrides: Overrides) -> AbstractContextManager[RecordFile]:
    if overrides.text_fields:
        # Whoever names a field has a table or JSON, whatever the file is called.
        return open_records(path, settings, overrides.text_fields, has_fields=True)
    return open_records(path, settings, (*TEXT_NAMES, *CAPTIONS), is_post=is_nested_post)


class PostFile:
    def __init__(
        self, path: Path, records: RecordFile, settings: InputSettings, overrides: Overrides, note: Note
    ) -> None:
        self.records = records
        self._path = path
        self._settings = settings
        self._overrides = overrides
        self._note = note

    def events(self) -> Iterator[Event]:
        for _, events in self.rows():
            yield from events

    def rows(self) -> Iterator[PostRow]:
        """Every record once, in order, with its events: none for a like or a sticker, many for a page."""
        name = self.records.name
        reader = PostReader(name, self._settings, self._overrides, self._note, self._settle_order)
        in_table = self.records.format in ("csv", "xlsx")
        if in_table and self.records.columns is not None:
            self._require_fields(self.records.columns)

        with closing(reader):
            rows: Iterator[PostRow] = (
                (record, reader.events(record, in_table=in_table) if isinstance(record, Record) else [record])
                for record in self.records
            )
            if not is_pipe(self._path):
                yield from self._first_rows(rows, reader)
            yield from rows
        for kind, count in reader.doubts.items():
            if count > 1:
                self._note(f"Warning: {name} has {count:,} {kind} in all.")

    def _first_rows(self, rows: Iterator[PostRow], reader: PostReader) -> Iterator[PostRow]:
        """They are held back until they show that the file is being read rightly."""
        held: list[PostRow] = []
        survey = Survey(self._overrides)
        has_choice = self.records.format not in ("text", "chat", "feed", "events")
        try:
            for record, events in islice(rows, _PATIENCE):
                held.append((record, events))
                if isinstance(record, Record) and has_choice and not reader.is_archive:
                    survey.add(record)
                if reader.recognised and (survey.is_settled or reader.is_archive or not has_choice):
                    break
        except InputError:  # the rows above the damage are still good
            yield from held if reader.recognised else ()
            raise
        if not held:
            raise InputError(f"{self.records.name} holds no posts.")
        # Broken rows pass, each with its own reason. Whole ones must have the fields, and prose in them.
        if not reader.recognised and (whole := [record for record, _ in held if isinstance(record, Record)]):
            names = {name: None for record in whole for name in flatten(record.fields)}
            has_parser = nested_network(whole[0].fields) and not self._overrides.reads_plainly
            self._require_fields(names, whole[0].trail, needs_text=not has_parser)
        if survey.field and not survey.is_sound and not reader.is_archive:
            self._require_prose()
        yield from held

    def _require_fields(self, names: Iterable[str], trail: str = "", needs_text: bool = True) -> None:
        chosen = choose_fields(tuple(names), self._overrides, trail)
        noun = "field" if self.records.columns is None else "column"
        if chosen.not_found:
            role, asked = chosen.not_found[0]
            wanted = f"{noun} '{asked}'"
        elif needs_text and not chosen.texts:
            role, wanted = "text", f"text {noun}"
        else:
            return
        found = (self._text_paths() or names) if role == "text" and noun == "field" else names
        raise InputError(
            f"{self.records.name} has no {wanted} (found: {list_columns(found)}). "
            f"Name one with --{role}-field."
        )

    def _require_prose(self) -> None:
        """A field that the user named is read whatever it holds, with a warning."""
        survey = Survey(self._overrides)
        with _open(self._path, self._settings, self._overrides) as records:
            for record in islice(records, _SURVEYED):
                if isinstance(record, Record):
                    survey.add(record)
                if survey.is_settled:
                    return
        paths = self._text_paths()
        if not (fault := survey.fault(paths)):
            return
        finding = f"{self.records.name}: '{printable(survey.field, 80)}' {fault}"
        if self._overrides.text_fields:
            self._note(f"Warning: {finding}.")
            return
        raise InputError(
            f"{finding}, so it may not be the posts' text (found: {list_columns(paths)}). "
            "Name the right one with --text-field, or name this one to read it anyway."
        )

    def _text_paths(self) -> dict[str, int]:
        """JSON is read again with no list taken for the posts, so that each path starts at the top."""
        if self.records.format in ("json", "jsonl"):
            with open_records(self._path, self._settings, (), has_fields=True) as records:
                if paths := text_paths(records):
                    return paths
        with _open(self._path, self._settings, self._overrides) as records:
            return text_paths(records)

    def _settle_order(self, record: Record, value: str) -> DateOrder | None:
        """Let the file's other dates decide. This stops rather than warns, as a stored time is for good."""
        if is_pipe(self._path):
            return None
        orders = set()
        with _open(self._path, self._settings, self._overrides) as records:
            for other in records:
                fields = flatten(other.fields)
                trail = other.trail if isinstance(other, Record) else ""
                orders.add(date_order(choose_fields(tuple(fields), self._overrides, trail).time_in(fields)))
        match [order for order in orders if order]:
            case [order]:
                first = "day" if order == "dmy" else "month"
                self._note(f"{records.name}: dates are read {first} first, as some of them can only be")
                return order
            case several:
                why = "the file has dates of both kinds" if several else "no other date in the file tells"
                raise InputError(
                    f"{records.name}, line {record.place}: the date '{printable(value)}' may "
                    f"be day first or month first, and {why}. Give backfill --date-order dmy or mdy, "
                    "or set CLAIMSTREAM_DATE_ORDER."
                )
