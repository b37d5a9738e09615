import json
import re

import pytest
import redis

from claimstream.errors import UsageError
from claimstream.producer.sources.redis import GROUP


@pytest.fixture
def client(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        yield client


def fill(client, count):
    texts = [f"post {number}" for number in range(count)]
    for text in texts:
        client.xadd("posts", {"text": text})
    return texts


def test_an_entry_is_its_fields_or_json_and_a_bad_one_is_a_reject(client, redis_url, read_source):
    entry_id = client.xadd("inbox", {"text": "no id"}).decode()
    client.xadd("inbox", {"data": '{"text": "cut'})
    client.xadd("inbox", {"colour": "red"})
    client.xadd("inbox", {"text": b"\xff"})
    client.xadd("inbox", {"Post ID": "7", "Body": "own id", "data": '{"likes": 3}'})
    client.xadd("inbox", {"data": json.dumps({"id": 1790000000000000001, "text": "as JSON"})})

    seen = read_source("redis", "as JSON", url=redis_url, stream="inbox")

    assert [(post.id, post.text) for post in seen.posts] == [
        (entry_id, "no id"),
        ("7", "own id"),
        ("1790000000000000001", "as JSON"),
    ]
    assert len(seen.rejects) == 3
    assert client.xpending("inbox", GROUP)["pending"] == 0


def test_entries_that_were_read_and_not_stored_come_again(client, redis_url, read_source):
    texts = fill(client, 450)
    first = read_source("redis", "post 399", url=redis_url, commit=False)

    second = read_source("redis", "post 449", url=redis_url)

    assert second.texts == texts
    assert second.posts[:400] == first.posts


def test_it_takes_over_what_a_dead_consumer_held(client, redis_url, read_source):
    texts = fill(client, 3)
    client.xgroup_create("posts", GROUP, id="0")
    client.xreadgroup(GROUP, "another machine", {"posts": ">"})

    assert read_source("redis", "post 2", url=redis_url, settings={"lease_seconds": 0.1}).texts == texts


def test_entries_trimmed_before_they_were_stored_are_gaps(client, redis_url, read_source):
    fill(client, 2)
    read_source("redis", "post 1", url=redis_url, commit=False)
    for text in ("a", "b", "c", "kept"):
        client.xadd("posts", {"text": text}, maxlen=1, approximate=False)

    seen = read_source("redis", "kept", url=redis_url)

    assert sorted(re.search(r"\d+", gap)[0] for gap in seen.gaps) == ["2", "3"]
    assert client.xpending("posts", GROUP)["pending"] == 0


@pytest.mark.parametrize("fault", ["cut", "stall", "flush"])
def test_it_outlasts_a_cut_connection_a_stall_and_a_flush(client, redis_url, read_source, fault):
    client.xadd("posts", {"text": "before"})
    faults = [
        {
            "cut": lambda: client.client_kill_filter(_type="normal", skipme=True),
            "stall": lambda: client.client_pause(1500),
            "flush": client.flushall,
        }[fault]
    ]

    def then_the_fault(seen):
        if faults and seen.texts:
            client.xadd("posts", {"text": "during"})
            faults.pop()()
        elif seen.gaps:
            client.xadd("posts", {"text": "during"})
        return "during" in seen.texts

    seen = read_source("redis", then_the_fault, url=redis_url, settings={"silence_seconds": 0.1})

    assert seen.texts == ["before", "during"]
    assert len(seen.gaps) == (fault == "flush")


def test_a_wrong_password_or_a_key_of_another_type_is_refused(client, redis_url, read_source):
    client.set("posts", "not a stream")

    with pytest.raises(UsageError, match="Check the password") as raised:
        read_source("redis", url=redis_url.replace("//", "//ann:hunter2@"))
    assert "hunter2" not in str(raised.value)
    with pytest.raises(UsageError, match="cannot read the stream posts"):
        read_source("redis", url=redis_url)
