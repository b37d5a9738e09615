"""The cache of converted models, with a converter that writes a tiny real one in no time."""

import logging
import os
import shutil
import sys
import time

import numpy as np
import onnx
import pytest
from filelock import FileLock
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from claimstream.errors import ClaimstreamError
from claimstream.models.backends.cache import convert_once, optimize_once
from claimstream.models.backends.converted import GRAPH_FILE, TOKENIZER_FILE, OnnxBackend
from claimstream.models.backends.integrity import VERIFIED_FILE
from claimstream.models.weights import Weights
from claimstream.schemas.manifest import Manifest, Stage

GRAPH = '<ir_version: 8, opset_import: ["": 17]> same (int64[N] x) => (int64[N] y) { y = Identity(x) }'
COPYING = "import shutil, sys; print('Halfway there'); shutil.copytree(sys.argv[2], sys.argv[3])"


def convert_with(monkeypatch, program):
    monkeypatch.setattr("claimstream.models.backends.cache._CONVERTER", [sys.executable, "-c", program])


@pytest.fixture
def weights(tmp_path, monkeypatch):
    base = tmp_path / "base"
    base.mkdir()
    onnx.save(onnx.parser.parse_model(GRAPH), base / GRAPH_FILE)
    Tokenizer(WordLevel({"dam": 0}, "dam")).save(str(base / TOKENIZER_FILE))
    convert_with(monkeypatch, COPYING)
    return Weights(str(base), Manifest(stage=Stage.RERANKING, base="town/tiny"), base)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def test_a_conversion_names_its_model_passes_on_progress_and_happens_once(weights, cache, caplog):
    with caplog.at_level(logging.INFO, "claimstream"):
        assert convert_once(weights, cache) == convert_once(weights, cache)

    assert caplog.messages == [
        "Converting the reranking model (town/tiny) for this CPU, once. A large model takes minutes.",
        "Halfway there",
    ]


DAMAGE = {
    "cut": lambda folder: (folder / GRAPH_FILE).write_bytes((folder / GRAPH_FILE).read_bytes()[:20]),
    "missing": lambda folder: (folder / TOKENIZER_FILE).unlink(),
    "changed": lambda folder: Tokenizer(WordLevel({"dim": 0}, "dim")).save(str(folder / TOKENIZER_FILE)),
    "emptied": lambda folder: [path.write_bytes(b"") for path in folder.iterdir()],
    "a file": lambda folder: (shutil.rmtree(folder), folder.touch()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_model_is_converted_again(weights, cache, caplog, damage):
    DAMAGE[damage](convert_once(weights, cache))

    folder = convert_once(weights, cache)

    assert "damaged" in caplog.messages[-1]
    for name in (GRAPH_FILE, TOKENIZER_FILE):
        assert (folder / name).read_bytes() == (weights.base / name).read_bytes()


def test_what_a_killed_conversion_left_is_cleared_unless_one_is_running(weights, cache):
    convert_once(weights, cache)
    scratch = cache / ".converting-abc"
    (scratch / "model").mkdir(parents=True)

    with FileLock(cache / "verdicts-0123.lock"):
        convert_once(weights, cache)
        assert scratch.exists()
    convert_once(weights, cache)
    assert not scratch.exists()


@pytest.mark.parametrize(
    ("program", "cause"),
    [("raise OSError('disk full')", "disk full"), ("import os; os.kill(os.getpid(), 9)", "lack of memory")],
)
def test_a_failed_conversion_names_its_cause_and_leaves_nothing(weights, cache, monkeypatch, program, cause):
    convert_with(monkeypatch, program)

    with pytest.raises(ClaimstreamError, match=cause):
        convert_once(weights, cache)
    assert not any(path.is_dir() for path in cache.iterdir())


def test_sound_files_are_read_again_only_after_a_day(weights, cache, monkeypatch, caplog):
    folder = convert_once(weights, cache)
    os.utime(folder / VERIFIED_FILE, (time.time() + 5,) * 2)
    monkeypatch.setattr(
        "claimstream.models.backends.integrity._checksum", lambda _: -1
    )  # the disk has rotted

    convert_once(weights, cache)
    assert "damaged" not in caplog.text
    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    convert_once(weights, cache)
    assert "damaged" in caplog.text


def test_a_change_that_keeps_a_file_s_size_and_date_is_noticed(weights, cache, caplog):
    graph = convert_once(weights, cache) / GRAPH_FILE
    os.utime(graph.with_name(VERIFIED_FILE), (time.time() + 5,) * 2)
    before = graph.stat()
    while graph.stat().st_ctime_ns == before.st_ctime_ns:
        graph.write_bytes(bytes(before.st_size))
        os.utime(graph, ns=(before.st_atime_ns, before.st_mtime_ns))

    convert_once(weights, cache)

    assert "damaged" in caplog.messages[-1]


@pytest.mark.parametrize("damage", ["cut", "emptied", "a file"])
def test_a_damaged_optimized_graph_is_made_again(weights, cache, damage):
    folder = convert_once(weights, cache)
    DAMAGE[damage](optimize_once(folder))

    optimized = optimize_once(folder)

    assert optimized is not None
    assert OnnxBackend(folder, optimized).run({"x": np.arange(3)}).tolist() == [0, 1, 2]


def test_a_model_still_loads_where_its_optimized_graph_cannot_be_saved(weights, cache, caplog):
    folder = convert_once(weights, cache)
    folder.with_suffix(".lock").unlink(missing_ok=True)
    folder.with_suffix(".lock").mkdir()  # permissions would not stop root

    assert OnnxBackend(folder, optimize_once(folder)).run({"x": np.arange(3)}).tolist() == [0, 1, 2]
    assert "loads slowly" in caplog.text
