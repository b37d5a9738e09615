"""What makes a converted model load fast must not change its answers."""

import numpy as np
import pytest
from tokenizers import Tokenizer

from claimstream import Settings
from claimstream.models.backends.cache import convert_once, optimize_once
from claimstream.models.backends.converted import TOKENIZER_FILE, OnnxBackend
from claimstream.models.backends.protocols import pad
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage

PAIR = "Café Ōmi  closed at 9 p.m. [MASK] [UNK] 🌉", "The [SEP] café shut in 2024."


def folder_of(stage):
    weights = find_weights(stage, getattr(Settings().models, f"{stage}_model"))
    return convert_once(weights, choose_runtime(Settings(device="cpu")).cache)


def test_the_optimized_graph_gives_the_same_outputs():
    folder = folder_of(Stage.RERANKING)
    plain, optimized = OnnxBackend(folder), OnnxBackend(folder, optimize_once(folder))
    tokens = pad([plain.tokenizer.encode(*PAIR)])
    np.testing.assert_array_equal(optimized.run(tokens), plain.run(tokens))


@pytest.mark.parametrize("stage", [Stage.RERANKING, Stage.VERDICTS])
def test_tokenizers_that_share_a_vocabulary_read_as_their_file_says_and_keep_their_own_lengths(stage):
    folder = folder_of(stage)
    short, long = (OnnxBackend(folder, optimize_once(folder)).tokenizer for _ in range(2))
    short.enable_truncation(8)
    original = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    ours, theirs = long.encode(*PAIR), original.encode(*PAIR)

    assert (ours.ids, ours.type_ids, ours.offsets) == (theirs.ids, theirs.type_ids, theirs.offsets)
    assert long.decode(ours.ids) == original.decode(theirs.ids)
    assert len(short.encode(*PAIR)) == 8 < len(ours)
