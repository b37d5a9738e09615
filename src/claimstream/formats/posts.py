"""A file of posts, as events for the ledger."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from claimstream.errors import InputError
from claimstream.formats.columns import TEXT_NAMES, flatten, list_columns
from claimstream.formats.dates import date_order
from claimstream.formats.post_fields import Overrides, choose_fields
from claimstream.formats.post_reader import Note, PostReader
from claimstream.formats.reader import RecordFile, open_records
from claimstream.formats.records import BrokenRecord, Record
from claimstream.formats.streams import is_pipe
from claimstream.printing import printable
from claimstream.schemas.events import Event
from claimstream.settings.input import DateOrder, InputSettings

PostRow = tuple[Record | BrokenRecord, list[Event]]

# After this many JSON records with no usable field, the fault is the file's and not the records'.
_PATIENCE = 100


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
    if named := overrides.text_field:
        # Whoever names a field has a table or JSON, whatever the file is called.
        return open_records(path, settings, [named, named.partition(".")[0]], has_fields=True)
    return open_records(path, settings, TEXT_NAMES)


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
        name, format = self.records.name, self.records.format
        reader = PostReader(name, self._settings, self._overrides, self._note, self._settle_order)
        in_table = format in ("csv", "xlsx")
        if in_table and self.records.columns is not None:
            self._require_fields(self.records.columns)

        held: list[PostRow] | None = None if is_pipe(self._path) else []
        with closing(reader):
            for record in self.records:
                events: list[Event] = (
                    reader.events(record, in_table=in_table) if isinstance(record, Record) else [record]
                )
                if held is None:
                    yield record, events
                    continue
                held.append((record, events))
                if reader.recognised or len(held) == _PATIENCE:
                    yield from held if reader.recognised else self._judged(held)
                    held = None
            if held is not None:
                yield from self._judged(held)
        for kind, count in reader.doubts.items():
            if count > 1:
                self._note(f"Warning: {name} has {count:,} {kind} in all.")

    def _judged(self, rows: list[PostRow]) -> list[PostRow]:
        """Rows of which none was understood: they pass only if they are broken, each for its own reason."""
        if not rows:
            raise InputError(f"{self.records.name} holds no posts.")
        if whole := [record for record, _ in rows if isinstance(record, Record)]:
            self._require_fields({name: None for record in whole for name in flatten(record.fields)})
        return rows

    def _require_fields(self, names: Iterable[str]) -> None:
        if missing := choose_fields(tuple(names), self._overrides).missing(self._overrides):
            role, asked = missing
            noun = "field" if self.records.columns is None else "column"
            wanted = f"{noun} '{asked}'" if asked else f"{role} {noun}"
            raise InputError(
                f"{self.records.name} has no {wanted} (found: {list_columns(names)}). "
                f"Name one with --{role}-field."
            )

    def _settle_order(self, record: Record, value: str) -> DateOrder | None:
        """Let the file's other dates decide. This stops rather than warns, as a stored time is for good."""
        if is_pipe(self._path):
            return None
        orders = set()
        with _open(self._path, self._settings, self._overrides) as records:
            for other in records:
                fields = flatten(other.fields)
                orders.add(date_order(choose_fields(tuple(fields), self._overrides).time_in(fields)))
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
