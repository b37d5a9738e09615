"""Converted models on a CPU. Neither back end imports torch, so a worker starts fast and stays small."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import onnxruntime
from tokenizers import Tokenizer

from claimstream.models.backends.protocols import Floats, Tokens, Written
from claimstream.models.backends.vocabularies import read_tokenizer, split_tokenizer

GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
# Names the precision that agreed with the original on this kind of CPU.
PRECISION_FILE = "precision.txt"
_WEIGHTS_FILE = "weights.bin"


class OnnxBackend:
    """`optimized` is a folder that `save_optimized` has filled. Without it, the graph is optimized now."""

    def __init__(self, folder: Path, optimized: Path | None = None) -> None:
        options = _session_options()
        if optimized:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self.tokenizer = (
            read_tokenizer(optimized) if optimized else Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        )
        self._session = _open_session(optimized or folder, options)
        self._inputs = [node.name for node in self._session.get_inputs()]

    def run(self, tokens: Tokens) -> Floats:
        outputs: Floats = self._session.run(None, {name: tokens[name] for name in self._inputs})[0]
        return outputs


class CTranslate2Backend:
    def __init__(self, folder: Path, threads: int) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._translator = ctranslate2.Translator(str(folder), inter_threads=threads, intra_threads=1)

    def write(self, encodings: Sequence[Any], max_tokens: int) -> list[Written]:
        # An encoding's own `tokens` spell out unknown characters, which the vocabulary does not hold.
        sources = [[self.tokenizer.id_to_token(token) for token in encoding.ids] for encoding in encodings]
        results = self._translator.translate_batch(
            sources,
            beam_size=1,
            max_decoding_length=max_tokens,
            return_end_token=True,
            return_scores=True,
            length_penalty=0,  # or the score is divided by the length
        )
        return [Written(self._ids(result.hypotheses[0]), result.scores[0]) for result in results]

    def _ids(self, tokens: list[str]) -> list[int]:
        return [number for number in map(self.tokenizer.token_to_id, tokens) if number is not None]


def save_optimized(folder: Path, target: Path) -> None:
    """Save the graph as ONNX Runtime runs it, with its weights in a file of their own.

    That loads twenty times faster. The file is mapped, so only the words that occur take up memory.
    """
    target.mkdir()
    split_tokenizer(folder / TOKENIZER_FILE, target)
    options = _session_options()
    options.optimized_model_filepath = str(target / GRAPH_FILE)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", _WEIGHTS_FILE)
    _open_session(folder, options)


def _session_options() -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the batcher supplies the threads
    options.enable_mem_pattern = False  # it would keep a plan for every shape that it meets
    options.log_severity_level = 3
    return options


def _open_session(folder: Path, options: Any) -> Any:
    return onnxruntime.InferenceSession(
        folder / GRAPH_FILE,
        options,
        ["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is slower than its parts
    )
