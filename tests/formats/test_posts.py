import csv
from datetime import UTC, date, datetime

import pytest

from claimstream.errors import InputError
from claimstream.formats.post_fields import Overrides
from tests.formats.saved import read, workbook


def test_the_chosen_fields_are_told_once(tmp_path):
    content = (
        "Link,Username,Tweet,Tweet ID,Date,Time\n" + "https://a.example, ana ,Hi,5,2024-02-01,09:30\n" * 2
    )
    reading = read(tmp_path / "a.csv", content, Overrides(source="survey"))
    assert reading.notes == [
        "a.csv: text from 'Tweet', id from 'Tweet ID', time from 'Date', "
        "author from 'Username', url from 'Link'"
    ]
    post = reading.posts[0]
    assert (post.source, post.author, post.url) == ("survey", "ana", "https://a.example")
    assert post.created_at == datetime(2024, 2, 1, 9, 30, tzinfo=UTC)


def test_rows_with_no_id_are_all_kept_and_keep_their_ids_when_rows_are_added(tmp_path):
    before = read(tmp_path / "a.csv", "text\nSame\nOther\nSame\n").posts
    after = read(tmp_path / "b.jsonl", '"New"\n"Same"\n"Same"\n"Other"\n').posts
    assert len({post.key for post in before}) == 3
    assert {post.key for post in before} < {post.key for post in after}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text\n1.79E+18,Same\n1.79E+18,Same\n"),
        ("a.csv", "id_str;full_text\n1,79E+18;Same\n1,79E+18;Same\n"),
        ("a.jsonl", '{"id": 1.79e18, "text": "Same", "public_metrics": {}}\n' * 2),
        ("a.xlsx", workbook(posts=[["id", "text"], *[[1.79e18, "Same"]] * 2])),
    ],
    ids=["csv", "decimal comma", "json", "xlsx"],
)
def test_ruined_ids_get_a_warning_and_lose_no_row(tmp_path, name, content):
    reading = read(tmp_path / name, content)
    assert len({post.key for post in reading.posts}) == 2
    assert "has lost digits" in reading.warnings[0]
    assert "2 ruined ids" in reading.warnings[1]


def test_ids_that_only_look_like_numbers_stay_as_written(tmp_path):
    ids = ["007", "1e10", "1.5", "1790000000000000001"]
    content = "id,text\n" + "".join(f"{id},Hello\n" for id in ids)
    assert [post.id for post in read(tmp_path / "a.csv", content).posts] == ids


@pytest.mark.parametrize(("later", "month"), [("13/02/2024", 2), ("02/13/2024", 1)])
def test_a_later_row_settles_the_date_order(tmp_path, later, month):
    reading = read(tmp_path / "a.csv", "text,date\n" + "One,01/02/2024\n" * 200 + f"Two,{later}\n")
    assert reading.posts[0].created_at.month == month


@pytest.mark.parametrize("rest", ["", "Two,13/02/2024\nThree,02/13/2024\n"])
def test_a_date_order_that_the_file_does_not_settle_must_be_given(tmp_path, rest):
    content = f"text,date\nOne,01/02/2024\n{rest}"
    with pytest.raises(InputError, match=r"line 2: the date '01/02/2024'.*--date-order"):
        read(tmp_path / "a.csv", content)
    assert read(tmp_path / "a.csv", content, date_order="dmy").posts[0].created_at.month == 2


def test_an_unreadable_time_keeps_the_post(tmp_path):
    reading = read(tmp_path / "a.csv", "text,date\nOne,last \x1b[2Jweek\nTwo,\n")
    assert [(post.text, post.created_at) for post in reading.posts] == [("One", None), ("Two", None)]
    [warning] = reading.warnings
    assert "line 2: 'last \ufffd[2Jweek' is not a readable time" in warning


def test_an_oversized_or_empty_post_is_a_reject(tmp_path):
    reading = read(tmp_path / "a.csv", f"id,text\n1,{'x' * 11}\n2, \n3,{'x' * 10}\n", max_post_characters=10)
    assert reading.texts == ["x" * 10]
    assert reading.rejects == [
        (2, "the post is longer than 10 characters (CLAIMSTREAM_MAX_POST_CHARACTERS)"),
        (3, "'text' is empty"),
    ]


def test_as_of_is_one_day_or_each_posts_own(tmp_path):
    content, day = "text,date\nOne,2024-02-01\nTwo,\n", date(2020, 1, 1)
    assert [post.as_of for post in read(tmp_path / "a.csv", content, Overrides(as_of=day)).posts] == [
        day,
        day,
    ]
    own = read(tmp_path / "a.csv", content, Overrides(as_of="post"))
    assert [post.as_of for post in own.posts] == [date(2024, 2, 1), None]
    assert "line 3: the post has no time" in own.warnings[0]


def test_every_row_of_a_real_table_is_its_own_post(shared_data):
    path = shared_data / "normalization" / "dev.csv"
    reading = read(path)
    with path.open(newline="", encoding="utf-8") as file:
        assert reading.texts == [row["post"] for row in csv.DictReader(file)]
    assert len({post.key for post in reading.posts}) == 1171
