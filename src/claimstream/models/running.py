"""Texts in, a model's outputs out: tokenizing and batching, whatever the back end."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from threading import Lock
from typing import Any

from more_itertools import chunked

from claimstream.models.backends.cache import convert_once, optimize_once
from claimstream.models.backends.protocols import EncoderBackend, Floats, WriterBackend, Written, pad
from claimstream.models.batching import Batcher, deal_batches, unpadded_batches
from claimstream.models.runtime import Runtime
from claimstream.models.weights import Weights
from claimstream.schemas.manifest import Stage

_WINDOW_OVERLAP = 16
# Enough rows to pay for fetching a layer's weights. More would only delay the last thread.
_CONVERTED_BATCH_TOKENS = 384
# While a GPU reads one batch, a second thread pads the next, and a third tokenizes the texts after that.
_GPU_FEEDERS = 2
_TOKENIZED_TOGETHER = 2048
# Decoding does little for each token, so it needs larger batches than encoding to keep a core busy.
_WRITER_BATCHES = 2


class Encoder:
    def __init__(self, weights: Weights, runtime: Runtime) -> None:
        self._backend: EncoderBackend = _load_backend(weights, runtime)
        # A converted model's layers have no mask, so its batches must have no padding.
        self._batcher = (
            Batcher(_CONVERTED_BATCH_TOKENS, runtime.threads, unpadded_batches)
            if runtime.converted
            else Batcher(runtime.batch_tokens, _GPU_FEEDERS if runtime.is_cuda else 1)
        )
        self._tokenizer = self._backend.tokenizer
        self._ahead = ThreadPoolExecutor(1, "tokenizer").map if runtime.is_cuda else map

    def encode(self, inputs: Sequence[str] | Sequence[tuple[str, str]]) -> list[Floats]:
        """The network's output for each text or pair, cut at the model's limit."""
        slices = self._ahead(self._tokenizer.encode_batch_fast, chunked(inputs, _TOKENIZED_TOGETHER))
        return [output for encodings in slices for output in self._run(encodings)]

    def encode_windows(self, texts: Sequence[str]) -> list[list[tuple[Any, Floats]]]:
        """For each text, read to its end: every window's encoding, and an output for each of its tokens."""
        windows = [[first, *first.overflowing] for first in self._tokenizer.encode_batch(list(texts))]
        outputs = iter(self._run([window for text in windows for window in text]))
        return [[(window, next(outputs)[: len(window)]) for window in text] for text in windows]

    def _run(self, encodings: list[Any]) -> list[Floats]:
        return self._batcher.run(
            lambda batch: list(self._backend.run(pad(batch))), encodings, [*map(len, encodings)]
        )


class Writer:
    def __init__(self, weights: Weights, runtime: Runtime) -> None:
        self._backend: WriterBackend = _load_backend(weights, runtime)
        self._batcher = Batcher(
            runtime.batch_tokens * _WRITER_BATCHES, runtime.threads if runtime.converted else 1, deal_batches
        )
        self._end = weights.config["eos_token_id"]

    def write(
        self, prompts: Sequence[str], max_tokens: int, floors: Sequence[float]
    ) -> list[tuple[str | None, float]]:
        """Each output, or None if it is unfinished, and the probability that the model gives it."""
        tokenizer = self._backend.tokenizer
        encodings = tokenizer.encode_batch(list(prompts))

        def write_batch(batch: list[int]) -> list[Written]:
            return self._backend.write(
                [encodings[at] for at in batch], max_tokens, [floors[at] for at in batch]
            )

        rows = self._batcher.run(write_batch, range(len(prompts)), [*map(len, encodings)])
        return [
            (tokenizer.decode(tokens).strip() if tokens[-1:] == [self._end] else None, math.exp(score))
            for tokens, score in rows
        ]


def limit_length(tokenizer: Any, max_tokens: int, stage: Stage) -> Any:
    """Undo what the tokenizer's files say of padding and truncation, and apply ours."""
    reads_windows = stage in (Stage.SKIMMING, Stage.DETECTION, Stage.EXTRACTION, Stage.TAGGING)
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens, stride=_WINDOW_OVERLAP if reads_windows else 0)
    return tokenizer


_loading = Lock()


def is_loading() -> bool:
    """Whether any thread is loading a model, which takes minutes if it must be converted first."""
    return _loading.locked()


def _load_backend(weights: Weights, runtime: Runtime) -> Any:
    with _loading:
        return _shared_backend(weights, runtime)


# Every Checker in a process shares its models. Two profiles' worth are kept.
@lru_cache(maxsize=24)
def _shared_backend(weights: Weights, runtime: Runtime) -> Any:
    backend: Any
    if not runtime.converted:
        from claimstream.models.backends.pytorch import TorchBackend

        backend = TorchBackend(weights, runtime)
    else:
        from claimstream.models.backends.converted import OnnxBackend
        from claimstream.models.backends.t5 import T5Backend

        folder = convert_once(weights, runtime.cache)
        if weights.manifest.stage is Stage.NORMALIZATION:
            backend = T5Backend(folder, weights.config)
        else:
            backend = OnnxBackend(folder, optimize_once(folder))
    limit_length(backend.tokenizer, weights.manifest.max_tokens, weights.manifest.stage)
    return backend
