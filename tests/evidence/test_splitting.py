import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.evidence.rows import RowReader
from claimstream.evidence.splitting import LONGEST_PIECE, LONGEST_ROW, split_blocks
from claimstream.formats.blocks import paragraphs
from claimstream.formats.documents import read_markdown, read_text
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, RUMOUR

PIECES = st.sampled_from([BRIDGE, "Why?", "A heading", "word " * 300, "x" * 1500, " ", "Myth: no."])


def passages(*blocks, read=lambda text: read_markdown(text, "a.md"), label="a.md"):
    return list(RowReader("a.md", lambda: None).document(read("\n\n".join(blocks)), label))


def pieces(*blocks, **how):
    return [(passage.section, passage.text) for passage in passages(*blocks, **how)]


@given(st.lists(st.lists(PIECES, max_size=20).map(" ".join), max_size=5))
def test_no_text_is_lost_and_no_passage_is_too_long(lines):
    texts = [piece.text for piece in split_blocks(paragraphs("\n".join(lines)))]
    assert "".join("".join(texts).split()) == "".join("".join(lines).split())
    assert all(0 < len(text) <= LONGEST_ROW for text in texts)


def test_a_long_paragraph_is_cut_only_at_sentence_ends():
    sentence = "Dr. Lee of the U.S. Navy counted 3.5 million fish."
    texts = [text for _, text in pieces(" ".join([sentence] * 40))]
    assert len(texts) == 4
    assert all(len(text) <= LONGEST_PIECE and not text.replace(sentence, "").strip() for text in texts)


@pytest.mark.parametrize(
    "opening", ["# Town news", "---\ntitle: Town news\n---", "---\nTitle: 'Town news'\n---\n# Town News"]
)
def test_the_title_is_on_every_passage_and_in_no_text(opening):
    found = passages(opening, BRIDGE, FERRY)
    assert [(item.title, item.section, item.text, item.place.number) for item in found] == [
        ("Town news", None, BRIDGE, 0),
        ("Town news", None, FERRY, 1),
    ]


def test_a_document_is_named_by_its_whole_content_and_its_label():
    first, second = passages(BRIDGE, FERRY)
    edited, copied = passages(BRIDGE, LIBRARY)[0], passages(BRIDGE, FERRY, label="b.md")[0]
    assert first.place.document == second.place.document
    assert len({item.place.document for item in (first, edited, copied)}) == 3
    assert edited.id == first.id


def test_a_repeated_paragraph_has_an_id_of_its_own():
    assert len({item.id for item in passages(BRIDGE, BRIDGE, BRIDGE)}) == 3


def test_a_heading_opens_its_first_passage_and_is_the_section_of_the_rest():
    assert pieces("## Roads", BRIDGE, FERRY, "## Town", "### Books", LIBRARY, FERRY) == [
        (None, f"Roads\n{BRIDGE}"),
        ("Roads", FERRY),
        ("Town", f"Books\n{LIBRARY}"),
        ("Town > Books", FERRY),
    ]


@pytest.mark.parametrize(
    "blocks",
    [
        [f"**Myth:** {RUMOUR}", "Fact: the town still owns it."],
        [f"Claim 2: {RUMOUR}", BRIDGE],
        ["### Myth", RUMOUR, "### Fact", BRIDGE],
        [f"### Myth: {RUMOUR}", "### Fact: it was not", BRIDGE],
        ["How busy is the harbour ferry now?", FERRY],
        [f"Myth: {RUMOUR * 9}", BRIDGE * 6],
    ],
    ids=range(6),
)
def test_a_rumour_or_a_question_stays_with_its_answer(blocks):
    texts = [text for _, text in pieces(LIBRARY, *blocks, LIBRARY)]
    assert texts == [LIBRARY, "\n".join(re.sub(r"\*|#+ ", "", block) for block in blocks), LIBRARY]


def test_a_quotation_is_in_quotation_marks_and_stays_with_its_lead_in():
    assert pieces("One post said:", f"> {RUMOUR}", BRIDGE, f"> “{RUMOUR}”") == [
        (None, f'One post said:\n"{RUMOUR}"'),
        (None, BRIDGE),
        (None, f'"{RUMOUR}"'),
    ]


def test_every_part_of_a_long_quotation_is_in_quotation_marks():
    texts = [text for _, text in pieces("> " + f"{RUMOUR} " * 40)]
    assert len(texts) > 1
    assert all(text[0] == text[-1] == '"' for text in texts)


def test_a_long_list_never_loses_its_lead_in():
    first, *rest = pieces("These are false:", f"- {RUMOUR}\n" * 30, BRIDGE)
    assert first[1].startswith(f"These are false:\n{RUMOUR}\n{RUMOUR}")
    assert {section for section, _ in rest[:-1]} == {"These are false:"}
    assert rest[-1] == (None, BRIDGE)


TABLE = "| Town | Burglaries | Car thefts |\n|-|-|-|\n| Birchmere | 158 | 240 |\n| Oakley | | 7 |"
ROWS = ["Town: Birchmere; Burglaries: 158; Car thefts: 240.", "Town: Oakley; Car thefts: 7."]


@pytest.mark.parametrize(
    ("blocks", "section"),
    [
        (["## Crime", TABLE], "Crime"),
        (["Table 1: Crime in 2025.", TABLE], "Table 1: Crime in 2025."),
        ([TABLE, "Table: Crime in 2025"], "Crime in 2025"),
        (["## Crime", "*Offences in 2025*", TABLE], "Crime > Offences in 2025"),
    ],
)
def test_a_row_is_a_passage_with_its_column_names_and_its_caption(blocks, section):
    assert pieces("# Report", *blocks) == [(section, row) for row in ROWS]


@pytest.mark.parametrize(
    "table",
    [
        "| Town | 2024 | | 2025 |\n|-|-|-|-|\n| | Thefts | Fires | Thefts |\n| Oakley | 1 | 2 | 3 |",
        "<table><tr><th rowspan=2>Town<th colspan=2>2024<th>2025<tr><th>Thefts<th>Fires<th>Thefts"
        "<tr><td>Oakley<td>1<td>2<td>3</table>",
    ],
)
def test_two_header_rows_make_one_name(table):
    assert pieces(table) == [(None, "Town: Oakley; 2024 Thefts: 1; 2024 Fires: 2; 2025 Thefts: 3.")]


def test_a_tall_cell_is_in_each_of_its_rows_and_a_wide_one_heads_those_below():
    table = "<table><tr><th>Town<th>Year<tr><td colspan=2>North<tr><td rowspan=2>Oakley<td>2024<tr><td>2025"
    assert pieces(table) == [("North", f"Town: Oakley; Year: {year}.") for year in (2024, 2025)]


@pytest.mark.parametrize(
    "line",
    ["By Ann Lee, health reporter | 3 May 2026", "*Published 3 May 2026.*", "**Town Herald, May 3, 2026**"],
)
def test_a_byline_gives_its_date_and_no_passage(line):
    [passage] = passages("# Town news", line, "## Roads", BRIDGE)
    assert (passage.text, str(passage.published_at)) == (f"Roads\n{BRIDGE}", "2026-05-03")


@pytest.mark.parametrize("line", ["By Easter Monday the bridge was shut.", "Opened: 3 May 2026"])
def test_a_fact_is_not_taken_for_a_byline(line):
    first = passages("# Town news", line, BRIDGE)[0]
    assert first.text.startswith(line)
    assert first.published_at is None


def test_plain_text_has_a_title_and_headings():
    found = passages("Town news\n=========", "By Ann Lee", BRIDGE, "Boats", FERRY, LIBRARY, read=read_text)
    assert [(item.title, item.section, item.text) for item in found] == [
        ("Town news", None, BRIDGE),
        ("Town news", None, f"Boats\n{FERRY}"),
        ("Town news", "Boats", LIBRARY),
    ]
