import bz2
import gzip
import io
import lzma
import os
import tracemalloc
from datetime import UTC, datetime, time
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from claimstream.errors import InputError
from claimstream.formats.posts import read_posts
from claimstream.settings.input import InputSettings
from tests.formats.saved import read, workbook

TEXTS = [f"Post number {number * 7919}" for number in range(300)]
CSV = "\n".join(["text", *TEXTS]).encode()


def long_window(data):
    parameters = zstandard.ZstdCompressionParameters(window_log=31, enable_ldm=True)
    stream = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    return stream.compress(data) + stream.flush()


def two_frames(data):
    return zstandard.compress(data[:1000]) + zstandard.compress(data[1000:])


PACKERS = [gzip.compress, bz2.compress, lzma.compress, zstandard.compress, long_window, two_frames]


@pytest.mark.parametrize("pack", PACKERS)
def test_compression_is_known_by_content(tmp_path, pack):
    assert read(tmp_path / "posts.csv", pack(CSV)).texts == TEXTS


@pytest.mark.parametrize("pack", PACKERS)
def test_a_download_that_was_cut_short_is_an_error(tmp_path, pack):
    with pytest.raises(InputError, match="damaged or cut short"):
        read(tmp_path / "posts.csv.gz", pack(CSV)[:-20])


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.txt", b"One\r\n", b"\r\nTwo"),
        ("a.csv", b'text\nOne\n"', b'"\nTwo'),
        ("a.jsonl", b'{"text":"One"}\n{"text":"', b'"}\n{"text":"Two"}'),
        ("a.json", b'[{"text":"One"},{"text":"', b'"},{"text":"Two"}]'),
    ],
)
def test_an_endless_line_is_never_held_in_memory(tmp_path, name, before, after):
    packed = gzip.compress(before + b"x" * 20_000_000 + after, 1)
    tracemalloc.start()
    reading = read(tmp_path / f"{name}.gz", packed, max_record_bytes=100_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert reading.texts == ["One", "Two"]
    assert ["100,000 bytes" in reason for _, reason in reading.rejects] == [True]
    assert peak < 5_000_000


@pytest.mark.parametrize("length", range(8, 15))
def test_lines_keep_their_numbers_around_the_limit(tmp_path, length):
    reading = read(tmp_path / "a.txt", f"{'x' * length}\r\n{'y' * 30}\r\nok\r\n", max_record_bytes=10)
    assert [line for line, _ in reading.rejects] == ([2] if length <= 10 else [1, 2])
    assert reading.texts[-1] == "ok"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.jsonl", b"\xef\xbb\xbf \n\n", "is empty"),
        ("a.txt.gz", gzip.compress(b""), "is empty"),
        ("a.csv", b"id,text\n", "holds no posts"),
        ("a.json", b"[]", "holds no posts"),
        ("a.txt", "Hello\n".encode("utf-16-le"), "CLAIMSTREAM_ENCODING"),
        ("a.png", b"\x89PNG\r\n", "not utf-8 text"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1", "Save it as xlsx or CSV"),
        ("messages.html", b"<!DOCTYPE html>\n<p>Hello", "is a web page"),
        ("a.xml", b"<?xml version='1.0'?><posts/>", "not an RSS or Atom feed"),
        ("a.xlsx", b"PK\x03\x04 and no more", "not a readable xlsx"),
        ("a.parquet", b"PAR1\x15 and no more", "not a readable Parquet"),
    ],
)
def test_an_unusable_file_says_why(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, content)


def test_another_encoding_is_named_and_never_guessed(tmp_path):
    content = "text\nPlain\nCafé\n"
    reading = read(tmp_path / "a.csv", content.encode("cp1252"))
    assert reading.texts == ["Plain"]
    assert [line for line, reason in reading.rejects if "CLAIMSTREAM_ENCODING" in reason] == [3]
    for encoding in ("cp1252", "utf-16"):
        assert read(tmp_path / "a.csv", content.encode(encoding), encoding=encoding).texts == [
            "Plain",
            "Café",
        ]


def test_plain_text_is_a_post_a_line(tmp_path):
    lines = ["Comment, like and share", '"Quoted', "{braces} a\0b\u2028c"]
    assert read(tmp_path / "a.txt", "\r\n\r\n".join(lines)).texts == [*lines[:2], "{braces} a\ufffdb\u2028c"]


@pytest.mark.parametrize("sent", [b"Hello\n", b'{"text": "Hello"}\n', b"id,text\n1,Hello\n"])
def test_a_pipe_gives_each_post_without_waiting_for_the_next(sent):
    reading_end, writing_end = os.pipe()
    with os.fdopen(reading_end, "rb"), os.fdopen(writing_end, "wb", buffering=0) as pipe:
        pipe.write(sent)
        assert next(read_posts(Path(f"/dev/fd/{reading_end}"), InputSettings())).post.text == "Hello"


def test_a_workbook_gives_the_posts_of_every_sheet_that_has_some(tmp_path):
    day = datetime(2024, 2, 1)  # noqa: DTZ001 (a spreadsheet has no zones)
    content = workbook(
        about=[["Collected by", "Ana"]],
        february=[["Posts"], [], [None, "ID", "Text", "Date", "Time"], [None, 7, "One", day, time(9, 30)]],
        march=[["message", "id"], ["Two_x000D_\nlines", 8.0], [2024, 9], ["#NAME?", 10]],
    )
    reading = read(tmp_path / "a.xlsx", content)
    assert [(post.id, post.text) for post in reading.posts] == [
        ("7", "One"),
        ("8", "Two\r\nlines"),
        ("9", "2024"),
    ]
    assert reading.posts[0].created_at == datetime(2024, 2, 1, 9, 30, tzinfo=UTC)
    assert "formula" in reading.rejects[0][1]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="CLAIMSTREAM_MAX_WORKBOOK_BYTES"):
        read(tmp_path / "a.xlsx", workbook(posts=[["text"], ["One"]]), max_workbook_bytes=1000)


def test_parquet_keeps_long_ids_and_reads_nanoseconds(tmp_path):
    times = pyarrow.array([1706779800_000000123, None], pyarrow.timestamp("ns"))
    table = pyarrow.table({"id": [1790000000000000001, None], "Text": ["One", "Two"], "date": times})
    pyarrow.parquet.write_table(table, file := io.BytesIO())
    one, two = read(tmp_path / "a.parquet", file.getvalue()).posts
    assert (one.id, one.created_at) == ("1790000000000000001", datetime(2024, 2, 1, 9, 30, tzinfo=UTC))
    assert (two.text, two.created_at) == ("Two", None)


PIECES = [*'{}[]",:;\t\n\r\\\0 1', '"text"', "text", "id", "date", "1/2/24", '"data"', "null", "event: a"]


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl", "a.txt"])
@given(pieces=st.lists(st.sampled_from(PIECES), min_size=4, max_size=40))
def test_any_text_gives_events_or_an_input_error(tmp_path_factory, name, pieces):
    try:
        reading = read(tmp_path_factory.getbasetemp() / name, "".join(pieces), max_record_bytes=60)
    except InputError as error:
        assert name in str(error)  # noqa: PT017 (either outcome is right)
    else:
        assert all(text.strip() for text in reading.texts)
