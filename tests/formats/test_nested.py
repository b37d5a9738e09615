"""Records whose text lies deep inside them."""

import json
import re
from datetime import UTC, datetime

import pytest

from claimstream.errors import InputError
from claimstream.formats.post_fields import Overrides
from claimstream.schemas.events import Repost
from tests.formats.saved import read

MOMENT = datetime(2024, 2, 1, 9, 30, tzinfo=UTC)
ISO, UNIX = "2024-02-01T09:30:00.000Z", 1706779800
TEXT, OTHER = "The dam is nearly empty", "Has anyone seen the dam today?"
TAGS = [{"text": "water", "indices": [0, 5]}]


def saved(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def captured(site, data):
    return {"item_id": "20", "timestamp_collected": 1.8e12, "source_platform": site, "data": data, "id": 1}


def site_tweet(id, text, user="legacy", **more):
    legacy = {"full_text": text, "created_at": ISO, "entities": {"hashtags": TAGS}} | more.pop("legacy", {})
    core = {"user_results": {"result": {user: {"screen_name": "ana"}}}}
    return {"rest_id": id, "legacy": legacy, "core": core} | more


def scraped(id, text, **more):
    user = {"id": 5, "username": "ana"}
    links = [{"url": "https://a.example", "text": "a.example"}]
    return {"id": id, "date": ISO, "rawContent": text, "user": user, "links": links} | more


def view(key, text, did="did:plc:ana", **more):
    uri, record = f"at://{did}/app.bsky.feed.post/{key}", {"text": text, "createdAt": ISO}
    return {"uri": uri, "cid": "b1", "author": {"did": did, "handle": "a.example"}, "record": record} | more


def comment(id, text):
    return {"id": id, "snippet": {"textOriginal": text, "authorDisplayName": "ana", "publishedAt": ISO}}


ANA = {"username": "ana"}
LONG = {"note_tweet": {"note_tweet_results": {"result": {"text": TEXT}}}}
RETWEET = {"retweeted_status_result": {"result": {"tweet": site_tweet("10", "The dam…", **LONG)}}}
REDDIT = {"id": "20", "subreddit": "town", "created_utc": UNIX, "author": "ana"}
TIKTOK = {"id": "20", "desc": TEXT, "createTime": UNIX, "warnInfo": TAGS}
INSTAGRAM = {"code": "20", "caption": {"text": TEXT}, "taken_at": UNIX, "user": ANA, "comments": TAGS}
SHAPES = {
    "X": captured("twitter.com", site_tweet("20", TEXT)),
    "X, newer users": captured("twitter.com", site_tweet("20", TEXT, user="core")),
    "X, long": captured("twitter.com", site_tweet("20", "The dam…", **LONG)),
    "X, retweet": captured("twitter.com", site_tweet("20", "RT @bo: The…", legacy=RETWEET)),
    "X, bare": site_tweet("20", TEXT),
    "twscrape": scraped(20, TEXT, id_str="20"),
    "snscrape retweet": scraped(20, "RT @bo: The…", retweetedTweet=scraped(10, TEXT)),
    "TikTok": captured("tiktok.com", TIKTOK | {"author": {"uniqueId": "ana"}}),
    "TikTok, from a page": captured("tiktok.com", TIKTOK | {"author": "ana"}),
    "TikTok, through 4CAT": TIKTOK | {"author": "ana", "__import_meta": {"source_platform": "tiktok.com"}},
    "TikTok comment": captured(
        "tiktok-comments", {"cid": "20", "text": TEXT, "create_time": UNIX, "user": {"unique_id": "ana"}}
    ),
    "TikTok research": {
        "data": {"videos": [{"id": 20, "video_description": TEXT, "create_time": UNIX} | ANA]},
        "error": {"code": "ok", "message": ""},
    },
    "Instagram": captured("instagram.com", INSTAGRAM),
    "Instagram graph": captured(
        "instagram.com",
        {"shortcode": "20", "edge_media_to_caption": {"edges": [{"node": {"text": TEXT}}]}}
        | {"taken_at_timestamp": UNIX, "owner": ANA},
    ),
    "Threads": captured("threads.net", INSTAGRAM),
    "Truth Social": captured(
        "truthsocial.com", {"id": "20", "content": f"<p>{TEXT}</p>", "created_at": ISO, "account": ANA}
    ),
    "9GAG": captured("9gag.com", {"id": "20", "title": TEXT, "creationTs": UNIX, "creator": ANA}),
    "YouTube": {"kind": "youtube#commentListResponse", "items": [comment("20", TEXT)]},
    "Reddit listing": {"data": {"children": [{"kind": "t3", "data": REDDIT | {"title": TEXT}}]}},
}


@pytest.mark.parametrize("layout", ["a line", "an array"])
@pytest.mark.parametrize("shape", SHAPES)
def test_known_shapes_need_no_flag(tmp_path, shape, layout):
    content = saved(SHAPES[shape]) if layout == "a line" else json.dumps([SHAPES[shape]], indent=1)
    reading = read(tmp_path / "a.json", content)
    assert [(p.id, p.text, p.author, p.created_at) for p in reading.posts] == [("20", TEXT, "ana", MOMENT)]
    assert reading.rejects == []


PARENT = view("10", OTHER, "did:plc:bo")
V1 = {"id_str": "20", "full_text": TEXT}
V2 = {"id": "20", "text": TEXT, "public_metrics": {}}
CONTEXTS = {
    "X quote": site_tweet("20", TEXT, quoted_status_result={"result": site_tweet("10", OTHER)}),
    "twscrape quote": scraped(20, TEXT, quotedTweet=scraped(10, OTHER)),
    "v1.1 quote": V1 | {"quoted_status": {"id_str": "10", "text": OTHER}},
    "v2 flat quote": V2 | {"referenced_tweets": [{"type": "quoted", "id": "10", "text": OTHER}]},
    "v2 reply": {
        "data": [V2 | {"referenced_tweets": [{"type": "replied_to", "id": "10"}]}],
        "includes": {"tweets": [{"id": "10", "text": OTHER}]},
    },
    "Reddit crosspost": REDDIT | {"title": TEXT, "crosspost_parent_list": [{"id": "10", "title": OTHER}]},
    "Bluesky reply": {"feed": [{"post": view("20", TEXT), "reply": {"root": PARENT, "parent": PARENT}}]},
    "Bluesky quote": view("20", TEXT, embed={"record": {"uri": PARENT["uri"], "value": {"text": OTHER}}}),
    "plain": {"id": 20, "text": TEXT, "context": OTHER, "parent_id": 10},
}


@pytest.mark.parametrize("shape", CONTEXTS)
def test_a_quoted_or_answered_post_is_context_and_not_text(tmp_path, shape):
    [post] = read(tmp_path / "a.jsonl", saved(CONTEXTS[shape])).posts
    assert (post.text, post.context, post.context_id.rpartition("/")[2]) == (TEXT, OTHER, "10")


TELEGRAM = {"id": 20, "type": "message", "date": ISO, "from_id": "u1", "text": TEXT}


@pytest.mark.parametrize(
    ("record", "context"),
    [
        (V1 | {"in_reply_to_status_id_str": "10"}, (None, "10")),
        (scraped(20, TEXT, inReplyToTweetId=10), (None, "10")),
        (V2 | {"entities": {"urls": [{"title": OTHER}]}}, (OTHER, None)),
        (REDDIT | {"body": TEXT, "parent_id": "t3_10", "link_title": OTHER}, (OTHER, "t3_10")),
        (REDDIT | {"body": TEXT, "parent_id": "t1_10", "link_title": OTHER}, (None, "10")),
        ({"id": 71, "messages": [TELEGRAM | {"reply_to_message_id": 10}]}, (None, "71/10")),
        ({"text": TEXT, "context": {"screen": "home"}, "in_reply_to_user_id": 5}, (None, None)),
    ],
)
def test_a_parent_is_named_by_its_id_and_a_link_by_its_title(tmp_path, record, context):
    [post] = read(tmp_path / "a.jsonl", saved(record)).posts
    assert (post.context, post.context_id) == context


def test_a_youtube_thread_gives_its_replies(tmp_path):
    thread = {
        "snippet": {"topLevelComment": comment("1", OTHER)},
        "replies": {"comments": [comment("2", TEXT)]},
    }
    posts = read(tmp_path / "a.json", json.dumps({"items": [thread]}, indent=1)).posts
    assert [(post.text, post.context, post.context_id) for post in posts] == [
        (OTHER, None, None),
        (TEXT, OTHER, "1"),
    ]


@pytest.mark.parametrize("max_record_bytes", [500, 10**6], ids=["streamed", "whole"])
def test_a_bluesky_post_is_the_same_in_a_feed_a_search_and_the_stream(tmp_path, max_record_bytes):
    post = view("20", TEXT)
    commit = {
        "operation": "create",
        "collection": "app.bsky.feed.post",
        "rkey": "20",
        "record": post["record"],
    }
    files = [
        {"feed": [{"post": post}] * 3},
        {"posts": [post] * 3, "cursor": "3"},
        {"did": "did:plc:ana", "time_us": 1, "kind": "commit", "commit": commit},
    ]
    readings = [
        read(tmp_path / "a.json", json.dumps(file), max_record_bytes=max_record_bytes) for file in files
    ]
    assert [len(reading.events) for reading in readings] == [3, 3, 1]
    assert len({post for reading in readings for post in reading.posts}) == 1


def test_a_bluesky_thread_gives_every_post_and_a_repost_names_its_account(tmp_path):
    thread = {"thread": {"post": PARENT, "replies": [{"post": view("20", TEXT)}, {"blocked": True}]}}
    reading = read(
        tmp_path / "a.jsonl", saved(thread, {"post": PARENT, "reason": {"by": {"did": "did:plc:cy"}}})
    )
    assert [(post.text, post.context) for post in reading.posts[:2]] == [(OTHER, None), (TEXT, OTHER)]
    assert reading.events[-1] == Repost("bluesky", PARENT["uri"], "did:plc:cy")


CLIP = {"id": 7, "said": {"words": TEXT, "by": "ana"}, "tags": TAGS}
UNKNOWN = {
    "lines": (saved(CLIP, CLIP), "said.words"),
    "a wrapper": (json.dumps({"result": {"clips": [CLIP, CLIP]}}, indent=1), "result.clips.said.words"),
    "another site": (saved(*[captured("new.example", CLIP)] * 2), "data.said.words"),
    "no ids": (saved(*[{"words": TEXT, "tags": TAGS}] * 2), "words"),
    "one member": (saved(*[{"post": {"words": TEXT, "kind": "a"}}] * 2), "post.words"),
    "with comments": (
        saved(*[{"n": 1, "node": {"id": 7, "body": TEXT, "comments": [{"id": 8, "text": "No"}]}}] * 2),
        "node.body",
    ),
}


@pytest.mark.parametrize("shape", UNKNOWN)
def test_an_unknown_shape_lists_paths_that_are_all_taken(tmp_path, shape):
    content, best = UNKNOWN[shape]
    with pytest.raises(InputError, match="--text-field") as raised:
        read(tmp_path / "a.json", content)
    paths = re.search(r"found: (.*)\)", str(raised.value))[1].split(", ")
    assert paths[0] == best
    assert read(tmp_path / "a.json", None, Overrides(best)).texts == [TEXT, TEXT]
    assert [len(read(tmp_path / "a.json", None, Overrides(path)).posts) for path in paths] == [2] * len(paths)


@pytest.mark.parametrize("start", ["", "result.clips."])
def test_a_path_may_start_at_the_record_or_at_the_top(tmp_path, start):
    overrides = Overrides(f"{start}said.words", author_field=f"{start}said.by")
    posts = read(tmp_path / "a.json", UNKNOWN["a wrapper"][0], overrides).posts
    assert [(post.id, post.text, post.author) for post in posts] == [("7", TEXT, "ana")] * 2


def test_naming_the_author_leaves_an_archive_to_its_parser(tmp_path):
    content = saved(scraped(20, TEXT))
    [post] = read(tmp_path / "a.jsonl", content, Overrides(author_field="user.id")).posts
    assert (post.platform, post.author) == ("twitter", "5")
    with pytest.raises(InputError, match=r"no field 'nick'.*--author-field"):
        read(tmp_path / "a.jsonl", content, Overrides(author_field="nick"))
