import json
from itertools import count

import pyarrow
import pytest

from claimstream.exports.writers import safe_cell, write_csv, write_jsonl, write_parquet


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t1", "\r1", "  =1", "\n=1", "＝1"])
def test_what_could_be_a_formula_stays_text(text):
    assert safe_cell("text", text) == f"'{text}"


@pytest.mark.parametrize("post_id", ["1790000000000000001", "123456789012", "007", "12e3", "3-1", "1.50"])
def test_an_id_that_a_spreadsheet_would_change_stays_text(post_id):
    assert safe_cell("post_id", post_id) == f"'{post_id}"


@pytest.mark.parametrize(
    ("column", "value", "cell"),
    [("post_id", "42", "42"), ("post_id", "t3_1", "t3_1"), ("text", "1 = 1", "1 = 1"), ("score", -3, "-3")],
)
def test_other_cells_are_untouched(column, value, cell):
    assert safe_cell(column, value) == cell


def test_a_cell_too_long_for_a_spreadsheet_is_cut_and_says_so():
    cell = safe_cell("text", "a" + "😀" * 20_000)

    assert len(cell.encode("utf-16-le")) // 2 < 32_767
    assert cell.endswith("😀… [cut from 20,001 characters]")


def test_a_json_line_stays_one_line_whatever_it_holds():
    row = {"text": "a\nb\u2028c\x85d\ud800é"}

    [line] = b"".join(write_jsonl([row])).decode().splitlines()

    assert json.loads(line) == row


def test_every_format_starts_before_the_rows_end():
    schema = pyarrow.schema([("n", pyarrow.int64())])

    assert next(write_jsonl({"n": n} for n in count())).startswith(b'{"n":0}\n')
    assert next(write_csv([str(n)] for n in count())).startswith(b"0\r\n1\r\n")
    assert next(write_parquet(({"n": n} for n in count()), schema)).startswith(b"PAR1")
