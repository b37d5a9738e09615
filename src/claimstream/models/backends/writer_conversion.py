"""Convert the model that writes claims."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.converters import TransformersConverter

from claimstream.models.backends.converted import TOKENIZER_FILE, CTranslate2Backend
from claimstream.models.backends.pytorch import TorchBackend
from claimstream.models.prompt import MAX_CLAIM_TOKENS, prompt
from claimstream.models.weights import Weights

_LEAST_TOKENS_SHARED = 0.85


def convert_writer(weights: Weights, original: TorchBackend, probes: list[str], folder: Path) -> str:
    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: Any, **__: Any) -> Any:
            return original.network.model  # with its adapters merged in

    encodings = original.tokenizer.encode_batch([prompt(probe) for probe in probes])
    expected = original.write(encodings, MAX_CLAIM_TOKENS)
    for precision in ("int8", "float32"):
        Converter(str(weights.base)).convert(str(folder), quantization=precision, force=True)
        original.tokenizer.save(str(folder / TOKENIZER_FILE))  # the converter empties its folder
        written = CTranslate2Backend(folder, 1).write(encodings, MAX_CLAIM_TOKENS)
        pairs = zip(expected, written, strict=True)
        shared = [SequenceMatcher(None, theirs.tokens, ours.tokens).ratio() for theirs, ours in pairs]
        if np.mean(shared) >= _LEAST_TOKENS_SHARED:
            return precision
    raise ValueError("even in fp32, the converted model disagrees with the original")
