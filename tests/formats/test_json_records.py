import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.errors import InputError
from claimstream.formats import json_cursor
from claimstream.formats.post_fields import Overrides
from tests.formats.saved import read

ROWS = [{"id": 1790000000000000001, "text": 'One "{[" é'}, {"id": "b2", "text": "Two\\"}]
LINES = [json.dumps(row) for row in ROWS]
SAVINGS = {
    "lines": "\n".join(LINES),
    "lines with gaps": "\ufeff\r\n" + "\r\n\r\n".join(LINES),
    "lines with commas": ",\n".join(LINES) + ",\n",
    "array": json.dumps(ROWS),
    "pretty array": json.dumps(ROWS, indent=2),
    "array with a spare comma": f"[\n{LINES[0]},\n{LINES[1]},\n]",
    "comment first": "// saved by hand\n" + json.dumps(ROWS, indent=2),
    "pretty objects in a row": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "an array a line": "\n".join(f"[{line}]" for line in LINES),
    "wrapper": json.dumps({"meta": {"tags": ["a"]}, "found": ROWS, "errors": [{"message": "Slow down"}]}),
    "pretty wrapper": json.dumps({"response": {"found": ROWS}}, indent=2),
    "wrapper with a message": json.dumps({"message": "OK", "data": ROWS}),
    "a page a line": "\n".join(json.dumps({"statuses": [row]}) for row in ROWS),
    "nested": "\n".join(json.dumps({"id": 5, "post": row}) for row in ROWS),
    "letter case": json.dumps([{"ID": row["id"], "Text": row["text"]} for row in ROWS]),
    "by id": json.dumps({row["id"]: {"text": row["text"]} for row in ROWS}),
    "lists": json.dumps({name: [row[name] for row in ROWS] for name in ROWS[0]}),
    "pandas": json.dumps({name: dict(enumerate(row[name] for row in ROWS)) for name in ROWS[0]}),
    "pandas split": json.dumps({"columns": ["id", "text"], "data": [list(row.values()) for row in ROWS]}),
}


@pytest.mark.parametrize("name", ["posts.json", "posts.jsonl"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same_posts(tmp_path, saving, name):
    reading = read(tmp_path / name, SAVINGS[saving])
    assert [(post.id, post.text) for post in reading.posts] == [(str(r["id"]), r["text"]) for r in ROWS]
    assert reading.rejects == []


@pytest.mark.parametrize("content", ['["One", "Two"]', '{"posts": ["One", "Two"]}', '"One"\n"Two"\n'])
def test_bare_strings_are_posts(tmp_path, content):
    assert read(tmp_path / "a.json", content).texts == ["One", "Two"]


def test_a_post_with_a_list_of_replies_is_one_post(tmp_path):
    post = {"id": 1, "text": "Mine", "items": [{"text": "A reply"}], "quoted": {"text": "Theirs"}}
    assert read(tmp_path / "a.json", json.dumps(post)).texts == ["Mine"]


@pytest.mark.parametrize("layout", ["{}\n{}\n{}\n", "[\n{},\n{},\n{}\n]", '{{"posts": [\n{},\n{},\n{}\n]}}'])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "broken",
    [
        '{"text": "cut',
        '{"text": "a",',
        '{"text":',
        '{"text": "a" "b"}',
        "{'text': 'a'}",
        "None",
        "17",
        '{"id": 3}',
    ],
)
def test_a_broken_record_costs_only_itself(tmp_path, layout, place, broken):
    records = ['{"text": "One"}', '{"text": "Two"}']
    records.insert(place, broken)
    is_lines = layout.startswith("{}")
    reading = read(tmp_path / ("a.jsonl" if is_lines else "a.json"), layout.format(*records))
    assert reading.texts == ["One", "Two"]
    assert [line for line, _ in reading.rejects] == [place + (1 if is_lines else 2)]


def test_a_document_that_is_cut_short_says_so(tmp_path):
    reading = read(tmp_path / "a.json", '[{"text": "One"}, {"text": "Two"},')
    assert reading.texts == ["One", "Two"]
    assert "cut short" in reading.rejects[0][1]


@pytest.mark.parametrize("layout", ["{}\n{}\n{}", "[{},{},{}]", '{{"data":[{},{},{}]}}'])
@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (json.dumps({"text": '\\"}' * 100_000}), "CLAIMSTREAM_MAX_RECORD_BYTES"),
        (json.dumps({"text": "é" * 30_000}, ensure_ascii=False), "CLAIMSTREAM_MAX_RECORD_BYTES"),
        ('{"text": "a", "b": ' + "[" * 101 + "]" * 101 + "}", "CLAIMSTREAM_MAX_RECORD_DEPTH"),
        ('{"text": "a", "b": ' + "[" * 20_000 + "]" * 20_000 + "}", "CLAIMSTREAM_MAX_RECORD_DEPTH"),
        ('{"text": "a", "b": ' + "9" * 5000 + "}", "too many digits"),
    ],
    ids=["long", "long in bytes", "deep", "very deep", "huge number"],
)
def test_a_record_past_a_limit_is_rejected_and_the_rest_goes_on(tmp_path, layout, record, reason):
    content = layout.format('{"text": "One"}', record, '{"text": "Two"}')
    reading = read(tmp_path / "a.json", content, max_record_bytes=50_000)
    assert reading.texts == ["One", "Two"]
    [(_, given_reason)] = reading.rejects
    assert reason in given_reason


@given(
    st.lists(st.text('a"\\{}[],:\né', min_size=1).filter(str.strip), min_size=1), st.sampled_from([None, 1])
)
def test_a_document_far_larger_than_a_record_is_streamed(tmp_path_factory, texts, indent):
    texts *= 30
    content = json.dumps({"a": {"count": 12345, "b": [{"text": text} for text in texts]}}, indent=indent)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_cursor, "_CHUNK", 7)
        reading = read(tmp_path_factory.getbasetemp() / "big.json", content, max_record_bytes=400)
    assert (reading.texts, reading.rejects) == (texts, [])


def test_a_nul_and_a_lone_surrogate_are_replaced(tmp_path):
    reading = read(tmp_path / "a.jsonl", '{"text": "a\\u0000b\\ud83d"}\n{"id": "\\udc80", "text": "c\0d"}\n')
    assert reading.texts == ["a\ufffdb\ufffd", "c\ufffdd"]


def test_a_file_with_no_text_field_names_the_fields_found(tmp_path):
    content = '{"key": 1, "doc": {"words": "Hello"}}\n' * 150
    with pytest.raises(InputError, match=r"no text field \(found: doc.words\)"):
        read(tmp_path / "a.jsonl", content)
    assert read(tmp_path / "a.jsonl", content, Overrides(text_field="doc.words")).texts == ["Hello"] * 150
