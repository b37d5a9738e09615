import json

import pytest

from claimstream.producer.sources import open_source
from claimstream.producer.sources.source import Options, Pause
from claimstream.settings import Settings


def write(path, seconds):
    rows = ({"id": n, "text": f"post {n}", "created_at": s and 1780000000 + s} for n, s in enumerate(seconds))
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.mark.parametrize(
    ("seconds", "rate", "timetable"),
    [
        ([1, 2, 4], None, [0, 1, 3]),
        ([4, 2, 1], None, [0, 2, 3]),
        ([1, 4, 2, 5], None, [0, 3, 3, 4]),
        ([1, 9999], None, [0, 5]),
        ([None, None], None, [0, 0.1]),
        ([1, 2, 4], 4, [0, 0.25, 0.5]),
    ],
)
def test_posts_keep_the_files_pace_or_the_given_rate(tmp_path, monkeypatch, seconds, rate, timetable):
    source = open_source(
        "replay", Options("r", file=write(tmp_path / "p.jsonl", seconds), rate=rate), Settings()
    )
    monkeypatch.setattr("time.monotonic", lambda: 0)

    assert [step.seconds for step in source.read(None) if isinstance(step, Pause)] == timetable


def test_a_restart_goes_on_after_the_last_post_and_each_lap_has_new_ids(tmp_path, read_source):
    options = {"url": str(write(tmp_path / "p.jsonl", [1, 2, 3])), "rate": 1000, "loop": True}
    first = read_source("replay", "post 1", **options)

    second = read_source("replay", lambda seen: len(seen.posts) == 5, first.cursor, **options)

    assert [post.id for post in first.posts + second.posts] == ["0", "1", "2", "0-2", "1-2", "2-2", "0-3"]


def test_fields_can_be_named(tmp_path, read_source):
    (tmp_path / "p.csv").write_text("ref,said\n7,The dam broke\n")

    [post] = read_source("replay", file=tmp_path / "p.csv", text_field="said", id_field="ref").posts

    assert (post.id, post.text) == ("7", "The dam broke")
