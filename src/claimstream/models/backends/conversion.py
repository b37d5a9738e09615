"""Convert one model for the CPU, to the fastest precision that agrees with the original on some probe texts.

Runs as `python -m claimstream.models.backends.conversion STAGE NAME FOLDER`.
"""

import re
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

from claimstream.models.backends.converted import (
    GRAPH_FILE,
    PRECISION_FILE,
    TOKENIZER_FILE,
    OnnxBackend,
)
from claimstream.models.backends.outliers import OUTLIERS, REST, recording_peaks
from claimstream.models.backends.protocols import INPUTS, EncoderBackend, Floats, Tokens, pad
from claimstream.models.backends.pytorch import TorchBackend
from claimstream.models.backends.single_text import use_single_text_layers
from claimstream.models.backends.writer_conversion import convert_writer
from claimstream.models.networks import PairNetwork
from claimstream.models.runtime import Runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.schemas.manifest import Stage

PROBES = Path(__file__).with_name("probes.txt").read_text(encoding="utf-8").splitlines()
# The error's size, as a share of the outputs' own spread. Vectors only shortlist passages, and 0.15 leaves
# them a cosine of 0.99 with the original's.
_MOST_ERROR = 0.1
_MOST_VECTOR_ERROR = 0.15
_LARGE_BYTES = 10**9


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


def _quantize(source: Path, target: Path, seven_bits: bool = False, in_fp32: str = OUTLIERS) -> None:
    """`in_fp32` is a pattern for the names of the nodes that are left alone."""
    graph = onnx.load(source)
    spared = [node.name for node in graph.graph.node if re.search(in_fp32, node.name)]
    # A large vocabulary's table takes more memory than all the layers.
    kinds = ["MatMul", "Gather"] if source.stat().st_size > _LARGE_BYTES else ["MatMul"]
    spared += [
        node.name for node in graph.graph.node if node.op_type == "Gather" and "word_emb" not in node.name
    ]
    quantize_dynamic(
        graph,
        target,
        kinds,
        per_channel=True,
        reduce_range=seven_bits,
        weight_type=QuantType.QInt8,
        nodes_to_exclude=spared,
    )


def _quantize_in_blocks(source: Path, target: Path) -> None:
    quantizer = MatMulNBitsQuantizer(
        onnx.load(source), bits=8, block_size=64, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    onnx.save(quantizer.model.model, target)


# Fastest first. Without VNNI, sums of full 8-bit products overflow; blocks cope with outliers in activations.
_PRECISIONS: dict[str, Callable[[Path, Path], object]] = {
    "int8": _quantize,
    "int8, reduced range": partial(_quantize, seven_bits=True),
    "int8, feed-forward outputs in fp32": partial(_quantize, seven_bits=True, in_fp32=f"{OUTLIERS}|{REST}"),
    "int8, in blocks": _quantize_in_blocks,
    "float32": shutil.copyfile,
}


def _convert_encoder(weights: Weights, original: TorchBackend, folder: Path, exact: bool = False) -> str:
    pairs = [(passage, claim) for row, claim in enumerate(PROBES) for passage in PROBES[row : row + 2]]
    encodings = original.tokenizer.encode_batch(
        pairs if isinstance(original.network, PairNetwork) else PROBES
    )
    texts = [pad([encoding]) for encoding in encodings]
    print("Running the original on some probe texts")
    is_large = sum(one.nbytes for one in original.network.parameters()) > _LARGE_BYTES
    with recording_peaks(original.network) as peaks:
        expected = _outputs(original, texts)

    print("Exporting it")
    use_single_text_layers(original.network, weights.manifest.max_tokens, peaks if is_large else {}, exact)
    exported = folder / "exported.onnx"
    # Traced on another length than it is checked on, so that a size frozen into the graph shows.
    example = tuple(torch.from_numpy(texts[0][name][:, :-1]) for name in INPUTS)
    axes = {name: {1: "length"} for name in INPUTS}
    torch.onnx.export(
        original.network,
        example,
        exported,
        input_names=list(INPUTS),
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    share = _MOST_VECTOR_ERROR if weights.manifest.stage is Stage.EMBEDDING else _MOST_ERROR
    most_error = share * np.linalg.norm(expected - expected.mean(axis=0))
    for precision, quantize in _PRECISIONS.items():
        print(f"Trying {precision}")
        quantize(exported, folder / GRAPH_FILE)
        error = np.linalg.norm(_outputs(OnnxBackend(folder), texts) - expected)
        if error <= most_error:
            exported.unlink()
            return precision
    if not exact:  # a DeBERTa may need every distance between its tokens
        return _convert_encoder(weights, _load_original(weights), folder, exact=True)
    raise ValueError("even in fp32, the exported graph disagrees with the original")


def _outputs(backend: EncoderBackend, texts: list[Tokens]) -> Floats:
    """A row for each text. Where there is an output for each token, the shorter rows end in zeros."""
    rows = [backend.run(text)[0] for text in texts]
    return np.array([np.pad(row, (0, max(map(len, rows)) - len(row))) for row in rows])


if __name__ == "__main__":
    stage, name, target = sys.argv[1:]
    convert(find_weights(Stage(stage), name), Path(target))
