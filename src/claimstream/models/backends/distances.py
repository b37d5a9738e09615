"""DeBERTa's attention also scores how far apart two tokens are, with a learnt vector for each distance."""

from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder

# Up to this distance, each keeps its own vector. Beyond it, a band is a quarter wider than the last.
_EXACT = 8
_GROWTH = 1.25


def is_deberta_v3(encoder: Any) -> bool:
    if not isinstance(encoder, DebertaV2Encoder) or encoder.conv is not None:
        return False
    attention: Any = encoder.layer[0].attention
    return bool(attention.self.share_att_key) and set(attention.self.pos_att_type) == {"c2p", "p2c"}


def vectors_by_distance(encoder: Any, max_tokens: int) -> Tensor:
    """A row for each distance from query to key, from the most negative up."""
    half = encoder.layer[0].attention.self.pos_ebd_size
    buckets = encoder.get_rel_pos(torch.zeros(1, max_tokens, 1))[0]
    rows = torch.cat([buckets[0].flip(0), buckets[1:, 0]]) + half
    vectors: Tensor = encoder.get_rel_embedding()[rows.clamp(0, 2 * half - 1)]
    return vectors


class Distances:
    """Far distances share the mean vector of their band, which leaves under 50 of some 500.

    The shipped models hardly tell 40 tokens from 45. For one that does, `exact` gives each distance a band.
    """

    def __init__(self, encoder: Any, max_tokens: int, exact: bool) -> None:
        distance = torch.arange(1 - max_tokens, max_tokens)
        far = _EXACT + 1 + ((distance.abs() / (_EXACT + 1)).log() / torch.tensor(_GROWTH).log()).floor()
        is_alone = distance.abs() <= (max_tokens if exact else _EXACT)
        _, bands = torch.where(is_alone, distance, far * distance.sign()).unique(return_inverse=True)
        vectors = vectors_by_distance(encoder, max_tokens)
        self.vectors = torch.stack([vectors[bands == band].mean(0) for band in bands.unique()])
        self._bands, self._middle = bands, max_tokens - 1
        self._heads = encoder.layer[0].attention.self.num_attention_heads

    def bands(self, texts: int, length: int) -> Tensor:
        """For each text and head, cell (i, j) is the band of j - i."""
        places = torch.arange(length)
        bands: Tensor = self._bands[places[None] - places[:, None] + self._middle]
        return bands.expand(texts, self._heads, -1, -1)
