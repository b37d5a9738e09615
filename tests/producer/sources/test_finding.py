import pytest

from claimstream.errors import UsageError
from claimstream.producer.sources import open_source
from claimstream.producer.sources.source import Options
from claimstream.settings import Settings

PLUGIN = """
from claimstream import Post
from claimstream.producer.sources.source import Delivery, Source
from claimstream.schemas.events import Arrival

class Pigeon(Source):
    def read(self, cursor):
        yield Delivery([Arrival(Post(id="1", text="coo", source=self.options.source))], cursor="1")
"""


def test_another_package_adds_a_source_by_entry_point(tmp_path, monkeypatch, read_source):
    (tmp_path / "pigeon_post.py").write_text(PLUGIN)
    (info := tmp_path / "pigeon_post-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pigeon-post\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[claimstream.sources]\npigeon = pigeon_post:Pigeon\n")
    monkeypatch.syspath_prepend(tmp_path)

    assert read_source("pigeon").texts == ["coo"]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("bluesky", {}, "Choose one of jetstream, mastodon, redis, replay, rss, stdin"),
        ("stdin", {"rate": 5}, "takes no --rate"),
        ("jetstream", {"url": "http://127.0.0.1:1"}, "wss://"),
        ("jetstream", {"url": "ws://127.0.0.1:port"}, "needs a host"),
        ("mastodon", {}, "Name the Mastodon server"),
        ("mastodon", {"url": "http://127.0.0.1:1", "stream": "hashtag:"}, "hashtag:TAG"),
        ("rss", {}, "Name the feed"),
        ("rss", {"url": "feed.xml"}, "https://"),
        ("redis", {}, "Name the Redis server"),
        ("redis", {"url": "redis://127.0.0.1:1?stream=a"}, "--stream"),
        ("replay", {}, "Name the file"),
        ("replay", {"url": "missing.jsonl"}, "missing.jsonl is not a file"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_connects(kind, options, message):
    with pytest.raises(UsageError, match=message):
        open_source(kind, Options(kind, **options), Settings())
