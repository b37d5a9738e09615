import signal
import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import pytest

from claimstream.models import overlap
from claimstream.models.backends.cache import convert_once
from claimstream.models.batching import Batcher
from claimstream.models.overlap import SharedCores, in_slices, working_clock
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings

ITEMS = list(range(100))
TWO_SLICES = ITEMS[:16]
PATIENCE = 60


def run(model, items):
    return Batcher(1, 2).run(model, items, [1] * len(items))


def test_each_item_is_worked_on_once_and_the_outputs_keep_their_order():
    slices = in_slices(lambda some: run(lambda batch: [-item for item in batch], some), ITEMS, threads=2)
    assert len(slices) > 2
    assert [output for some in slices for output in some] == [-item for item in ITEMS]


@pytest.mark.parametrize(("items", "threads"), [(ITEMS, 1), (ITEMS[:3], 2), ([], 2)])
def test_one_thread_or_a_few_items_are_left_whole_in_the_calling_thread(items, threads):
    done = in_slices(lambda some: (some, threading.current_thread()), items, threads)
    assert done == [(items, threading.current_thread())]


def test_python_runs_beside_another_slices_model():
    meeting = threading.Barrier(2, timeout=PATIENCE)

    def work(some):
        return run(lambda _: [meeting.wait()], [0])[0] if some[0] == 0 else meeting.wait()

    assert sorted(in_slices(work, TWO_SLICES, threads=2)) == [0, 1]


def test_all_the_slices_models_keep_to_the_number_of_threads():
    slices = in_slices(lambda some: run(lambda _: [threading.current_thread()], some), ITEMS, threads=2)
    assert len({thread for some in slices for thread in some}) <= 2


def test_an_error_stops_the_other_slice_and_is_raised_once_that_has_ended():
    is_running, ended = threading.Event(), []

    def work(some):
        if some[0]:
            is_running.wait(PATIENCE)
            raise ValueError("poison")
        try:
            while True:
                run(lambda batch: is_running.set() or batch, some)
        except (CancelledError, RuntimeError):  # in the middle of a model's inputs, or before the next model
            ended.append(some)

    with pytest.raises(ValueError, match="poison"):
        in_slices(work, TWO_SLICES, threads=2)
    assert ended == [TWO_SLICES[:8]]


def test_an_error_stops_the_conversion_that_another_slice_waits_for(tmp_path, monkeypatch):
    is_converting, children, popen = threading.Event(), [], subprocess.Popen

    def start_endless_child(_, **options):
        children.append(popen([sys.executable, "-c", f"import time; time.sleep({PATIENCE})"], **options))
        is_converting.set()
        return children[0]

    def work(some):
        if some[0]:
            is_converting.wait(PATIENCE)
            raise ValueError("poison")
        convert_once(find_weights(Stage.DETECTION, Settings().models.detection_model), tmp_path)

    monkeypatch.setattr(subprocess, "Popen", start_endless_child)
    with pytest.raises(ValueError, match="poison"):
        in_slices(work, TWO_SLICES, threads=2)
    assert children[0].returncode == -signal.SIGKILL


def test_slices_share_the_time_in_which_both_work_and_a_wait_for_a_core_is_not_counted(monkeypatch):
    cores = SharedCores(1)
    cores.clock(joining=2)
    monkeypatch.setattr(overlap._thread, "cores", cores)
    monkeypatch.setattr(overlap._thread, "queued_seconds", 0.0)
    # The clock is read at the start, on asking for a core, on getting it, and at the end.
    monkeypatch.setattr(overlap, "perf_counter", iter([0, 2, 9, 13]).__next__)

    start = working_clock()
    cores.map(lambda _: None, range(1))

    assert working_clock() - start == pytest.approx((2 + 4) / 2)


def test_ctrl_c_stops_every_slice_and_starts_no_more(monkeypatch):
    meeting, started = threading.Barrier(3, timeout=PATIENCE), []

    def interrupt_the_wait(_):
        meeting.wait()
        raise KeyboardInterrupt

    def work(some):
        started.append(some)
        meeting.wait()
        while True:
            run(lambda batch: batch, some)

    monkeypatch.setattr(overlap, "as_completed", interrupt_the_wait)
    with pytest.raises(KeyboardInterrupt):
        in_slices(work, ITEMS, threads=2)
    assert len(started) == 2
