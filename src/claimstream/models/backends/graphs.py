"""Write an ONNX graph node by node, with products whose rows do not depend on each other."""

from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from claimstream.models.backends.protocols import Floats

_FUSED_DOMAIN = "com.microsoft"
_FUSED = ("FastGelu", "Gelu", "MatMulIntegerToFloat", "MultiHeadAttention")
_ZERO_POINT = np.uint8(128)
_MOST = 127
# Without VNNI, x86 adds pairs of products in 16 bits, which eight-bit weights would overflow.
_MOST_WEIGHT = 63


class Graph:
    """A value is known by its name. Where a node is given anything else, that becomes a constant."""

    def __init__(self) -> None:
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED_DOMAIN, 1)]
        self._model = helper.make_model(onnx.GraphProto(name="graph"), opset_imports=opsets, ir_version=8)
        self._graph = self._model.graph
        self._names = map(str, count())

    def input(self, name: str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        return self.node_with_outputs(1, operator, *inputs, **attributes)[0]

    def node_with_outputs(self, outputs: int, operator: str, *inputs: Any, **attributes: Any) -> list[str]:
        given = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        names = [next(self._names) for _ in range(outputs)]
        domain = _FUSED_DOMAIN if operator in _FUSED else ""
        self._graph.node.append(helper.make_node(operator, given, names, domain=domain, **attributes))
        return names

    def save(self, file: Path, outputs: Iterable[str]) -> None:
        """The weights go in a file of their own, as a graph's file cannot exceed 2 GB."""
        self._graph.output.extend(map(helper.make_empty_tensor_value_info, outputs))
        weights = file.with_suffix(".bin")
        weights.write_bytes(b"")  # onnx would add to an old file, and keep a new one from other users
        onnx.save(self._model, file, save_as_external_data=True, location=weights.name)

    def _constant(self, value: Any) -> str:
        name = next(self._names)
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name


# Multiplies rows by a layer's weights, which have a row for each output.
Product = Callable[[Graph, str, Floats], str]


def float_product(graph: Graph, rows: str, weights: Floats) -> str:
    return graph.node("MatMul", rows, weights.T)


def int8_product(graph: Graph, rows: str, weights: Floats) -> str:
    """Each row has a scale of its own. ONNX Runtime's dynamic int8 would give them all the same."""
    scales = np.abs(weights).max(1).clip(min=1e-12) / _MOST_WEIGHT
    whole_weights = np.rint(weights.T / scales).astype(np.int8)
    largest, unit = graph.node("ReduceMax", graph.node("Abs", rows), axes=[-1]), np.float32(1 / _MOST)
    whole_rows = graph.node("QuantizeLinear", graph.node("Div", rows, largest), unit, _ZERO_POINT)
    product = graph.node("MatMulIntegerToFloat", whole_rows, whole_weights, unit, scales, _ZERO_POINT)
    return graph.node("Mul", product, largest)
