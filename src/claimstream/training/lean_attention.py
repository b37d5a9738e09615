"""Attention rewritten for a CPU: the same outputs, for less time in training."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput

from claimstream.models.backends.distances import is_deberta_v3, vectors_by_distance


def use_lean_attention(network: nn.Module, max_tokens: int) -> None:
    for module in list(network.modules()):
        if isinstance(module, PreTrainedModel):
            module.set_attn_implementation("eager")  # fused attention has a slow backward pass on a CPU
        encoder: Any = getattr(module, "encoder", None)
        if is_deberta_v3(encoder):
            module.encoder = _LeanDebertaEncoder(encoder, max_tokens)


class _LeanDebertaEncoder(nn.Module):
    """DeBERTa's disentangled attention.

    The stock code projects all 512 positions in every call, copies them for each row of the batch, and
    gathers from the products. Here they are cut to the distances that occur, and realigned by a reshape.
    """

    @torch.no_grad()
    def __init__(self, encoder: Any, max_tokens: int) -> None:
        super().__init__()
        self.layer = encoder.layer
        stock = self.layer[0].attention.self
        self.heads, self.size = stock.num_attention_heads, stock.attention_head_size
        self.scale = (3 * self.size) ** -0.5
        self.middle = max_tokens - 1
        self.positions = vectors_by_distance(encoder, max_tokens)

    def forward(self, hidden: Tensor, attention_mask: Tensor, **_: object) -> Any:
        bias = (attention_mask[:, None, None, :].float() - 1) * 1e4
        distances = slice(self.middle - hidden.size(1) + 1, self.middle + hidden.size(1))
        for layer in self.layer:
            tables = self._project(layer, self.positions[distances])
            hidden = layer.attention.output(self._attend(layer.attention.self, hidden, bias, *tables), hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return BaseModelOutput(last_hidden_state=hidden, hidden_states=(hidden,))

    def _project(self, layer: Any, positions: Tensor) -> list[Tensor]:
        stock = layer.attention.self
        keys, queries = stock.key_proj(positions.flip(0)), stock.query_proj(positions) * self.scale
        return [self._by_head(table[None]).mT.contiguous() for table in (keys, queries)]

    def _attend(self, stock: Any, hidden: Tensor, bias: Tensor, keys: Tensor, queries: Tensor) -> Tensor:
        query = self._by_head(stock.query_proj(hidden) * self.scale)
        key, value = self._by_head(stock.key_proj(hidden)), self._by_head(stock.value_proj(hidden))
        by_position = self._by_distance(query, keys) + self._by_distance(key, queries).transpose(-1, -2)
        scores = query @ key.transpose(-1, -2) + by_position + bias.to(query.dtype)
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(states.size(0), -1, self.heads, self.size).transpose(1, 2)

    def _by_distance(self, states: Tensor, table: Tensor) -> Tensor:
        """Cell (i, j) is row i of `states` times the table's column for j - i."""
        batch, length = states.size(0), states.size(2)
        products = (states @ table).flatten(2)
        # Read with rows one shorter than they were written, each row starts one column further left.
        shifted = products[..., length - 1 : length - 1 + length * (2 * length - 2)]
        return shifted.reshape(batch, self.heads, length, 2 * length - 2)[..., :length]
