import io

import pytest
from pypdf import PdfWriter

from claimstream.errors import InputError
from claimstream.evidence.splitting import split_blocks
from claimstream.formats.pdf import read_pdf
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, pdf

HEADER = ["Town", "Homes built", "Empty homes"]


def at(x, y, text, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def table(top, *rows, ruled):
    """A cell of None belongs to the one on its left."""
    drawn = ""
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            x, y = 50 + 100 * column, top - 20 * number
            if text is not None:
                width = 200 if row[column + 1 : column + 2] == [None] else 100
                drawn += at(x + 4, y + 6, text) + (f"{x} {y} {width} 20 re S\n" if ruled else "")
    return drawn


def read(*pages):
    document = read_pdf(pdf(*pages), "a.pdf", 10**6)
    return document.about.get("title"), [
        (piece.section, piece.text) for piece in split_blocks(document.blocks)
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_tables_cells_keep_their_column_names_also_on_the_next_page(ruled):
    first = at(50, 750, "Housing report", 18) + at(50, 720, BRIDGE) + at(50, 690, "Homes in 2025", 13)
    first += table(650, HEADER, ["Oak End", "120", "310"], ["Elm Bay", "", "64"], ruled=ruled)
    second = table(700, ["Ash Hill", "7", "8"], ["Fir Top", "1", "2"], ruled=ruled) + at(50, 600, FERRY)
    assert read(first, second) == (
        "Housing report",
        [
            (None, BRIDGE),
            ("Homes in 2025", "Town: Oak End; Homes built: 120; Empty homes: 310."),
            ("Homes in 2025", "Town: Elm Bay; Empty homes: 64."),
            ("Homes in 2025", "Town: Ash Hill; Homes built: 7; Empty homes: 8."),
            ("Homes in 2025", "Town: Fir Top; Homes built: 1; Empty homes: 2."),
            ("Homes in 2025", FERRY),
        ],
    )


def test_a_wide_header_names_each_column_under_it():
    drawn = table(650, ["Town", "2025", None], ["", "Built", "Empty"], ["Oak End", "120", "310"], ruled=True)
    assert read(at(50, 690, "Table 1: Homes") + drawn)[1] == [
        ("Table 1: Homes", "Town: Oak End; 2025 Built: 120; 2025 Empty: 310.")
    ]


def test_two_columns_of_prose_are_read_one_after_the_other():
    left = at(50, 700, "The Alder bridge opened") + at(50, 688, "to traffic in 2019.")
    right = at(300, 700, "The town library lends 40,000") + at(300, 688, "books a year.")
    assert read(left + right)[1] == [(None, BRIDGE), (None, LIBRARY)]


def test_a_footnote_mark_does_not_join_its_number():
    drawn = "BT /F 10 Tf 50 700 Td (It employs 4,200) Tj /F 6 Tf 4 Ts (3) Tj /F 10 Tf 0 Ts ( people.) Tj ET"
    assert read(drawn)[1] == [(None, "It employs 4,200 people.")]


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    writer, packed = PdfWriter(clone_from=io.BytesIO(pdf([BRIDGE] * 1000))), io.BytesIO()
    writer.pages[0].compress_content_streams()
    writer.write(packed)
    with pytest.raises(InputError, match="unpacks to more than 10,000 bytes"):
        read_pdf(packed.getvalue(), "a.pdf", 10_000)
