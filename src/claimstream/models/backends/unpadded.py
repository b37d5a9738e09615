"""The layers of BERT, RoBERTa and DeBERTa, rewritten for a converted model, whose batches need no padding.

With no mask, the exported graph has far fewer nodes.
"""

import math
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.modeling_outputs import BaseModelOutputWithPastAndCrossAttentions

from claimstream.models.backends.distances import Distances, is_deberta_v3
from claimstream.models.networks import PairNetwork


@torch.no_grad()
def use_unpadded_layers(network: nn.Module, max_tokens: int, exact: bool = False) -> None:
    """Other models keep their layers. `exact` is for `Distances`."""
    for model in list(network.modules()):
        if isinstance(model, PreTrainedModel):
            model.set_attn_implementation("eager")  # fused attention exports with guards against NaN
            encoder: Any = getattr(model, "encoder", None)
            distances = Distances(encoder, max_tokens, exact) if is_deberta_v3(encoder) else None
            if encoder and (distances or _is_plain_bert(model.config)):
                last = encoder.layer[-1] if isinstance(network, PairNetwork) else None
                layers = [_Layer(one, distances, first_only=one is last) for one in encoder.layer]
                model.encoder = _Encoder(layers, distances)
                # BERT collects `hidden_states` from its own kind of layer only.
                model.register_forward_hook(lambda _, __, out: replace(out, hidden_states=(out[0],)))


def _is_plain_bert(config: Any) -> bool:
    return config.model_type in ("bert", "electra", "roberta", "xlm-roberta") and not config.is_decoder


class _Layer(nn.Module):
    """States are by token and then by text, which lets ONNX Runtime read each head's without a copy.

    With `first_only`, the output is the first token's alone, which is all that a classifier reads.
    """

    def __init__(self, stock: Any, distances: Distances | None, first_only: bool) -> None:
        super().__init__()
        attention = stock.attention.self
        self.query, self.key, self.value = (one for one in attention.children() if isinstance(one, nn.Linear))
        self.heads = attention.num_attention_heads, attention.attention_head_size
        scale = (attention.attention_head_size * (3 if distances else 1)) ** -0.5
        for parameter in self.query.parameters():
            parameter.mul_(scale)
        if distances:
            self.distance_keys = self._by_head(self.key(distances.vectors.flip(0)[:, None])).mT.contiguous()
            self.distance_queries = self._by_head(self.query(distances.vectors[:, None])).mT.contiguous()
        self.mix, self.first_norm = stock.attention.output.dense, stock.attention.output.LayerNorm
        self.wide, self.activation = stock.intermediate.dense, stock.intermediate.intermediate_act_fn
        self.narrow, self.second_norm = stock.output.dense, stock.output.LayerNorm
        self.first_only = first_only

    def forward(self, hidden: Tensor, bands: Tensor | None) -> Tensor:
        key, value = self._by_head(self.key(hidden)), self._by_head(self.value(hidden))
        hidden = hidden[:1] if self.first_only else hidden
        query = self._by_head(self.query(hidden))
        scores = query @ key.transpose(2, 3)
        if bands is not None:
            of_queries, of_keys = (bands[:, :, :1], bands[..., :1]) if self.first_only else (bands, bands)
            scores = scores + (query @ self.distance_keys).gather(3, of_queries)
            scores = scores + (key @ self.distance_queries).gather(3, of_keys).transpose(2, 3)
        read = (
            (scores.softmax(-1) @ value)
            .permute(2, 0, 1, 3)
            .reshape(hidden.size(0), -1, math.prod(self.heads))
        )
        hidden = self.first_norm(hidden + self.mix(read))
        outputs: Tensor = self.second_norm(hidden + self.narrow(self.activation(self.wide(hidden))))
        return outputs

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(states.size(0), -1, *self.heads).permute(1, 2, 0, 3)


class _Encoder(nn.Module):
    def __init__(self, layers: list[_Layer], distances: Distances | None) -> None:
        super().__init__()
        self.layers, self.distances = nn.ModuleList(layers), distances

    def forward(self, hidden: Tensor, *_: object, **__: object) -> Any:
        bands = self.distances.bands(hidden.size(0), hidden.size(1)) if self.distances else None
        hidden = hidden.transpose(0, 1)
        for layer in self.layers:
            hidden = layer(hidden, bands)
        hidden = hidden.transpose(0, 1)
        return BaseModelOutputWithPastAndCrossAttentions(hidden, hidden_states=(hidden,))
