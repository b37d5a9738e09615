import json
from datetime import UTC, datetime

import pytest

from claimstream.schemas.events import Deletion
from tests.formats.saved import read

MOMENT = datetime(2024, 2, 1, 9, 30, tzinfo=UTC)


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def outline(post):
    return post.platform, post.id, post.text, post.author, post.url, post.created_at


@pytest.mark.parametrize(
    ("sample", "count", "first_id", "first_words"),
    [
        ("twitter/v1_1_ct22_sample.jsonl", 30, "1359350943356174337", "India's gift"),
        ("twitter/v2_brexit.jsonl", 100, "1440716895355764743", "The same Labour"),
        ("twitter/v2_edited.jsonl", 1, "1576994789110992896", "hey"),
        ("twitter/v2_flat.jsonl", 20, "1380242611781386245", "De manera"),
        ("twitter/v2_streaming_output_with_error.jsonl", 7, "1377650090978992134", "Fury"),
        ("reddit/comments.ndjson", 27, "kod0bkd", "Absolutely"),
        ("reddit/submissions.ndjson", 31, "1afwvv8", "Spielt"),
        ("telegram/result_2020-01.json", 24, "8123123123/4730", "Видел"),
        ("jetstream/v1_capture_2026-07-04.jsonl", 17, "/3mptbyoeyc22k", "www.youtube"),
        ("mastodon/captured_reblog_status.json", 1, "/117020586019094258", "Toot!"),
        ("mastodon/captured_user_stream.sse", 2, "/117024236332527350", "only real cars"),
        ("mastodon/docs_examples_ws.jsonl", 1, "/108913983628474640", "And now"),
        ("feeds/atom_mediarss_reddit_1.xml", 25, "t3_157kyrd", "Any reason"),
        ("feeds/rss_1.0_iso8859.xml", 1, "171451.html", "Digitalministerium: Neue Glasfaserförderung"),
        ("feeds/rss_2.0_bbc.xml", 1, "urn:bbc:podcast:m000sjxt", "Marcus"),
        ("feeds/rss_2.0_cloudflare.xml", 1, "6166e7e065133e02a961145d", "Privacy"),
    ],
)
def test_real_samples_open_with_no_flags(shared_data, sample, count, first_id, first_words):
    reading = read(shared_data / "formats" / sample)
    assert len({post.key for post in reading.posts}) == count
    assert reading.posts[0].id.endswith(first_id)
    assert reading.texts[0].startswith(first_words)
    assert all(post.created_at for post in reading.posts)
    assert [line for line, _ in reading.rejects] == ([8] if "with_error" in sample else [])


TEXT = "Rain & more rain, see a.example/?x&copy=1"
WIRE_TEXT = TEXT.replace(" & ", " &amp; ")
V1 = {"id_str": "20", "created_at": "Thu Feb 01 09:30:00 +0000 2024", "user": {"screen_name": "ana"}}
V1_LONG = {"text": "Rain…", "extended_tweet": {"full_text": WIRE_TEXT}}
V2 = {"id": "20", "created_at": "2024-02-01T09:30:00.000Z", "author_id": "5", "public_metrics": {}}
V2_LONG = {"text": "Rain…", "note_tweet": {"text": WIRE_TEXT}}
RETWEET = {"text": "RT @bo: Rain…", "referenced_tweets": [{"type": "retweeted", "id": "10"}]}
USERS = {"users": [{"id": "5", "username": "ana"}]}
TWEETS = {
    "v1.1": V1 | {"full_text": WIRE_TEXT},
    "v1.1 long": V1 | V1_LONG,
    "v1.1 retweet": V1 | {"text": "RT @bo: Rain…", "retweeted_status": {"id_str": "10"} | V1_LONG},
    "v1.1 search": {"statuses": [V1 | V1_LONG], "search_metadata": {}},
    "v2 page": {"data": [V2 | V2_LONG], "includes": USERS},
    "v2 stream": {"data": V2 | {"text": WIRE_TEXT}, "includes": USERS},
    "v2 retweet": {"data": [V2 | RETWEET], "includes": USERS | {"tweets": [{"id": "10"} | V2_LONG]}},
    "v2 flat retweet": V2
    | RETWEET
    | {"author": {"username": "ana"}, "referenced_tweets": [{"type": "retweeted", "id": "10"} | V2_LONG]},
    "v2 flat quote": V2
    | V2_LONG
    | {"author": {"username": "ana"}, "referenced_tweets": [{"type": "quoted", "id": "10", "text": "No"}]},
}


@pytest.mark.parametrize("shape", TWEETS)
def test_every_shape_of_tweet_gives_its_full_text(tmp_path, shape):
    [post] = read(tmp_path / "a.jsonl", lines(TWEETS[shape])).posts
    assert outline(post) == ("twitter", "20", TEXT, "ana", "https://x.com/ana/status/20", MOMENT)


def test_an_accounts_own_archive_is_read(tmp_path):
    tweets = [{"tweet": {"id_str": "20", "full_text": WIRE_TEXT}}]
    content = f"window.YTD.tweets.part0 = {json.dumps(tweets, indent=2)}"
    assert read(tmp_path / "tweets.js", content).texts == [TEXT]


def test_a_streams_notices_are_no_rejects(tmp_path):
    notices = {"limit": {"track": 5}}, {"delete": {"status": {"id_str": "20"}}}, {"errors": [], "__twarc": {}}
    assert read(tmp_path / "a.jsonl", lines(*notices)).events == [Deletion("twitter", "20")]


def test_a_submission_and_a_comment_may_share_an_id(tmp_path):
    item = {"id": "a1", "subreddit": "town", "created_utc": "1706779800", "edited": False}
    submission = item | {"title": "Q&amp;A", "selftext": "[removed]", "author": "ana"}
    comment = item | {"body": "&gt; No", "author": "[deleted]", "link_id": "t3_a1"}
    assert list(map(outline, read(tmp_path / "RC_2024-02", lines(submission, comment)).posts)) == [
        ("reddit", "a1", "Q&A", "ana", "https://www.reddit.com/comments/a1/", MOMENT),
        ("reddit-comment", "a1", "> No", None, "https://www.reddit.com/comments/a1/_/a1/", MOMENT),
    ]


def test_a_table_of_submissions_keeps_their_titles(tmp_path):
    content = (
        "id,subreddit,created_utc,title,selftext\na1,town,1706779800,Head,Body\na2,town,1706779800,Link,\n"
    )
    assert read(tmp_path / "a.csv", content).texts == ["Head\n\nBody", "Link"]


@pytest.mark.parametrize("max_record_bytes", [400, 10**6], ids=["streamed", "whole"])
def test_telegram_messages_are_told_apart_by_their_chat(tmp_path, max_record_bytes):
    message = {"id": 3, "type": "message", "date": "2024-02-01T12:30:00", "date_unixtime": "1706779800"}
    message |= {"from": "Ana", "from_id": "user1", "text": ["See ", {"type": "bold", "text": "this"}]}
    messages = [message, message | {"id": 4, "text": ""}, message | {"id": 5, "type": "service"}]
    chats = [
        {"name": "News", "type": "public_channel", "id": 71, "messages": messages},
        {"name": "Quiet", "type": "personal_chat", "id": 72, "messages": []},
        {"name": "Bo", "type": "personal_chat", "id": 73, "messages": messages},
    ]
    content = json.dumps({"contacts": {"list": [{"first_name": "Bo"}]}, "chats": {"list": chats}}, indent=1)
    reading = read(tmp_path / "result.json", content, max_record_bytes=max_record_bytes)
    assert reading.rejects == []
    assert list(map(outline, reading.posts)) == [
        ("telegram", "71/3", "See this", "Ana", "https://t.me/c/71/3", MOMENT),
        (None, "73/3", "See this", "Ana", None, MOMENT),
    ]
