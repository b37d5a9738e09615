"""The seam between a model and its runtime. Tokenizing and batching happen once, above it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Tokens = dict[str, NDArray[np.int64]]
INPUTS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class Written(NamedTuple):
    tokens: list[int]  # with the end token, if it was reached
    log_probability: float  # of all the tokens together


class EncoderBackend(Protocol):
    tokenizer: Any

    def run(self, tokens: Tokens) -> Floats:
        """One row for each input. Raises MemoryError when the batch is too large."""


class WriterBackend(Protocol):
    tokenizer: Any

    def write(self, encodings: Sequence[Any], max_tokens: int, floors: Sequence[float]) -> list[Written]:
        """Each input's greedy output. It may be left unfinished once its probability is under its floor."""


def pad(encodings: Sequence[Any], multiple: int = 1) -> Tokens:
    """Zeros do for padding in every vocabulary, as the mask hides them."""
    shape = len(encodings), -(-max(map(len, encodings)) // multiple) * multiple
    tokens = {name: np.zeros(shape, np.int64) for name in INPUTS}
    for row, encoding in enumerate(encodings):
        for name, attribute in INPUTS.items():
            tokens[name][row, : len(encoding)] = getattr(encoding, attribute)
    return tokens
