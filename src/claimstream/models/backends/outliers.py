"""Keep a large model's few huge activations out of int8.

int8 gives all of a layer's input one scale. In a large DeBERTa, a few inputs of each feed-forward output
layer are hundreds of times the others, which would then all round to zero, and half its answers would change.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

# Names the graph's nodes that must stay in fp32.
OUTLIERS = "outliers"
_CHANNELS = 192


class _Split(nn.Module):
    """The same linear layer, as one over its outlying inputs plus one over the rest."""

    def __init__(self, layer: nn.Linear, peaks: Tensor) -> None:
        super().__init__()
        self.channels = peaks.topk(_CHANNELS).indices.sort().values
        self.mask = torch.ones(layer.in_features).index_fill(0, self.channels, 0)
        self.rest = layer
        self.outliers = nn.Linear(_CHANNELS, layer.out_features, bias=False)
        self.outliers.weight.data = layer.weight.data[:, self.channels]

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.rest(inputs * self.mask) + self.outliers(
            inputs.index_select(-1, self.channels)
        )
        return outputs


@contextmanager
def outliers_split_afterwards(network: nn.Module) -> Iterator[None]:
    """Run the network once inside this block, to show where the outliers are."""
    peaks: dict[nn.Module, Tensor] = {}

    def record(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[layer] = inputs[0].abs().flatten(end_dim=-2).amax(0)

    narrowing = [
        (parent, name, layer)
        for parent in network.modules()
        for name, layer in parent.named_children()
        if isinstance(layer, nn.Linear) and layer.in_features == 4 * layer.out_features
    ]
    hooks = [layer.register_forward_pre_hook(record) for _, _, layer in narrowing]
    yield
    for hook, (parent, name, layer) in zip(hooks, narrowing, strict=True):
        hook.remove()
        setattr(parent, name, _Split(layer, peaks[layer].clone()))
