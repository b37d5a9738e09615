import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.errors import InputError
from claimstream.formats.post_fields import Overrides
from claimstream.formats.reader import open_records
from claimstream.settings.input import InputSettings
from tests.formats.saved import read, save

CLEAN = 'id,text,date\n1,"Bread costs 3,50 now",2024-02-13\n2,Zoë said so,2024-03-04\n'
POSTS = [
    ("1", "Bread costs 3,50 now", datetime(2024, 2, 13, tzinfo=UTC)),
    ("2", "Zoë said so", datetime(2024, 3, 4, tzinfo=UTC)),
]
SEMICOLONS = "id;text;date\n1;Bread costs 3,50 now;13.02.2024\n2;Zoë said so;04.03.2024\n"
SAVINGS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", "|"),
    "separator hint": f"sep=;\n{SEMICOLONS}",
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "titles": f"Posts about bread,,\nExported 5 March, by Ana\n,,\n{CLEAN}",
    "title that is a column's name": f"Tweet\n\n{CLEAN}",
    "title wider than the table": f"Query,bread,From,February,To,March\n{CLEAN}",
    "letter case": CLEAN.replace("id,text,date", " Post ID,TEXT ,Created At"),
    "blank rows": "\n\n" + CLEAN.replace("\n2", "\n,,\n\n2") + ",,\n",
    "trailing commas": CLEAN.replace("-13", "-13,").replace("-04", "-04,,"),
    "index column": ",id,text,date\n" + "".join(f"0,{row}\n" for row in CLEAN.splitlines()[1:]),
    "spaced": 'id, text, date\n1, "Bread costs 3,50 now", 2024-02-13\n2, Zoë said so, 2024-03-04',
    "two files joined": CLEAN.replace("\n2", "\n\ufeffid,text,date\n2"),
    "ids as floats": CLEAN.replace("\n1,", "\n1.0,").replace("\n2,", "\n'2,"),
    "American dates": CLEAN.replace("2024-02-13", "2/13/24").replace("2024-03-04", "3/4/24"),
}


@pytest.mark.parametrize("name", ["posts.csv", "POSTS.TXT"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same_posts(tmp_path, saving, name):
    reading = read(tmp_path / name, SAVINGS[saving])
    assert [(post.id, post.text, post.created_at) for post in reading.posts] == POSTS
    assert reading.rejects == reading.warnings == []


@given(
    st.lists(st.text('ab ,;"\t\n\r|é', min_size=1).filter(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, texts, delimiter, quoting):
    file = io.StringIO()
    rows = [("id", "text", "likes"), *((number, text, 7) for number, text in enumerate(texts))]
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert read(tmp_path_factory.getbasetemp() / "any.csv", file.getvalue()).texts == texts


def test_one_column_keeps_its_commas(tmp_path):
    reading = read(tmp_path / "a.csv", 'Survey answers\ntext\nRed, white; blue\n"Two\nlines"\npost\n')
    assert reading.texts[-3:] == ["Red, white; blue", "Two\nlines", "post"]


def test_values_that_look_like_names_are_not_the_header(tmp_path):
    assert read(tmp_path / "a.csv", "content,kind,role\nhello,comment,user\n").texts == ["hello"]
    with pytest.raises(InputError, match="found: Nr, Inhalt, Typ, Art"):
        read(tmp_path / "a.csv", "Nr;Inhalt;Typ;Art\n1;Hallo;post;link\n2;Tag;post;link\n")


def test_a_missing_column_is_named_with_those_found(tmp_path):
    content = "id,body_html\n1,Hello\n"
    with pytest.raises(InputError) as error:
        read(tmp_path / "posts.csv", content)
    assert (
        str(error.value) == "posts.csv has no text column (found: id, body_html). Name one with --text-field."
    )
    assert read(tmp_path / "posts.csv", content, Overrides(text_field="Body HTML")).texts == ["Hello"]
    with pytest.raises(InputError, match=r"no column 'when'.*--time-field"):
        read(tmp_path / "posts.csv", content, Overrides(text_field="body_html", time_field="when"))


def test_a_stray_quote_does_not_swallow_later_rows(tmp_path):
    reading = read(
        tmp_path / "a.csv", 'id,text\n1,"Open, and never shut\n2,Two\n3,"Three, quoted"\n4,"So" true\n'
    )
    assert reading.texts == ["Two", "Three, quoted", '"So" true']
    assert [line for line, reason in reading.rejects if "quote" in reason] == [2]
    assert "line 5" in reading.warnings[0]


def test_a_stray_quote_in_the_header_does_not_either(tmp_path):
    assert read(tmp_path / "a.csv", 'text,"note\nOne,a\n"Two",b\n').texts == ["One", "Two"]


def test_quotes_in_an_unquoted_tsv_do_not_pair_up_across_rows(tmp_path):
    reading = read(tmp_path / "a.tsv", 'id\ttext\n1\t"We won\n2\tTwo\n3\the said 6"\n')
    assert reading.texts == ['"We won', "Two", 'he said 6"']


def test_an_unquoted_comma_is_a_reject_and_not_a_shorter_post(tmp_path):
    reading = read(tmp_path / "a.csv", "id,text,url\n1,Taxes rose, then fell,\n2,Up 1,000,x\n3,Fine,\n")
    assert reading.texts == ["Fine"]
    assert [(line, reason[:19]) for line, reason in reading.rejects] == [
        (2, "the row has 4 cells"),
        (3, "the row has 4 cells"),
    ]


def test_a_short_row_is_kept_with_a_warning(tmp_path):
    reading = read(tmp_path / "a.csv", "id,text,url\n1,One\n")
    assert reading.texts == ["One"]
    assert "line 2: the row has fewer cells" in reading.warnings[0]


def test_every_row_comes_once_and_unchanged_for_writing_back(tmp_path):
    path = save(tmp_path / "a.csv", 'Title\ntext;;text\n" a\r\nb";007;x\n\n;1;\nc;2;y;spare\n')
    with open_records(path, InputSettings()) as file:
        assert (file.header, file.delimiter) == (["text", "", "text"], ";")
        assert [(row.number, row.line, list(row.fields.values())) for row in file] == [
            (1, 3, [" a\r\nb", "007", "x"]),
            (2, 6, ["", "1", ""]),
            (3, 7, ["c", "2", "y", "spare"]),
        ]


def test_a_cell_may_be_longer_than_the_csv_module_allows(tmp_path):
    assert read(tmp_path / "a.csv", f"text,raw\nShort,{'x' * 200_000}\n").texts == ["Short"]
