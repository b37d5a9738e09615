"""Keep a large model's few huge activations out of int8.

int8 gives all of a layer's input one scale. In a large DeBERTa, a few neurons of each feed-forward layer
are hundreds of times the others, which would then all round to zero, and half its answers would change.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from torch import Tensor, nn

# Names the graph's nodes that must stay in fp32, and those that stand beside them.
OUTLIERS, REST = "outliers/narrow", "rest/narrow"
_NEURONS = 192


@contextmanager
def recording_peaks(network: nn.Module) -> Iterator[dict[nn.Module, Tensor]]:
    """Run the network inside this block. It gives the largest value of each linear layer's inputs."""
    peaks: dict[nn.Module, Tensor] = {}

    def record(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        found = inputs[0].abs().flatten(end_dim=-2).amax(0)
        peaks[layer] = found.maximum(peaks.get(layer, found))

    hooks = [one.register_forward_pre_hook(record) for one in network.modules() if isinstance(one, nn.Linear)]
    yield peaks
    for hook in hooks:
        hook.remove()


def feed_forward(layer: Any, peaks: Mapping[nn.Module, Tensor]) -> nn.Module:
    """A stock layer's feed-forward part. If its peaks are known, the highest neurons are set apart."""
    found = peaks.get(layer.output.dense)
    return _Neurons(layer, slice(None)) if found is None else _Split(layer, found)


class _Neurons(nn.Module):
    def __init__(self, layer: Any, chosen: Tensor | slice, with_bias: bool = True) -> None:
        super().__init__()
        wide, narrow = layer.intermediate.dense, layer.output.dense
        self.wide = _linear(wide.weight[chosen], wide.bias[chosen])
        self.activation = layer.intermediate.intermediate_act_fn
        self.narrow = _linear(narrow.weight[:, chosen], narrow.bias if with_bias else None)

    def forward(self, hidden: Tensor) -> Tensor:
        outputs: Tensor = self.narrow(self.activation(self.wide(hidden)))
        return outputs


class _Split(nn.Module):
    def __init__(self, layer: Any, peaks: Tensor) -> None:
        super().__init__()
        order = peaks.argsort(descending=True)
        self.outliers = _Neurons(layer, order[:_NEURONS], with_bias=False)
        self.rest = _Neurons(layer, order[_NEURONS:])

    def forward(self, hidden: Tensor) -> Tensor:
        outputs: Tensor = self.rest(hidden) + self.outliers(hidden)
        return outputs


def _linear(weight: Tensor, bias: Tensor | None) -> nn.Linear:
    layer = nn.Linear(weight.size(1), weight.size(0), bias is not None, device="meta")
    layer.load_state_dict({"weight": weight} | ({} if bias is None else {"bias": bias}), assign=True)
    return layer
