"""Convert the model that writes claims: to int8, unless that changes too much of what it writes."""

from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from claimstream.models.backends.graphs import Product, float_product, int8_product
from claimstream.models.backends.pytorch import TorchBackend
from claimstream.models.backends.t5 import T5Backend
from claimstream.models.backends.t5_graphs import save_t5
from claimstream.models.prompt import MAX_CLAIM_TOKENS, prompt
from claimstream.models.weights import Weights

_LEAST_TOKENS_SHARED = 0.85
_PRODUCTS: dict[str, Product] = {"int8": int8_product, "float32": float_product}


def convert_writer(weights: Weights, original: TorchBackend, probes: list[str], folder: Path) -> str:
    encodings = original.tokenizer.encode_batch([prompt(probe) for probe in probes])
    floors = [0.0] * len(probes)
    print("Running the original on some probe texts")
    expected = original.write(encodings, MAX_CLAIM_TOKENS, floors)
    for precision, product in _PRODUCTS.items():
        print(f"Trying {precision}")
        save_t5(original.network.model, product, folder)
        written = T5Backend(folder, weights.config).write(encodings, MAX_CLAIM_TOKENS, floors)
        pairs = zip(expected, written, strict=True)
        shared = [SequenceMatcher(None, theirs.tokens, ours.tokens).ratio() for theirs, ours in pairs]
        if np.mean(shared) >= _LEAST_TOKENS_SHARED:
            return precision
    raise ValueError("even in fp32, the converted model disagrees with the original")
