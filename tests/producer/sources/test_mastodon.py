from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from claimstream.errors import UsageError
from claimstream.producer.sources.mastodon import Mastodon
from claimstream.producer.sources.source import Delivery, Options
from claimstream.schemas.events import Deletion
from claimstream.settings import Settings
from tests.fixtures.networks import Fault, MastodonServer


def fill(server, count):
    texts = [f"post {number}" for number in range(count)]
    for text in texts:
        server.post(text)
    return texts


def timeline_requests(server):
    return [request for request in server.requests if "timelines" in request.path]


def test_posts_edits_and_deletes_arrive_and_private_posts_are_only_counted(mastodon, read_source):
    status = mastodon.post("one\u2028line")
    mastodon.post("hidden", noindex=True)
    mastodon.post("whispered", visibility="direct")
    mastodon.edit(status, "changed")
    mastodon.delete(status)
    mastodon.post("last")

    seen = read_source("mastodon", "last", url=mastodon.url)

    assert [text.split() for text in seen.texts] == [["one", "line"], ["changed"], ["last"]]
    assert (seen.private, seen.rejects) == (2, [])
    assert seen.events[2] == Deletion("mastodon", status["id"])


@pytest.mark.parametrize("kind", ["cut", "stall"])
def test_what_a_cut_or_silent_connection_missed_is_paged_from_the_timeline(mastodon, read_source, kind):
    texts = fill(mastodon, 130)
    mastodon.faults.append(Fault(kind, after=20))

    seen = read_source("mastodon", "post 129", url=mastodon.url, settings={"silence_seconds": 1})

    assert (seen.texts, seen.gaps) == (texts, [])


def test_a_status_streamed_out_of_order_is_not_lost_to_a_cut(mastodon, read_source):
    texts = fill(mastodon, 4)
    mastodon.stream_late(1)
    mastodon.faults.append(Fault("cut", after=2))

    assert sorted(read_source("mastodon", "post 3", url=mastodon.url).texts) == texts


def test_a_bad_frame_is_a_reject_and_the_stream_goes_on(mastodon, read_source):
    texts = fill(mastodon, 3)
    mastodon.faults.append(Fault("send", after=1, frame='{"id": "1", "content'))

    seen = read_source("mastodon", "post 2", url=mastodon.url)

    assert (seen.texts, len(seen.rejects), timeline_requests(mastodon)) == (texts, 1, [])


def test_a_401_names_the_token(mastodon, read_source):
    with pytest.raises(UsageError, match=r"HTTP 401.*CLAIMSTREAM_MASTODON_TOKEN") as raised:
        read_source("mastodon", url=mastodon.url, settings={"mastodon_token": "revoked"})

    assert "revoked" not in str(raised.value)


def test_a_429_from_the_stream_or_the_timeline_is_waited_out(mastodon, read_source):
    texts = fill(mastodon, 5)
    mastodon.faults.extend([Fault("refuse", status=429), Fault("cut", after=2)])
    mastodon.timeline_faults.append(Fault("refuse", status=429, retry_after=1))

    seen = read_source("mastodon", "post 4", url=mastodon.url)

    refused, admitted = timeline_requests(mastodon)
    assert (seen.texts, seen.gaps) == (texts, [])
    assert admitted.at - refused.at >= 1


def test_paging_waits_for_the_reset_once_the_rate_limit_is_spent(mastodon, read_source):
    fill(mastodon, 50)
    reset = datetime.now(UTC) + timedelta(seconds=1)
    mastodon.timeline_headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": reset.isoformat()}

    read_source("mastodon", "post 49", url=mastodon.url, since=datetime.now(UTC) - timedelta(hours=1))

    assert len(timeline_requests(mastodon)) == 2
    assert datetime.now(UTC) >= reset


def test_a_timeline_that_is_closed_is_a_gap_and_the_stream_goes_on(mastodon, read_source):
    mastodon.post("streamed")
    mastodon.timeline_faults.append(Fault("refuse", status=403))

    seen = read_source("mastodon", "streamed", cursor="17", url=mastodon.url)

    assert seen.gaps == [
        f"what followed status 17 could not be fetched from the timeline: "
        f"{mastodon.url.partition('//')[2]}/api/v1/timelines/public answered HTTP 403"
    ]


@pytest.mark.parametrize(
    ("path", "stream", "streamed", "paged"),
    [
        ("", "public:local", ("public/local", {}), ("public", {"local": ["true"]})),
        ("", "hashtag:#floods", ("hashtag", {"tag": ["floods"]}), ("tag/floods", {})),
        ("", "list:7", ("list", {"list": ["7"]}), ("list/7", {})),
        ("/api/v1/streaming/user", None, ("user", {}), ("home", {})),
        ("/api/v1/streaming?stream=hashtag&tag=dam", None, ("hashtag", {"tag": ["dam"]}), ("tag/dam", {})),
    ],
)
def test_each_stream_is_filled_from_its_own_timeline(read_source, path, stream, streamed, paged):
    with MastodonServer("http") as server:
        server.post("hello")
        settings = {"mastodon_token": server.token}
        read_source("mastodon", "hello", "1", settings, url=server.url + path, stream=stream)

    _, streaming, timeline = server.requests
    assert (streaming.path, streaming.query) == (f"/api/v1/streaming/{streamed[0]}", streamed[1])
    assert timeline.path == f"/api/v1/timelines/{paged[0]}"
    assert timeline.query == {"min_id": ["1"], "limit": ["40"], **paged[1]}


def turn_off(server, switch, *origins):
    access = {origin: "disabled" if origin in origins else "public" for origin in ("local", "remote")}
    server.configuration = {"timelines_access": {switch: access}}


@pytest.mark.parametrize(
    ("stream", "switch", "origins"),
    [
        ("public", "live_feeds", ["local", "remote"]),
        ("public:local", "live_feeds", ["local"]),
        ("hashtag:dam", "hashtag_feeds", ["local", "remote"]),
    ],
)
def test_a_feed_that_the_server_has_turned_off_is_named(mastodon, read_source, stream, switch, origins):
    turn_off(mastodon, switch, *origins)

    with pytest.raises(UsageError, match="has turned off this live feed"):
        read_source("mastodon", url=mastodon.url, stream=stream)


@pytest.mark.parametrize(("origins", "warned"), [(["remote"], True), (["local", "remote"], False)])
def test_a_feed_that_is_half_off_or_open_to_this_account_is_read(
    mastodon, read_source, caplog, origins, warned
):
    turn_off(mastodon, "live_feeds", *origins)
    mastodon.post("hello")

    assert read_source("mastodon", "hello", url=mastodon.url).texts == ["hello"]
    assert ("turned off this live feed for remote posts" in caplog.text) is warned


def test_a_list_that_cannot_be_paged_names_the_scope(mastodon, read_source):
    mastodon.post("streamed")
    mastodon.timeline_faults.append(Fault("refuse", status=403))

    [gap] = read_source("mastodon", "streamed", cursor="17", url=mastodon.url, stream="list:7").gaps

    assert "read:lists" in gap


def test_a_quiet_hashtag_is_no_stall_while_the_server_shows_life(mastodon):
    mastodon.faults.append(Fault("stall"))
    options = Options("mastodon", url=mastodon.url, stream="hashtag:dam")

    with closing(Mastodon(options, Settings(silence_seconds=0.5)).read(None)) as steps:
        signs_of_life = list(islice(steps, 2 if mastodon.url.startswith("ws") else 20))

    assert all(step == Delivery([]) for step in signs_of_life)


@pytest.mark.parametrize(("keep", "texts"), [(False, ["local", "in"]), (True, ["local", "out", "in"])])
def test_another_servers_account_must_have_opted_in_to_search(mastodon, read_source, keep, texts):
    mastodon.post("local", account={"acct": "ann", "noindex": False, "indexable": False})
    mastodon.post("out", account={"acct": "bob@far.example", "indexable": False})
    mastodon.post("in", account={"acct": "cat@far.example", "indexable": True})

    seen = read_source("mastodon", "in", url=mastodon.url, settings={"mastodon_keep_unindexable": keep})

    assert (seen.texts, seen.private) == (texts, 3 - len(texts))


def test_a_reply_names_its_parent_by_the_id_that_the_parent_is_stored_under(mastodon, read_source):
    parent = mastodon.post("The mayor got a rise.", uri="https://far.example/notes/abc")
    mastodon.post("She earns 90,000.", acct="bob", in_reply_to_id=parent["id"])
    mastodon.post("last", in_reply_to_id="5")

    first, reply, orphan = read_source("mastodon", "last", url=mastodon.url).posts

    assert (reply.context_id, orphan.context_id) == (first.id, None)
