"""The columns of tables that other tools export."""

import codecs
from datetime import UTC, datetime

import pytest

from claimstream.errors import InputError
from claimstream.formats.post_fields import Overrides
from tests.formats.saved import read


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("id,title,selftext\n1,Head,Body\n2,Link,\n3,Gone,[removed]\n", ["Head\n\nBody", "Link", "Gone"]),
        ("title,score,body\nHead,1,Body\nLink,2,NaN\n", ["Head\n\nBody", "Link"]),
        ("title,num_comments,text\nHead,1,Body\n", ["Head\n\nBody"]),
        ("title,parent_id,body\nThe thread,t3_1,A comment\n", ["A comment"]),
        (
            "Message,Image Text,Link Text\nLook,Meme,\n,Only meme,\nSame,,Same\n",
            ["Look\n\nMeme", "Only meme", "Same"],
        ),
        ("Account,Title,Description,Image Text\nana,,Caption,Meme\n", ["Meme\n\nCaption"]),
        ("id,video_description,voice_to_text\n1,Listen,Spoken\n", ["Listen\n\nSpoken"]),
        ("text,__twarc.version\nOne\\n\\nTwo,2.14\n", ["One\n\nTwo"]),
        ("Text,Public Metrics Like Count\nOne\\nTwo,3\n", ["One\nTwo"]),
        ("text,id\nSee C:\\new,1\n", ["See C:\\new"]),
    ],
)
def test_a_text_is_read_from_all_its_columns(tmp_path, content, texts):
    assert read(tmp_path / "a.csv", content).texts == texts


def test_several_named_fields_are_joined_in_order(tmp_path):
    content = "b,a,who\nTwo,One,ana\n,,bo\n"
    reading = read(tmp_path / "a.csv", content, Overrides(("a", "b"), author_field="Who"))
    assert [(post.text, post.author) for post in reading.posts] == [("One\n\nTwo", "ana")]
    assert reading.rejects == [(3, "'a' and 'b' are empty")]
    with pytest.raises(InputError, match="no column 'c'"):
        read(tmp_path / "a.csv", content, Overrides(("a", "c")))
    with pytest.raises(InputError, match=r"no column 'nick'.*--author-field"):
        read(tmp_path / "a.csv", content, Overrides("a", author_field="nick"))


@pytest.mark.parametrize(
    "name", ["author.handle", "Page Name", "ownerUsername", "post_owner.username", "authorDisplayName"]
)
def test_the_author_is_the_first_usual_column_that_is_filled_in(tmp_path, name):
    posts = read(tmp_path / "a.csv", f"User Name,user_id,{name},text\n,1,ana,One\nbo,2,Bo L,Two\n").posts
    assert [post.author for post in posts] == ["ana", "bo"]


def test_a_file_with_no_author_says_so(tmp_path):
    assert "no author field" in read(tmp_path / "a.csv", "id,text\n1,One\n").notes[0]


def test_a_title_that_is_left_out_is_named(tmp_path):
    assert "'title' is left out" in read(tmp_path / "a.csv", "title,text\nHead,One\n").notes[0]


def test_context_columns(tmp_path):
    content = "id,text,quoted_text,quoted_id,in_reply_to_status_id\n"
    content += "1,One,Theirs,8,9\n2,Two,,,9.0\n3,Three,,,1.79E+18\n"
    posts = read(tmp_path / "a.csv", content).posts
    assert [(post.context, post.context_id) for post in posts] == [("Theirs", "8"), (None, "9"), (None, None)]


def test_only_a_long_id_is_ruined_by_a_float(tmp_path):
    reading = read(tmp_path / "a.csv", "id,text\n12.0,One\n" + "1790000000000000000.0,Two\n" * 2)
    assert [post.id[0] for post in reading.posts] == ["1", "r", "r"]
    assert len({post.key for post in reading.posts}) == 3
    assert "has lost digits" in reading.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_names_the_encoding(tmp_path, encoding):
    content = f"{codecs.BOM_UTF8.decode()}id\ttext\r\n1\tCafé €3\r\n".encode(encoding)
    assert read(tmp_path / "a.txt", content).texts == ["Café €3"]
    assert read(tmp_path / "a.txt", content, encoding="cp1252").texts == ["Café €3"]


def test_a_zone_never_costs_the_date(tmp_path):
    content = "text,date\nA,2025-01-15 14:05 AEDT\nB,Wed Jan 15 16:05:00 NZDT 2025\nC,2025-01-15 03:05 IST\n"
    times = {post.created_at for post in read(tmp_path / "a.csv", content).posts}
    assert times == {datetime(2025, 1, 15, 3, 5, tzinfo=UTC)}


@pytest.mark.parametrize(
    ("value", "fault"),
    [
        ("", "is empty"),
        ("https://a.example/1", "a link"),
        ("1790000000", "a number"),
        ("photo", "single word"),
    ],
)
def test_a_chosen_field_that_holds_no_prose_stops_the_file(tmp_path, value, fault):
    content = "content,said\n" + f"{value},The dam is nearly empty\n" * 150 + "Some real words,No\n"
    with pytest.raises(InputError, match=rf"'content' .*{fault}.* in 150 of 151 rows.*found: said"):
        read(tmp_path / "a.csv", content)
    named = read(tmp_path / "a.csv", content, Overrides("content"))
    assert named.texts[-1] == "Some real words"
    assert fault in named.warnings[0]


def test_a_file_that_is_sorted_with_its_empty_rows_first_is_read(tmp_path):
    content = "id,text\n" + "1,\n" * 150 + "2,The dam is nearly empty\n" * 50
    assert len(read(tmp_path / "a.csv", content).posts) == 50
