"""Choosing a device, with a stand-in for torch on GPUs that a test machine does not have."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from claimstream.errors import UsageError
from claimstream.models import runtime
from claimstream.models.runtime import choose_runtime
from claimstream.settings import Settings


@pytest.fixture
def gpus(monkeypatch):
    """`gpus(True, False)` gives the machine one that works and one that does not."""

    def install(*working):
        def ones(shape, device):
            if not working[int(device.partition(":")[2])]:
                raise RuntimeError("CUDA error: no kernel image is available\nCompile with more flags.")
            return np.ones(shape)

        monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(ones=ones))
        monkeypatch.setattr(runtime, "_count_gpus", lambda: len(working))

    runtime._first_that_works.cache_clear()
    yield install
    runtime._first_that_works.cache_clear()


@pytest.mark.parametrize(("working", "device"), [([], "cpu"), ([True], "cuda:0"), ([False, True], "cuda:1")])
def test_auto_takes_the_first_gpu_that_works(gpus, working, device):
    gpus(*working)

    assert choose_runtime(Settings()).device == device


def test_auto_falls_back_to_the_cpu_and_says_why_once(gpus, caplog):
    gpus(False)

    chosen = [choose_runtime(Settings()) for _ in range(2)]

    assert {(each.device, each.converted) for each in chosen} == {("cpu", True)}
    assert caplog.text.count("cuda:0 (CUDA error: no kernel image is available)") == 1


def test_a_gpu_that_was_asked_for_and_does_not_work_is_an_error(gpus):
    gpus(False)

    with pytest.raises(UsageError, match=r"no kernel image.*NVIDIA driver"):
        choose_runtime(Settings(device="cuda"))


def test_on_macos_torch_joins_faiss_in_a_process_only_if_the_user_allows_it(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.delenv("KMP_DUPLICATE_LIB_OK", raising=False)
    in_torch = Settings(device="cpu", backend="torch")

    assert choose_runtime(Settings(device="cpu")).converted
    with pytest.raises(UsageError, match="OpenMP"):
        choose_runtime(in_torch)
    monkeypatch.setenv("KMP_DUPLICATE_LIB_OK", "TRUE")
    assert not choose_runtime(in_torch).converted
