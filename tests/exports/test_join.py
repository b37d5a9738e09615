import csv
import io
import json

import pyarrow.parquet
import pytest

from claimstream.exports.join import join_results
from claimstream.exports.results import Contents
from claimstream.formats.post_fields import Overrides
from claimstream.formats.posts import read_posts
from claimstream.schemas.events import Lane
from claimstream.schemas.exports import Format
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import checked, drain, no_claim


@pytest.fixture
def join():
    """Backfill a file, append `then` to it, and join it."""
    with open_database(Settings()) as database:

        def join(path, format, then=""):
            ledger = Ledger(database)
            ledger.accept(list(read_posts(path, database.settings)), Lane.BACKFILL)
            drain(ledger, lambda post: no_claim(post) if post.text == "hello" else checked(post))
            with path.open("a") as file:
                file.write(then)
            return b"".join(join_results(database, path, format, Overrides(), Contents()))

        yield join


def table(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode(), newline=""), delimiter=delimiter))


def test_every_row_comes_once_in_order_and_unchanged(tmp_path, join):
    rows = [
        ["ID", "Text", "", "Status", "Score"],
        ["007", "=The dam; it\nbroke ", "x", "open", "-1,50"],
        ["007", "hello", "", "", ""],
        ["1.79E+18", "Twice", "", "", ""],
        ["1.79E+18", "Twice", "", "", ""],
        ["9", "", "no text", "", ""],
    ]
    with (tmp_path / "p.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)

    joined = table(join(tmp_path / "p.csv", Format.CSV, then="10;Added later;;;\n"), ";")

    assert [row[:5] for row in joined] == [*rows, ["10", "Added later", "", "", ""]]
    assert [row[5:8] for row in joined] == [
        ["claimstream_status", "claim", "verdict"],
        ["checked", "'=The dam; it\nbroke ", "refuted"],
        ["no_claim", "", ""],
        ["checked", "Twice", "refuted"],
        ["checked", "Twice", "refuted"],
        ["rejected", "", ""],
        ["not_accepted", "", ""],
    ]


def test_a_row_in_another_encoding_is_rejected_and_keeps_its_bytes(tmp_path, join):
    (tmp_path / "p.csv").write_bytes(b"id,text\n1,fine\n2,caf\xe9\n")

    assert join(tmp_path / "p.csv", Format.CSV).splitlines()[2].startswith(b"2,caf\xe9,rejected,")


def test_json_records_keep_their_values_and_a_broken_line_keeps_its_place(tmp_path, join):
    first, last = (
        {"id": 1790000000000000001, "text": "=1", "user": {"name": "ann"}},
        {"text": "b", "claim": [1]},
    )
    (tmp_path / "p.jsonl").write_text(f'{json.dumps(first)}\n{{"text": "cut\n{json.dumps(last)}\n')

    records = list(map(json.loads, join(tmp_path / "p.jsonl", Format.JSONL).splitlines()))
    header, row, _, _ = table(join(tmp_path / "p.jsonl", Format.CSV))
    strings = pyarrow.parquet.read_table(io.BytesIO(join(tmp_path / "p.jsonl", Format.PARQUET)))

    assert records[0].items() >= first.items()
    assert records[2].items() >= (last | {"claimstream_claim": "b"}).items()
    assert [record["status"] for record in records] == ["checked", "rejected", "checked"]
    assert (header[:3], row[:3]) == (
        ["id", "text", "user"],
        ["'1790000000000000001", "'=1", '{"name":"ann"}'],
    )
    assert strings["id"].to_pylist() == ["1790000000000000001", None, None]


def test_parquet_columns_keep_their_types(tmp_path, join):
    own = pyarrow.table({"id": [1790000000000000001, 2], "text": ["a", "hello"], "tags": [["x"], None]})
    pyarrow.parquet.write_table(own, tmp_path / "p.parquet")

    joined = pyarrow.parquet.read_table(io.BytesIO(join(tmp_path / "p.parquet", Format.PARQUET)))

    assert joined.select(own.column_names).equals(own)
    assert joined["verdict"].to_pylist() == ["refuted", None]


def test_a_record_that_is_a_page_of_posts_gets_a_line_for_each(tmp_path, join):
    tweets = [{"id": str(n), "text": text, "author_id": "9"} for n, text in enumerate(["a\nb", "hello"], 1)]
    (tmp_path / "p.jsonl").write_text(json.dumps({"data": tweets, "meta": {"result_count": 2}}) + "\n")

    records = list(map(json.loads, join(tmp_path / "p.jsonl", Format.JSONL).splitlines()))

    assert "\n".join(record["status"] for record in records) == "checked\nno_claim"
