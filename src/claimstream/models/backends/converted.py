"""Converted models on a CPU. Nothing here imports torch, so a worker starts fast and stays small."""

from pathlib import Path
from typing import Any

import onnxruntime
from tokenizers import Tokenizer

from claimstream.models.backends.protocols import Floats, Tokens
from claimstream.models.backends.vocabularies import read_tokenizer, split_tokenizer

GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
# Names the precision that agreed with the original on this kind of CPU.
PRECISION_FILE = "precision.txt"
_WEIGHTS_FILE = "weights.bin"


class OnnxBackend:
    """`optimized` is a folder that `save_optimized` has filled. Without it, the graph is optimized now."""

    def __init__(self, folder: Path, optimized: Path | None = None) -> None:
        self.tokenizer = (
            read_tokenizer(optimized) if optimized else Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        )
        self._session = open_session(
            (optimized or folder) / GRAPH_FILE, _session_options(optimize=not optimized)
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    def run(self, tokens: Tokens) -> Floats:
        outputs: Floats = self._session.run(None, {name: tokens[name] for name in self._inputs})[0]
        return outputs


def save_optimized(folder: Path, target: Path) -> None:
    """Save the graph as ONNX Runtime runs it, with its weights in a file of their own.

    That loads twenty times faster. The file is mapped, so only the words that occur take up memory.
    """
    target.mkdir()
    split_tokenizer(folder / TOKENIZER_FILE, target)
    options = _session_options(optimize=True)
    options.optimized_model_filepath = str(target / GRAPH_FILE)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", _WEIGHTS_FILE)
    open_session(folder / GRAPH_FILE, options)


def _session_options(optimize: bool) -> Any:
    options = onnxruntime.SessionOptions()
    if not optimize:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1  # the batcher supplies the threads
    options.enable_mem_pattern = False  # it would keep a plan for every shape that it meets
    options.log_severity_level = 3
    return options


def open_session(file: Path, options: Any = None) -> Any:
    """Without options, the graph runs as it was saved."""
    return onnxruntime.InferenceSession(
        file,
        options or _session_options(optimize=False),
        ["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is slower than its parts
    )
