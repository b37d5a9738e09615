from datetime import UTC, datetime

import pytest

from claimstream.errors import UsageError
from tests.fixtures.networks import Fault


def test_each_entry_comes_once_across_polls_and_restarts(feed, read_source):
    feed.post("first")
    feed.post("second")

    def post_a_third_after_some_polls(seen):
        if len(feed.requests) == 3 and len(feed.items) == 2:
            feed.post("third")
        return "third" in seen.texts

    run = read_source("rss", post_a_third_after_some_polls, url=feed.url)
    feed.post("fourth")
    restart = read_source("rss", "fourth", run.cursor, url=feed.url)

    assert [post.text for post in run.posts + restart.posts] == ["first", "second", "third", "fourth"]
    assert "if-none-match" in feed.requests[1].headers
    assert run.gaps + restart.gaps == []


@pytest.mark.parametrize("fault", [Fault("cut"), Fault("stall"), Fault("refuse", status=503)], ids=str)
def test_a_failed_poll_is_tried_again(feed, read_source, fault):
    feed.post("first")
    feed.faults.append(fault)

    assert read_source("rss", "first", url=feed.url, settings={"silence_seconds": 0.5}).rejects == []


def test_a_429_is_waited_out(feed, read_source):
    feed.post("first")
    feed.faults.append(Fault("refuse", status=429, retry_after=1))

    read_source("rss", "first", url=feed.url)

    assert feed.requests[1].at - feed.requests[0].at >= 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (Fault("refuse", status=401), "HTTP 401"),
        (Fault("send", frame="<html>Welcome</html>"), "not an RSS or Atom feed"),
        (Fault("send", frame="x" * 2000), "MAX_RECORD_BYTES"),
    ],
)
def test_an_address_that_gives_no_feed_is_refused_at_the_start_and_outlasted_later(
    feed, read_source, fault, message
):
    feed.post("first")
    feed.faults.extend([fault, Fault("none"), fault])
    settings = {"max_record_bytes": 1000}

    with pytest.raises(UsageError, match=message):
        read_source("rss", url=feed.url, settings=settings)
    assert read_source("rss", lambda _: len(feed.requests) > 3, url=feed.url, settings=settings).texts == [
        "first"
    ]


def test_a_feed_that_worked_in_an_earlier_run_may_fail_at_a_restart(feed, read_source):
    feed.post("first")
    cursor = read_source("rss", "first", url=feed.url).cursor
    feed.post("second")
    feed.faults.append(Fault("refuse", status=404))

    assert read_source("rss", "second", cursor, url=feed.url).texts == ["second"]


def test_broken_xml_is_a_reject_and_its_entries_are_still_read(feed, read_source):
    feed.faults.append(Fault("send", frame='<rss version="2.0"><channel><item><title>a & b</title></item>'))

    [reject] = read_source("rss", "a & b", url=feed.url).rejects

    assert "broken XML" in reject.reason


def test_a_feed_that_has_turned_over_between_polls_is_a_gap(feed, read_source):
    feed.length = 5
    feed.post("old")
    cursor = read_source("rss", "old", url=feed.url).cursor
    for number in range(8):
        feed.post(f"new {number}")

    seen = read_source("rss", "new 7", cursor, url=feed.url)

    assert (len(seen.texts), len(seen.gaps)) == (5, 1)


def test_since_leaves_out_older_entries(feed, read_source):
    feed.post("old", "Mon, 01 Jan 2024 10:00:00 GMT")
    feed.post("new")

    assert read_source("rss", "new", url=feed.url, since=datetime(2025, 1, 1, tzinfo=UTC)).texts == ["new"]
