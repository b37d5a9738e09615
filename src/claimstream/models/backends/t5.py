"""A converted T5 on a CPU. Each prompt is read alone, and their outputs are written together."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from claimstream.models.backends.converted import TOKENIZER_FILE, open_session
from claimstream.models.backends.drafts import MOST_GUESSES, Draft
from claimstream.models.backends.protocols import Floats, Written

READER_FILE = "reader.onnx"
STEP_FILE = "step.onnx"
WORDS_FILE = "words.npy"
ACTIVATIONS = {"relu": "Relu", "gelu": "Gelu", "gelu_new": "FastGelu"}
# Added to an attention score, this leaves its key no weight at all.
HIDDEN = -1e30
# A step gives each prompt this many slots, used or not, so that its sums never depend on its batch mates.
_SLOTS = np.arange(1 + MOST_GUESSES)
# For the same reason, prompts are padded to a whole number of the widest vector registers.
_PADDED_TO = 16
# The position of a wrong guess or an unused slot. No token attends to a later position than its own.
_NEVER = 10**9


def is_convertible(config: Mapping[str, Any]) -> bool:
    activation = config.get("dense_act_fn") or config.get("feed_forward_proj", "relu").removeprefix("gated-")
    return config.get("model_type") in ("t5", "mt5") and activation in ACTIVATIONS


class T5Backend:
    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._reader, self._stepper = open_session(folder / READER_FILE), open_session(folder / STEP_FILE)
        self._words = np.load(folder / WORDS_FILE, mmap_mode="r")
        self._start, self._end = config.get("decoder_start_token_id", 0), config["eos_token_id"]

    def write(self, encodings: Sequence[Any], max_tokens: int, floors: Sequence[float]) -> list[Written]:
        drafts = [
            Draft(encoding.ids, self._start, self._end, max_tokens, floor)
            for encoding, floor in zip(encodings, floors, strict=True)
        ]
        batch = _Batch(drafts, [self._read(draft.prompt) for draft in drafts])
        while batch.drafts:
            self._step(batch)
            batch.drop_finished()
        return [draft.written for draft in drafts]

    def _read(self, prompt: list[int]) -> Any:
        positions = np.arange(len(prompt))
        inputs = {"words": self._words[prompt][None], "distances": (positions - positions[:, None])[None]}
        return self._reader.run(None, inputs)[0]

    def _step(self, batch: "_Batch") -> None:
        tokens = [draft.next_inputs() for draft in batch.drafts]
        counts = np.array([len(some) for some in tokens])
        is_used = counts[:, None] > _SLOTS
        positions = np.array([len(draft.tokens) + _SLOTS for draft in batch.drafts])
        inputs = {
            "words": self._words[list(chain(*tokens))],
            "to_slots": is_used.cumsum().reshape(is_used.shape) - 1,
            "to_list": np.flatnonzero(is_used),
            "distances": np.hstack([batch.positions, positions])[:, None] - positions[..., None],
            "padding": batch.padding,
            **{f"memory {number}": one for number, one in enumerate(batch.memory)},
            **{f"past {number}": one for number, one in enumerate(batch.past)},
        }
        log_probabilities, *batch.past = self._stepper.run(None, inputs)
        for row, outputs in enumerate(np.split(log_probabilities, counts.cumsum()[:-1])):
            positions[row, batch.drafts[row].advance(tokens[row], outputs) :] = _NEVER
        batch.positions = np.hstack([batch.positions, positions])


class _Batch:
    """The unfinished drafts. Every array has a row for each.

    `memory` holds each layer's keys and values for the prompts, and `past` those for the slots so far.
    """

    def __init__(self, drafts: list[Draft], memories: list[Floats]) -> None:
        length = -(-max(map(len, memories)) // _PADDED_TO) * _PADDED_TO
        _, arrays, heads, width = memories[0].shape
        memory = np.zeros((arrays, len(drafts), heads, length, width), np.float32)
        self.padding = np.full((len(drafts), 1, len(_SLOTS), length), HIDDEN, np.float32)
        for row, one in enumerate(memories):
            memory[:, row, :, : len(one)] = one.transpose(1, 2, 0, 3)
            self.padding[row, ..., : len(one)] = 0
        self.drafts, self.memory, self.past = list(drafts), list(memory), list(memory[..., :0, :])
        self.positions = np.zeros((len(drafts), 0), np.int64)

    def drop_finished(self) -> None:
        """The last row takes a finished one's place, which spares copying all the others."""
        for row in reversed(range(len(self.drafts))):
            if self.drafts[row].is_finished:
                self.drafts[row] = self.drafts[-1]
                self.drafts.pop()
                self.padding, self.positions = _without(row, [self.padding, self.positions])
                self.memory, self.past = _without(row, self.memory), _without(row, self.past)


def _without(row: int, arrays: list[Any]) -> list[Any]:
    for array in arrays:
        array[row] = array[-1]
    return [array[:-1] for array in arrays]
