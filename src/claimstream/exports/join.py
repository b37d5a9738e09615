"""A user's own file, row for row, with each row's result beside it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Self

from more_itertools import chunked, split_into

from claimstream.errors import InputError
from claimstream.exports import writers
from claimstream.exports.columns import post_cells
from claimstream.exports.results import Contents
from claimstream.formats.columns import plain_name
from claimstream.formats.former import as_stored
from claimstream.formats.post_fields import Overrides
from claimstream.formats.posts import open_posts
from claimstream.schemas.events import Arrival, Event, Reject
from claimstream.schemas.exports import Format
from claimstream.schemas.results import Result
from claimstream.schemas.values import storable
from claimstream.store.database import Database
from claimstream.store.reports.results import Results

# The statuses of rows that have no result.
REJECTED, NOT_ACCEPTED, NO_POST = "rejected", "not_accepted", "no_post"

_ADDED = (
    *("status", "claim", "verdict", "confidence", "reason", "evidence", "evidence_url"),
    *("fact_check_rating", "fact_check_url", "other_claims", "post_stance"),
    *("evidence_title", "evidence_quote"),
)

_Cells = Mapping[str, Any]


@dataclass(frozen=True)
class _Layout:
    format: str
    delimiter: str | None
    # Each key of the records, and its heading as the file has it.
    headings: Mapping[str, str]
    added: Sequence[str]

    @classmethod
    def of(cls, path: Path, database: Database, overrides: Overrides) -> Self:
        """Reads the whole file, since any JSON record, or any row that is too wide, may add a column."""
        with open_posts(path, database.settings, overrides) as file:
            records = file.records
            headings = dict(zip(records.columns or (), records.header or (), strict=True))
            for record in records:
                headings |= {name: name for name in record.fields if name not in headings}
        taken = set(map(plain_name, headings))
        added = []
        for name in _ADDED:
            while plain_name(name) in taken:
                name = f"claimstream_{name}"
            added.append(name)
        return cls(records.format, records.delimiter, headings, added)


def join_results(
    database: Database, path: Path, format: Format, overrides: Overrides, contents: Contents
) -> Iterator[bytes]:
    """Rows meet their results by the key that `backfill` gave them, so the file may have been moved."""
    if not path.is_file():
        raise InputError(f"Cannot join {path}: it is not a file. Give one that `backfill` has read.")
    layout = _Layout.of(path, database, overrides)
    rows = (
        (own, dict(zip(layout.added, map(found.get, _ADDED), strict=True)))
        for own, found in _rows(database, path, overrides, contents)
    )
    match format:
        case Format.JSONL:
            return writers.write_jsonl({**own, **added} for own, added in rows)
        case Format.CSV:
            return _as_csv(rows, layout)
        case Format.PARQUET:
            return _as_parquet(rows, layout, path)


def _rows(
    database: Database, path: Path, overrides: Overrides, contents: Contents
) -> Iterator[tuple[_Cells, _Cells]]:
    with open_posts(path, database.settings, overrides) as file:
        for batch in chunked(file.rows(), writers.ROWS_A_CHUNK):
            events = as_stored([event for _, own in batch for event in own], Results(database).by_key)
            results = Results(database).by_key({e.post.key for e in events if isinstance(e, Arrival)})
            each_row = split_into(events, (len(own) for _, own in batch))
            for (record, _), own in zip(batch, each_row, strict=True):
                contents.rows += 1
                yield record.fields, _outcome(own, results, contents)


def _outcome(events: Sequence[Event], results: Mapping[str, Result], contents: Contents) -> _Cells:
    def without_result(status: str, reason: str | None = None) -> _Cells:
        contents.statuses[status] += 1
        return {"status": status, "reason": reason}

    outcomes = []
    for event in events:
        if isinstance(event, Reject):
            outcomes.append(without_result(REJECTED, event.reason))
        elif isinstance(event, Arrival) and (result := results.get(event.post.key)):
            contents.note(result)
            outcomes.append({"reason": result.error, **post_cells(result)})
        elif isinstance(event, Arrival):
            outcomes.append(without_result(NOT_ACCEPTED))
    if len(outcomes) < 2:
        return outcomes[0] if outcomes else without_result(NO_POST)
    # A record that is a whole page of posts gets a line for each, in every cell.
    return {
        name: "\n".join(" ".join(writers.as_text(cells.get(name)).split()) for cells in outcomes)
        for name in _ADDED
        if name != "confidence"
    }


def _as_csv(rows: Iterator[tuple[_Cells, _Cells]], layout: _Layout) -> Iterator[bytes]:
    def own_cell(name: str, value: object) -> str:
        # A CSV file's cells stay as they are. Another format's text must not become a formula on the way.
        return writers.as_text(value) if layout.format == "csv" else writers.safe_cell(name, value)

    header = [*(own_cell("", heading) for heading in layout.headings.values()), *layout.added]
    lines = (
        [
            *(own_cell(name, own.get(name)) for name in layout.headings),
            *(writers.safe_cell(name, value) for name, value in added.items()),
        ]
        for own, added in rows
    )
    return writers.write_csv(chain([header], lines), layout.delimiter or ",")


def _as_parquet(rows: Iterator[tuple[_Cells, _Cells]], layout: _Layout, path: Path) -> Iterator[bytes]:
    import pyarrow.parquet

    def as_strings(own: _Cells) -> _Cells:
        return {name: storable(writers.as_text(value)) for name, value in own.items() if value is not None}

    # Only Parquet says what type a whole column has.
    is_typed = layout.format == "parquet"
    types = pyarrow.parquet.read_schema(path).types if is_typed else [pyarrow.string()] * len(layout.headings)
    types += [pyarrow.float64() if name == "confidence" else pyarrow.string() for name in _ADDED]
    schema = pyarrow.schema(zip([*layout.headings, *layout.added], types, strict=True))
    return writers.write_parquet(
        ({**(own if is_typed else as_strings(own)), **added} for own, added in rows), schema
    )
