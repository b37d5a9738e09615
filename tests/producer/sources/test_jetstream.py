from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from claimstream.errors import UsageError
from claimstream.producer.sources.jetstream import PUBLIC_URLS, Jetstream
from claimstream.producer.sources.jetstream_cursor import Progress
from claimstream.producer.sources.source import Delivery, Options
from claimstream.settings import Settings
from tests.fixtures.networks import Fault, JetstreamServer


def fill(server, count):
    texts = [f"post {number}" for number in range(len(server.events), len(server.events) + count)]
    for text in texts:
        server.post(text.split()[1], text)
    return texts


def test_it_asks_for_posts_and_reposts_in_the_words_of_the_wire_format(jetstream, read_source):
    fill(jetstream, 1)

    read_source("jetstream", "post 0", url=jetstream.url)

    name = {1: "wantedCollections", 2: "collections"}[jetstream.version]
    assert jetstream.requests[0].query == {name: ["app.bsky.feed.post", "app.bsky.feed.repost"]}


@pytest.mark.parametrize("kind", ["cut", "stall"])
def test_a_cut_or_silent_connection_resumes_from_the_cursor(jetstream, read_source, kind):
    texts = fill(jetstream, 30)
    jetstream.faults.append(Fault(kind, after=20))

    seen = read_source("jetstream", "post 29", url=jetstream.url, settings={"silence_seconds": 1})

    assert (seen.texts, seen.gaps) == (texts, [])
    assert "cursor" in jetstream.requests[-1].query


def test_a_connection_cut_before_its_first_event_resumes_from_when_it_was_made(jetstream, read_source):
    jetstream.clock = datetime.now(UTC) + timedelta(seconds=45)
    texts = fill(jetstream, 3)
    jetstream.live_from = 3
    jetstream.faults.append(Fault("cut"))

    assert read_source("jetstream", "post 2", url=jetstream.url).texts == texts


@pytest.mark.parametrize(
    ("frame", "reason"), [('{"did": "cut', "not JSON"), ("x" * 3000, "MAX_RECORD_BYTES")]
)
def test_a_bad_frame_is_a_reject_and_the_stream_goes_on(jetstream, read_source, frame, reason):
    texts = fill(jetstream, 3)
    jetstream.faults.append(Fault("send", after=1, frame=frame))

    seen = read_source("jetstream", "post 2", url=jetstream.url, settings={"max_record_bytes": 1000})

    assert (seen.texts, len(jetstream.requests)) == (texts, 1)
    assert [reason in reject.reason for reject in seen.rejects] == [True]


def test_a_frame_too_large_to_read_is_not_replayed_for_ever(jetstream, read_source):
    for number, text in enumerate(["before", "x" * 10_000, "after"]):
        jetstream.post(number, text)
    cursor = read_source("jetstream", "before", url=jetstream.url).cursor
    jetstream.live_from = 2

    seen = read_source("jetstream", "after", cursor, {"max_record_bytes": 1000}, url=jetstream.url)

    assert ["MAX_RECORD_BYTES" in gap for gap in seen.gaps] == [True]


def test_an_error_frame_makes_it_reconnect(jetstream, read_source):
    texts = fill(jetstream, 3)
    jetstream.faults.append(Fault("send", after=1, frame='{"$type": "error", "error": "ConsumerTooSlow"}'))

    assert read_source("jetstream", "post 2", url=jetstream.url).texts == texts
    assert len(jetstream.requests) == 2


def test_a_429_is_waited_out(jetstream, read_source):
    fill(jetstream, 1)
    jetstream.faults.append(Fault("refuse", status=429, retry_after=1))

    read_source("jetstream", "post 0", url=jetstream.url)

    refused, admitted = jetstream.requests
    assert admitted.at - refused.at >= 1


def test_a_401_ends_a_run_that_never_worked_but_not_one_that_did(jetstream, read_source):
    texts = fill(jetstream, 3)
    jetstream.faults.extend([Fault("refuse", status=401), Fault("cut", after=1), Fault("refuse", status=401)])

    with pytest.raises(UsageError, match="HTTP 401"):
        read_source("jetstream", url=jetstream.url)
    assert read_source("jetstream", "post 2", url=jetstream.url).texts == texts


def test_an_expired_cursor_is_one_gap_and_reading_goes_on_from_the_oldest_event(jetstream, read_source):
    texts = fill(jetstream, 100)
    cursor = read_source("jetstream", "post 2", url=jetstream.url).cursor
    jetstream.oldest = 90

    seen = read_source("jetstream", "post 99", cursor, url=jetstream.url)

    assert seen.texts == texts[90:]
    assert ["no longer has the events" in gap for gap in seen.gaps] == [True]


def test_since_replays_and_never_skips_past_a_stored_cursor(jetstream, read_source):
    start = jetstream.clock
    texts = fill(jetstream, 60)
    jetstream.live_from = 60

    replay = read_source("jetstream", "post 25", url=jetstream.url, since=start + timedelta(seconds=20))
    restart = read_source("jetstream", "post 59", replay.cursor, url=jetstream.url, since=jetstream.clock)

    assert set(texts[20:26]) <= set(replay.texts)
    assert "post 0" not in replay.texts
    assert set(texts[26:]) <= set(restart.texts)


def test_on_another_server_it_resumes_by_time_since_seq_is_each_servers_own(read_source):
    with JetstreamServer(2) as first, JetstreamServer(2) as second:
        fill(first, 3)
        fill(second, 5)
        cursor = read_source("jetstream", "post 2", url=first.url).cursor

        read_source("jetstream", "post 2", cursor, url=first.url)
        read_source("jetstream", "post 4", cursor, url=second.url)

    assert first.requests[-1].query["cursor"] == ["3"]
    assert int(second.requests[-1].query["cursor"][0]) > 10**15


def test_with_no_flags_it_has_public_servers_to_try():
    for host in ("jetstream.us-west", "jetstream2.us-east"):
        assert f"wss://{host}.bsky.network/subscribe" in PUBLIC_URLS
    assert Jetstream(Options("jetstream"), Settings()).stream_name == ""


def test_a_handle_on_the_watchlist_is_refused_since_it_could_never_match():
    source = Jetstream(Options("jetstream", url="ws://127.0.0.1:1"), Settings())

    source.check_author("did:web:ann.example")
    source.check_author("ann@town.example")
    with pytest.raises(UsageError, match="only by DID"):
        source.check_author("ann.bsky.social")


def test_a_public_server_that_refuses_is_passed_over_until_all_have(read_source, monkeypatch):
    with JetstreamServer(1) as first, JetstreamServer(1) as second:
        monkeypatch.setattr("claimstream.producer.sources.jetstream.PUBLIC_URLS", (first.url, second.url))
        fill(second, 1)
        first.faults.extend([Fault("refuse", status=404)] * 2)

        assert read_source("jetstream", "post 0").texts == ["post 0"]
        second.faults.append(Fault("refuse", status=404))
        with pytest.raises(UsageError, match="HTTP 404"):
            read_source("jetstream")


def test_a_few_accounts_silence_is_no_stall_while_the_server_answers_pings(jetstream):
    url = f"{jetstream.url}?{'wantedDids' if jetstream.version == 1 else 'dids'}=did:plc:ann"
    source = Jetstream(Options("jetstream", url=url), Settings(silence_seconds=0.5))

    with closing(source.read(None)) as steps:
        assert list(islice(steps, 2)) == [Delivery()] * 2
        fill(jetstream, 1)
        assert next(step for step in steps if step.events).events[0].post.text == "post 0"
    assert len(jetstream.requests) == 1


@pytest.mark.parametrize(
    ("moved", "to", "cut_after"), [(199, 10, 11), (199, 10, 20), (20, 60, 55)], ids=["last", "early", "late"]
)
def test_a_cut_loses_nothing_when_an_event_is_far_out_of_order(read_source, moved, to, cut_after):
    with JetstreamServer(1) as server:
        texts = fill(server, 201)
        server.stream_out_of_order(moved, to)
        server.faults.append(Fault("cut", after=cut_after))

        seen = read_source("jetstream", "post 200", url=server.url)

    assert (set(seen.texts), seen.gaps) == (set(texts), [])


def test_the_cursor_follows_a_leap_in_time_once_no_older_event_comes(monkeypatch):
    progress, start = Progress(None), datetime(2026, 6, 1, tzinfo=UTC)
    hour, day = start + timedelta(hours=1), start + timedelta(days=1)
    progress.advance(start)

    reached = [progress.advance(hour) for _ in range(1000)]
    assert (reached[0], reached[-1]) == (start, hour)
    assert progress.advance(day) == hour
    monkeypatch.setattr("claimstream.producer.sources.jetstream_cursor._SETTLING_SECONDS", 0)
    assert progress.advance(day) == day
