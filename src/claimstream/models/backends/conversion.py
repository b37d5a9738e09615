"""Convert one model for the CPU, to the fastest precision that agrees with the original on some probe texts.

Runs as `python -m claimstream.models.backends.conversion STAGE NAME FOLDER`.
"""

import sys
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import torch
from torch import nn

from claimstream.models.backends.converted import (
    GRAPH_FILE,
    PRECISION_FILE,
    TOKENIZER_FILE,
    OnnxBackend,
)
from claimstream.models.backends.int8 import halve_tables, in_int8, recording_ranges
from claimstream.models.backends.protocols import INPUTS, EncoderBackend, Floats, Tokens, pad
from claimstream.models.backends.pytorch import TorchBackend
from claimstream.models.backends.unpadded import use_unpadded_layers
from claimstream.models.backends.writer_conversion import convert_writer
from claimstream.models.networks import PairNetwork
from claimstream.models.runtime import Runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.schemas.manifest import Stage

# int8's scales are fitted to the samples, and the result is checked on the probes.
_SAMPLES, PROBES = (
    Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    for name in ("samples.txt", "probes.txt")
)
# The error's size, as a share of the outputs' own spread. Vectors only shortlist passages, and 0.15 leaves
# them a cosine of 0.99 with the original's.
_MOST_ERROR = 0.1
_MOST_VECTOR_ERROR = 0.15
# Best first, with the largest integer that a weight becomes. Without VNNI, sums of 8-bit products overflow.
_PRECISIONS = {"int8": 127, "int8, reduced range": 63, "float32": None}


def convert(weights: Weights, folder: Path) -> str:
    """Fill the folder, and return the precision that was chosen."""
    original = _load_original(weights)
    folder.mkdir()
    original.tokenizer.save(str(folder / TOKENIZER_FILE))
    if weights.manifest.stage is Stage.NORMALIZATION:
        precision = convert_writer(weights, original, PROBES, folder)
    else:
        precision = _convert_encoder(weights, original, folder)
    (folder / PRECISION_FILE).write_text(precision)
    return precision


def _load_original(weights: Weights) -> TorchBackend:
    # One thread: other workers may be busy on this machine, and torch's threads spin while they wait.
    original = TorchBackend(weights, Runtime("cpu", 1, converted=False, cache=Path()))
    original.tokenizer.no_padding()
    return original


def _convert_encoder(weights: Weights, original: TorchBackend, folder: Path, exact: bool = False) -> str:
    network, texts = original.network, _tokens(original, PROBES)
    print("Running the original on some probe texts")
    expected = _outputs(original, texts)
    share = _MOST_VECTOR_ERROR if weights.manifest.stage is Stage.EMBEDDING else _MOST_ERROR
    most_error = share * np.linalg.norm(expected - expected.mean(axis=0))

    print("Measuring the range of its values")
    use_unpadded_layers(network, weights.manifest.max_tokens, exact)
    halve_tables(network)
    with recording_ranges(network) as ranges:
        _outputs(original, _tokens(original, _SAMPLES))
    for precision, most_weight in _PRECISIONS.items():
        print(f"Trying {precision}")
        with in_int8(ranges, most_weight) if most_weight else nullcontext():
            _export(network, texts[0], folder / GRAPH_FILE)
        error = np.linalg.norm(_outputs(OnnxBackend(folder), texts) - expected)
        if error <= most_error:
            return precision
    if not exact:  # a DeBERTa may need every distance between its tokens
        return _convert_encoder(weights, _load_original(weights), folder, exact=True)
    raise ValueError("even in fp32, the exported graph disagrees with the original")


def _tokens(original: TorchBackend, texts: list[str]) -> list[Tokens]:
    """For a model that reads pairs, each text goes with itself and with the next."""
    pairs = [(passage, claim) for row, claim in enumerate(texts) for passage in texts[row : row + 2]]
    inputs = pairs if isinstance(original.network, PairNetwork) else texts
    return [pad([encoding]) for encoding in original.tokenizer.encode_batch(inputs)]


def _export(network: nn.Module, text: Tokens, file: Path) -> None:
    # Traced on other sizes than it is checked on, so that a size frozen into the graph shows.
    example = tuple(torch.from_numpy(text[name][:, :-1]).repeat(2, 1) for name in INPUTS)
    torch.onnx.export(
        network,
        example,
        file,
        input_names=list(INPUTS),
        dynamic_axes={name: {0: "texts", 1: "length"} for name in INPUTS},
        opset_version=17,
        dynamo=False,
    )


def _outputs(backend: EncoderBackend, texts: list[Tokens]) -> Floats:
    """A row for each text. Where there is an output for each token, the shorter rows end in zeros."""
    rows = [backend.run(text)[0] for text in texts]
    return np.array([np.pad(row, (0, max(map(len, rows)) - len(row))) for row in rows])


if __name__ == "__main__":
    stage, name, target = sys.argv[1:]
    convert(find_weights(Stage(stage), name), Path(target))
