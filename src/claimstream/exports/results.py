"""The ledger's results, one row a post, a claim or a narrative."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from claimstream.exports import columns, writers
from claimstream.exports.narratives import NARRATIVE_COLUMNS, narrative_cells, narratives_among
from claimstream.schemas.claims import ClaimFilter
from claimstream.schemas.exports import ClaimTotals, Format, Per
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.results import Result, Versions
from claimstream.store.database import Database
from claimstream.store.reports.narratives import Narratives
from claimstream.store.reports.results import EVERYTHING, Results
from claimstream.store.reports.totals import stream_claim_totals

R = TypeVar("R", Result, ClaimTotals, Narrative)


@dataclass
class Contents:
    """What an export has held so far, for its manifest."""

    rows: int = 0
    versions: Counter[Versions] = field(default_factory=Counter)
    statuses: Counter[str] = field(default_factory=Counter)

    def note(self, record: Result | ClaimTotals | Narrative) -> None:
        if not isinstance(record, Narrative) and record.versions:
            self.versions[record.versions] += 1
        if isinstance(record, Result):
            self.statuses[record.status] += 1


def export_results(
    database: Database,
    format: Format,
    per: Per = Per.POST,
    only: ResultFilter = EVERYTHING,
    contents: Contents | None = None,
) -> Iterator[bytes]:
    contents = contents or Contents()
    if per is Per.NARRATIVE:
        return export_narratives(database, format, narratives_among(only), contents)
    if per is Per.CLAIM:
        claims = _counted(stream_claim_totals(database, only), contents)
        return _write(claims, ClaimTotals, format, columns.CLAIM_COLUMNS, columns.claim_cells)
    posts = _counted(Results(database).stream(only), contents)
    cells = partial(columns.post_cells, verdict=only.verdict)
    return _write(posts, Result, format, columns.POST_COLUMNS, cells)


def export_narratives(
    database: Database, format: Format, only: ClaimFilter, contents: Contents | None = None
) -> Iterator[bytes]:
    narratives = _counted(Narratives(database).stream(only), contents or Contents())
    return _write(narratives, Narrative, format, NARRATIVE_COLUMNS, narrative_cells)


def _counted(records: Iterable[R], contents: Contents) -> Iterator[R]:
    for record in records:
        contents.rows += 1
        contents.note(record)
        yield record


def _write(
    records: Iterable[R],
    kind: type[R],
    format: Format,
    header: Sequence[str],
    cells: Callable[[R], Mapping[str, object]],
) -> Iterator[bytes]:
    match format:
        case Format.JSONL:
            return writers.write_jsonl(record.model_dump(mode="json") for record in records)
        case Format.PARQUET:
            return writers.write_parquet(
                (record.model_dump() for record in records), columns.parquet_schema(kind)
            )
        case Format.CSV:
            return writers.write_table(header, map(cells, records))
