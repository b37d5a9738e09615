"""Attention rewritten for a CPU: the same outputs, from a smaller graph that also trains faster."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder


def use_lean_attention(network: nn.Module, max_tokens: int, for_training: bool = False) -> None:
    for module in list(network.modules()):
        if isinstance(module, PreTrainedModel):
            # Fused attention exports with guards against NaN, and its backward pass is slow on a CPU.
            module.set_attn_implementation("eager")
        encoder: Any = getattr(module, "encoder", None)
        if isinstance(encoder, DebertaV2Encoder) and _is_deberta_v3(encoder):
            module.encoder = _LeanDebertaEncoder(encoder, max_tokens, for_training)


def _is_deberta_v3(encoder: Any) -> bool:
    attention = encoder.layer[0].attention.self
    return encoder.conv is None and attention.share_att_key and set(attention.pos_att_type) == {"c2p", "p2c"}


class _LeanDebertaEncoder(nn.Module):
    """DeBERTa's disentangled attention.

    The stock code projects all 512 positions in every call, copies them for each row of the batch, and
    gathers from the products. Here they are cut to the distances that occur, and realigned by a reshape.
    """

    @torch.no_grad()
    def __init__(self, encoder: Any, max_tokens: int, for_training: bool) -> None:
        super().__init__()
        self.layer = encoder.layer
        stock = self.layer[0].attention.self
        self.heads, self.size = stock.num_attention_heads, stock.attention_head_size
        self.scale = (3 * self.size) ** -0.5
        self.middle = max_tokens - 1
        # The stock code's row for each distance from query to key, from the most negative up.
        buckets = encoder.get_rel_pos(torch.zeros(1, max_tokens, 1))[0]
        rows = torch.cat([buckets[0].flip(0), buckets[1:, 0]]) + stock.pos_ebd_size
        self.positions = encoder.get_rel_embedding()[rows.clamp(0, 2 * stock.pos_ebd_size - 1)]
        # Unless the projections are still learning, they are made once.
        self.tables = [] if for_training else [self._project(layer, self.positions) for layer in self.layer]

    def forward(self, hidden: Tensor, attention_mask: Tensor, **_: object) -> Any:
        bias = (attention_mask[:, None, None, :].float() - 1) * 1e4
        distances = slice(self.middle - hidden.size(1) + 1, self.middle + hidden.size(1))
        for number, layer in enumerate(self.layer):
            if self.tables:
                tables = [table[..., distances] for table in self.tables[number]]
            else:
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
