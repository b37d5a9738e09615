"""How near each model comes to a core's peak: its multiply-adds a second, against one large product's.

Only products with weights count as work. Attention and activations take time too, so 100% is out of reach.
"""

import time
import timeit
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from unittest.mock import patch

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from claimstream.models import running
from claimstream.models.backends.protocols import Written
from claimstream.models.weights import Weights
from claimstream.schemas.manifest import Stage

_SIDE = 1024


@dataclass
class Tally:
    """By stage. A thread's seconds are counted, so the shares are of one core."""

    multiply_adds: Counter[str] = field(default_factory=Counter)
    seconds: Counter[str] = field(default_factory=Counter)
    lock: Lock = field(default_factory=Lock)

    def add(self, stage: str, multiply_adds: int, started: float) -> None:
        spent = time.perf_counter() - started
        with self.lock:
            self.multiply_adds[stage] += multiply_adds
            self.seconds[stage] += spent

    def shares_of(self, peak: float) -> str:
        return ", ".join(
            f"{stage} {self.multiply_adds[stage] / seconds / peak:.0%}"
            for stage, seconds in self.seconds.most_common()
        )


class _Metered:
    def __init__(self, backend: Any, weights: Weights, tally: Tally) -> None:
        self.tokenizer = backend.tokenizer
        self._backend, self._tally = backend, tally
        self._stage, self._config = weights.manifest.stage, weights.config
        self._layers = weights.manifest.layers

    def run(self, tokens: Any) -> Any:
        if self._stage is Stage.SKIMMING:  # it runs none of its base's layers
            return self._backend.run(tokens)
        width, inner = self._config["hidden_size"], self._config["intermediate_size"]
        a_token = (self._layers or self._config["num_hidden_layers"]) * width * (4 * width + 2 * inner)
        started, outputs = time.perf_counter(), self._backend.run(tokens)
        self._tally.add(self._stage, a_token * int(tokens["attention_mask"].sum()), started)
        return outputs

    def write(self, encodings: Sequence[Any], max_tokens: int, floors: Sequence[float]) -> list[Written]:
        t5 = self._config
        projection, feed = t5["d_model"] * t5["d_kv"] * t5["num_heads"], 3 * t5["d_model"] * t5["d_ff"]
        read = t5["num_layers"] * (4 * projection + feed) + t5["num_decoder_layers"] * 2 * projection
        written = t5["num_decoder_layers"] * (6 * projection + feed) + t5["d_model"] * t5["vocab_size"]
        started, rows = time.perf_counter(), self._backend.write(encodings, max_tokens, floors)
        work = read * sum(map(len, encodings)) + written * sum(len(row.tokens) for row in rows)
        self._tally.add(self._stage, work, started)
        return rows


@contextmanager
def metering() -> Iterator[Tally]:
    """Counts the work of every model that is loaded inside the block."""
    tally, load = Tally(), running._load_backend
    with patch.object(running, "_load_backend", lambda w, runtime: _Metered(load(w, runtime), w, tally)):
        yield tally


def core_peak() -> float:
    """Multiply-adds a second in an int8 matrix product, at its best."""
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, [_SIDE, _SIDE])],
        [helper.make_tensor_value_info("c", TensorProto.INT32, [_SIDE, _SIDE])],
        [numpy_helper.from_array(np.ones((_SIDE, _SIDE), np.int8), "b")],
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    rows = {"a": np.ones((_SIDE, _SIDE), np.uint8)}
    return _SIDE**3 / min(timeit.repeat(lambda: session.run(None, rows), number=1, repeat=100))
