import csv
import io
import json
from datetime import UTC, datetime

import pyarrow.parquet
import pytest

from claimstream.exports import writers
from claimstream.exports.results import export_results
from claimstream.schemas.events import Deletion, Lane, Repost
from claimstream.schemas.exports import ClaimTotals, Format, Per
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import Result, Verdict
from claimstream.store.reports import totals as claim_totals
from claimstream.store.reports.results import Results
from tests.store.scenes import arrival, checked, claim, drain, no_claim

SHUT, RISING = claim("The bridge is shut."), claim("Rents rose.", Verdict.SUPPORTED)
CLAIMS = {"1790000000000000001": [SHUT], "b": [SHUT, RISING], "c": [SHUT], "gone": [SHUT]}


def day(number):
    return datetime(2026, 6, number, tzinfo=UTC)


@pytest.fixture
def exported(ledger):
    on_x = {"platform": "x", "source": "x"}
    events = [
        arrival("1790000000000000001", '=HYPERLINK("http://x")', author="@ann", created_at=day(1), **on_x),
        arrival("b", 'Two, "quoted"\nlines', author="bob", created_at=day(2), source="file"),
        arrival("c", author="bob", created_at=day(3), source="file"),
        arrival("hello", created_at=day(4), source="file"),
        arrival("gone", "erased words", author="cat", created_at=day(5), **on_x),
        Repost("x", "1790000000000000001", "dan"),
    ]
    ledger.accept(events, Lane.LIVE)
    drain(ledger, lambda post: checked(post, *CLAIMS[post.id]) if post.id in CLAIMS else no_claim(post))
    ledger.accept([Deletion("x", "gone")], Lane.LIVE)

    def export(format, per=Per.POST, **only):
        data = b"".join(export_results(ledger.database, format, per, ResultFilter(**only)))
        if format is Format.PARQUET:
            return pyarrow.parquet.read_table(io.BytesIO(data)).to_pylist(maps_as_pydicts="strict")
        if format is Format.CSV:
            return list(csv.DictReader(io.StringIO(data.decode(), newline="")))
        return [json.loads(line) for line in data.splitlines()]

    return export


def test_jsonl_and_parquet_hold_the_whole_record(ledger, exported, monkeypatch):
    monkeypatch.setattr(writers, "_ROWS_A_PARQUET_GROUP", 2)
    stored = list(Results(ledger.database).stream())

    assert len(stored) == 5
    assert list(map(Result.model_validate, exported(Format.JSONL))) == stored
    assert list(map(Result.model_validate, exported(Format.PARQUET))) == stored


def test_csv_has_a_row_a_post_that_a_spreadsheet_can_open(exported):
    first, second, _, hello, gone = exported(Format.CSV)

    assert [first[name] for name in ("post_id", "text", "author", "created_at")] == [
        "'1790000000000000001",
        '\'=HYPERLINK("http://x")',
        "'@ann",
        "2026-06-01T00:00:00Z",
    ]
    assert [second[name] for name in ("text", "claim", "verdict", "evidence", "other_claims")] == [
        'Two, "quoted"\nlines',
        "The bridge is shut.",
        "refuted",
        "The bridge opened in May.",
        "supported: Rents rose.",
    ]
    assert (hello["status"], hello["verdict"]) == ("no_claim", "")
    assert (gone["status"], gone["text"], gone["author"]) == ("deleted", "", "")


def test_filters_choose_posts_and_a_row_shows_the_claim_that_it_was_chosen_for(exported):
    assert [row["post_id"] for row in exported(Format.CSV, since=day(2), until=day(4))] == ["b", "c"]
    assert [row["post_id"] for row in exported(Format.CSV, source="x", status="deleted")] == ["gone"]
    assert [(row["post_id"], row["claim"]) for row in exported(Format.CSV, verdict="supported")] == [
        ("b", "Rents rose.")
    ]


def test_per_claim_each_comes_once_with_its_spread_among_the_chosen_posts(exported, monkeypatch):
    monkeypatch.setattr(claim_totals, "PAGE", 1)

    def spread(**only):
        rows = exported(Format.CSV, Per.CLAIM, **only)
        return sorted((row["claim"], row["posts"], row["accounts"], row["reposts"]) for row in rows)

    assert spread() == [("Rents rose.", "1", "1", "0"), ("The bridge is shut.", "3", "2", "1")]
    assert spread(source="file", verdict="refuted") == [("The bridge is shut.", "2", "1", "0")]
    [totals] = map(ClaimTotals.model_validate, exported(Format.PARQUET, Per.CLAIM, verdict="refuted"))
    assert (totals.first_posted_at, totals.last_posted_at, totals.versions.models) == (day(1), day(3), "m1")


def test_an_export_of_nothing_is_still_a_whole_file(exported):
    assert [exported(format, per, source="none") for format in Format for per in Per] == [[]] * 9
