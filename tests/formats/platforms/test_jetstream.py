import json
from collections import Counter
from datetime import UTC, datetime

import pytest

from claimstream.formats.platforms.jetstream import is_frame, read_frame
from claimstream.producer.watchlist import Watchlist
from claimstream.schemas.events import AccountRemoval, Arrival, Deletion, Repost

URI = "at://did:plc:ann/app.bsky.feed.post/3k"
WITNESSED = datetime(2026, 6, 1, 10, 0, 0, 123456, tzinfo=UTC)


def v1(kind, body):
    return {"did": "did:plc:ann", "time_us": 1780308000123456, "kind": kind, kind: body}


def v2(kind, body):
    head = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", "seq": 7, "did": "did:plc:ann"}
    fields = body if kind == "commit" else {kind: body}
    return {"$type": "message", "payload": {**head, "time": "2026-06-01T10:00:00.123456Z", **fields}}


def commit(record=None, operation="create", collection="app.bsky.feed.post"):
    return {"operation": operation, "collection": collection, "rkey": "3k", "record": record}


@pytest.fixture(params=[v1, v2])
def events(request):
    def read(body, kind="commit"):
        frame = request.param(kind, body)
        assert is_frame(frame)
        return read_frame(json.dumps(frame), "town").events

    return read


def test_a_post_keeps_its_uri_author_address_and_time(events):
    [arrival] = events(commit({"text": "The bridge is shut.", "createdAt": "2026-05-31T12:00:00+02:00"}))

    assert arrival.post.model_dump(exclude_none=True) == {
        "id": URI,
        "text": "The bridge is shut.",
        "source": "town",
        "created_at": datetime(2026, 5, 31, 10, tzinfo=UTC),
        "author": "did:plc:ann",
        "url": "https://bsky.app/profile/did:plc:ann/post/3k",
        "platform": "bluesky",
    }
    assert arrival.edited_at is None


@pytest.mark.parametrize(
    ("embed", "text"),
    [
        ({"external": {"title": "Dam fails", "description": "Ten hurt"}}, "Look\n\nDam fails\n\nTen hurt"),
        ({"external": {"title": "Look", "description": ""}}, "Look"),
        ({"images": [{"alt": "A chart"}, {"alt": ""}, {"alt": "A map"}]}, "Look\n\nA chart\n\nA map"),
        ({"items": [{"alt": "A chart"}, {"alt": "A map"}]}, "Look\n\nA chart\n\nA map"),
        ({"alt": "A flood"}, "Look\n\nA flood"),
        ({"record": {"uri": "at://other"}, "media": {"images": [{"alt": "A chart"}]}}, "Look\n\nA chart"),
    ],
)
def test_link_cards_and_alt_text_are_part_of_the_text(events, embed, text):
    [arrival] = events(commit({"text": "Look", "embed": embed}))

    assert arrival.post.text == text


def test_tags_outside_the_text_are_added_to_it_and_reach_a_watchlist(events):
    [arrival] = events(commit({"text": "Shut again #Dam", "tags": ["dam", "bird flu", "#H5N1", ""]}))

    assert arrival.post.text == "Shut again #Dam\n\n#birdflu #H5N1"
    assert Watchlist(hashtags=frozenset({"h5n1"})).wants([arrival.post]) == [True]


QUOTED, PARENT = (f"at://did:plc:bob/app.bsky.feed.post/{key}" for key in "qp")
REPLY = {"root": {"uri": URI}, "parent": {"uri": PARENT}}
CARD = {"external": {"title": "Mayor gets a rise"}}


@pytest.mark.parametrize(
    ("fields", "context", "context_id"),
    [
        ({"reply": REPLY, "embed": CARD}, None, PARENT),
        ({"reply": REPLY, "embed": {"record": {"uri": QUOTED}}}, None, QUOTED),
        ({"embed": {"record": {"record": {"uri": QUOTED}}, "media": CARD}}, None, QUOTED),
        ({"embed": {"record": {"uri": "at://did:plc:bob/app.bsky.graph.list/1"}}}, None, None),
        ({"embed": CARD}, "Mayor gets a rise", None),
        ({"embed": CARD, "text": ""}, None, None),
        ({"reply": "yes", "tags": 7, "embed": []}, None, None),
    ],
)
def test_the_context_is_the_quoted_post_or_the_parent_or_the_links_title(events, fields, context, context_id):
    [arrival] = events(commit({"text": "She earns 90,000."} | fields))

    assert (arrival.post.context, arrival.post.context_id) == (context, context_id)


@pytest.mark.parametrize("time", ["yesterday", "0001-01-01T00:00:00+10:00", None])
def test_a_time_that_the_client_got_wrong_gives_way_to_the_servers(events, time):
    [arrival] = events(commit({"text": "Hello", "createdAt": time}))

    assert arrival.post.created_at == WITNESSED


def test_a_nul_and_a_lone_surrogate_are_replaced(events):
    [arrival] = events(commit({"text": "a\x00b\ud83d"}))

    assert arrival.post.text == "a\ufffdb\ufffd"


def test_an_update_is_an_edit_and_a_delete_names_the_same_post(events):
    [edit] = events(commit({"text": "Changed"}, "update"))

    assert (edit.post.id, edit.edited_at) == (URI, WITNESSED)
    assert events(commit(operation="delete")) == (Deletion("bluesky", URI),)


def test_a_repost_points_to_its_subject(events):
    repost = commit({"subject": {"uri": "at://other"}}, collection="app.bsky.feed.repost")

    assert events(repost) == (Repost("bluesky", "at://other", "did:plc:ann", WITNESSED),)


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("deleted", (AccountRemoval("bluesky", "did:plc:ann"),)),
        ("takendown", (AccountRemoval("bluesky", "did:plc:ann", until=WITNESSED),)),
        ("deactivated", ()),
        ("throttled", ()),
    ],
)
def test_a_deleted_account_is_removed_whole_and_one_taken_down_up_to_then(events, status, expected):
    assert events({"active": False, "status": status}, "account") == expected


@pytest.mark.parametrize(
    "frame",
    [
        '{"text": "secret',
        '["secret"]',
        '{"text": "secret"}',
        "[" * 100_000,
        json.dumps(v1("commit", commit({"text": ["secret"]}))),
        json.dumps(v1("commit", commit({"text": "secret"})) | {"time_us": 10**30}),
    ],
    ids=range(6),
)
def test_a_bad_frame_is_refused_without_quoting_it(frame):
    with pytest.raises(ValueError, match=r"^(?!.*secret)"):
        read_frame(frame, "town")


def test_a_real_capture_gives_its_posts_reposts_and_delete(shared_data):
    lines = (shared_data / "formats/jetstream/v1_capture_2026-07-04.jsonl").read_bytes().splitlines()

    events = [event for line in lines for event in read_frame(line, "capture").events]

    assert Counter(map(type, events)) == {Arrival: 17, Repost: 15, Deletion: 1}
    assert all(event.post.text for event in events if isinstance(event, Arrival))
