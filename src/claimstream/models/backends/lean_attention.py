"""Attention rewritten so that it exports to a small, fast graph. The outputs are the same."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder


def use_lean_attention(network: nn.Module, max_tokens: int) -> None:
    for module in list(network.modules()):
        if isinstance(module, PreTrainedModel):
            # Fused attention exports with guards against NaN, which cost a tenth of a small model's time.
            module.set_attn_implementation("eager")
        encoder: Any = getattr(module, "encoder", None)
        if isinstance(encoder, DebertaV2Encoder) and _is_deberta_v3(encoder):
            module.encoder = _LeanDebertaEncoder(encoder, max_tokens)


def _is_deberta_v3(encoder: Any) -> bool:
    attention = encoder.layer[0].attention.self
    return encoder.conv is None and attention.share_att_key and set(attention.pos_att_type) == {"c2p", "p2c"}


class _LeanDebertaEncoder(nn.Module):
    def __init__(self, encoder: Any, max_tokens: int) -> None:
        super().__init__()
        self.layers = encoder.layer
        # The stock code's bucket for each distance from query to key, from the most negative up.
        states = torch.zeros(1, max_tokens, 1)
        buckets = encoder.get_rel_pos(states)[0]
        span = self.layers[0].attention.self.pos_ebd_size
        rows = (torch.cat([buckets[0].flip(0), buckets[1:, 0]]) + span).clamp(0, 2 * span - 1)
        positions = encoder.get_rel_embedding()[rows]
        self.attentions = nn.ModuleList(
            _LeanAttention(layer.attention.self, positions) for layer in self.layers
        )

    def forward(self, hidden: Tensor, attention_mask: Tensor, **_: object) -> Any:
        bias = (attention_mask[:, None, None, :].float() - 1) * 1e4
        for layer, attention in zip(self.layers, self.attentions, strict=True):
            hidden = layer.attention.output(attention(hidden, bias), hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return BaseModelOutput(last_hidden_state=hidden, hidden_states=(hidden,))


class _LeanAttention(nn.Module):
    """DeBERTa's disentangled attention.

    The stock code projects all 512 positions in every call, copies them for each row of the batch, and gathers
    from the products. Here they are projected once, cut to the distances that occur, and realigned by a reshape.
    """

    def __init__(self, stock: Any, positions: Tensor) -> None:
        super().__init__()
        self.query, self.key, self.value = stock.query_proj, stock.key_proj, stock.value_proj
        self.heads, self.size = stock.num_attention_heads, stock.attention_head_size
        self.scale = (3 * self.size) ** -0.5
        self.middle = len(positions) // 2
        with torch.no_grad():
            self.position_keys = self._by_head(self.key(positions.flip(0))[None]).mT.contiguous()
            self.position_queries = self._by_head(self.query(positions)[None]).mT.contiguous() * self.scale

    def forward(self, hidden: Tensor, bias: Tensor) -> Tensor:
        query = self._by_head(self.query(hidden) * self.scale)
        key, value = self._by_head(self.key(hidden)), self._by_head(self.value(hidden))
        to_positions = self._by_distance(query, self.position_keys)
        from_positions = self._by_distance(key, self.position_queries).transpose(-1, -2)
        scores = query @ key.transpose(-1, -2) + to_positions + from_positions + bias
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(states.size(0), -1, self.heads, self.size).transpose(1, 2)

    def _by_distance(self, states: Tensor, table: Tensor) -> Tensor:
        """Cell (i, j) is row i of `states` times the table's column for j - i."""
        batch, length = states.size(0), states.size(2)
        products = (states @ table[..., self.middle - length + 1 : self.middle + length]).flatten(2)
        # Read with rows one shorter than they were written, each row starts one column further left.
        shifted = products[..., length - 1 : length - 1 + length * (2 * length - 2)]
        return shifted.reshape(batch, self.heads, length, 2 * length - 2)[..., :length]
