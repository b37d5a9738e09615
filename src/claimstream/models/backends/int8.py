"""Layers that export in fewer bits. int8's scales are fixed when a model is converted.

ONNX Runtime's own int8 takes one scale from each batch, so a text's output would depend on its batch mates.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

# An input is an outlier if its peak is so many times the median input's.
_OUTLIER = 5
# Room for values beyond those that were seen. Any that are larger still are clipped.
_HEADROOM = 1.1
_STEPS = 255


@contextmanager
def recording_ranges(network: nn.Module) -> Iterator[dict[nn.Linear, Tensor]]:
    """Run the network inside this block. It gives the least and the most of each linear layer's inputs.

    Heads are left out. They cost next to nothing, so they stay in fp32.
    """
    ranges: dict[nn.Linear, Tensor] = {}

    def record(layer: nn.Linear, inputs: tuple[Tensor]) -> None:
        if inputs[0].dim() > 2 and layer.out_features > 1:
            rows = inputs[0].flatten(end_dim=-2)
            ranges[layer] = torch.stack(torch.cat([rows, ranges.get(layer, rows[:0])]).aminmax(dim=0))

    hooks = [one.register_forward_pre_hook(record) for one in network.modules() if isinstance(one, nn.Linear)]
    yield ranges
    for hook in hooks:
        hook.remove()


@contextmanager
def in_int8(ranges: Mapping[nn.Linear, Tensor], most_weight: int) -> Iterator[None]:
    """Inside this block, the layers in `ranges` export as int8. They can be exported, but not run."""
    for layer, seen in ranges.items():
        _export_as(layer, _int8_layer(layer, seen, most_weight))
    yield
    for layer in ranges:
        del layer.forward, layer.exported


def halve_tables(network: nn.Module) -> None:
    """In fp32, a large vocabulary's table takes more memory than all the layers."""
    for table in list(network.modules()):
        if type(table) is nn.Embedding:
            half = nn.Embedding.from_pretrained(table.weight.half())
            half.register_forward_hook(lambda _, __, vectors: vectors.float())
            _export_as(table, half)


def _export_as(layer: nn.Module, other: nn.Module) -> None:
    """The layer stays in its place, as some models read its weights without calling it."""
    layer.exported, layer.forward = other, other.__call__


def _int8_layer(stock: nn.Linear, seen: Tensor, most_weight: int) -> nn.Module:
    """A few inputs are up to a hundred times the others, which one scale would then round to zero.

    Setting those apart costs a pass over the outputs, and shrinking them one over the inputs.
    """
    peaks = seen.abs().amax(0).clamp(min=1e-6)
    excess = (peaks / peaks.median()).clamp(min=1)
    weights, product = stock.weight.detach().T, partial(_Product, stock.bias, most_weight)
    if excess.max() <= _OUTLIER:
        return product(weights, seen)
    if stock.out_features < stock.in_features:
        is_apart = excess > _OUTLIER
        return _SetApart(is_apart, weights, product(weights * ~is_apart[:, None], seen * ~is_apart))
    return _Shrunk(excess.rsqrt(), product(weights * excess.sqrt()[:, None], seen * excess.rsqrt()))


class _SetApart(nn.Module):
    """The outliers are multiplied in fp32. The int8 product has no weights for them."""

    def __init__(self, is_apart: Tensor, weights: Tensor, product: nn.Module) -> None:
        super().__init__()
        self.apart, self.weights = nn.Buffer(is_apart.argwhere()[:, 0]), nn.Buffer(weights[is_apart])
        self.product = product

    def forward(self, rows: Tensor) -> Any:
        return self.product(rows) + rows.index_select(-1, self.apart) @ self.weights


class _Shrunk(nn.Module):
    """The large inputs shrink, and their weights have grown by as much (Xiao and others, 2023)."""

    def __init__(self, factors: Tensor, product: nn.Module) -> None:
        super().__init__()
        self.factors, self.product = nn.Buffer(factors), product

    def forward(self, rows: Tensor) -> Any:
        return self.product(rows * self.factors)


class _Product(nn.Module):
    def __init__(self, bias: Tensor | None, most_weight: int, weights: Tensor, seen: Tensor) -> None:
        super().__init__()
        least, most = _HEADROOM * seen.min().clamp(max=0), _HEADROOM * seen.max().clamp(min=1e-6)
        self.step = nn.Buffer((most - least) / _STEPS)
        self.zero = nn.Buffer((-least / self.step).round().to(torch.uint8))
        self.scales = nn.Buffer(weights.abs().amax(0).clamp(min=1e-12) / most_weight)
        self.weights = nn.Buffer((weights / self.scales).round().to(torch.int8).contiguous())
        self.bias = nn.Buffer(torch.zeros_like(self.scales) if bias is None else bias.detach())

    def forward(self, rows: Tensor) -> Any:
        constants = self.step, self.zero, self.weights, self.scales, self.bias
        return _Nodes.apply(rows, *constants)  # type: ignore[no-untyped-call]


class _Nodes(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, rows: Tensor, *constants: Tensor) -> Tensor:
        """The exporter needs only the shape."""
        return rows.new_zeros(*rows.shape[:-1], *constants[-1].shape)

    @staticmethod
    def symbolic(graph: Any, rows: Any, step: Any, zero: Any, weights: Any, scales: Any, bias: Any) -> Any:
        whole_rows = graph.op("QuantizeLinear", rows, step, zero)
        no_offset = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        product = graph.op(
            "com.microsoft::MatMulIntegerToFloat", whole_rows, weights, step, scales, zero, no_offset, bias
        )
        sizes = [*rows.type().varyingSizes()[:-1], *bias.type().sizes()]
        return product.setType(rows.type().with_sizes(sizes))
