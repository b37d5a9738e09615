"""A cross-encoder on each of sentence-transformers' CPU back ends. `benchmarks.encoders` runs this.

It needs an environment of its own, as those back ends hold transformers to an older release than ours.
"""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import sentence_transformers as st
import torch
from optimum.intel import OVQuantizationConfig

BATCH_SIZES = (1, 8, 32)


def back_ends(base: str, pairs: list[list[str]], folder: Path) -> Iterator[tuple[str, st.CrossEncoder]]:
    yield "torch", st.CrossEncoder(base)
    if torch.cpu._is_avx512_bf16_supported():
        yield "torch, bf16", st.CrossEncoder(base, model_kwargs={"dtype": torch.bfloat16})

    def exported(backend: str) -> st.CrossEncoder:
        model = st.CrossEncoder(base, backend=backend)
        model.save_pretrained(str(folder / backend))
        return model

    def saved(backend: str, pattern: str) -> st.CrossEncoder:
        file = next((folder / backend).rglob(pattern)).relative_to(folder / backend)
        return st.CrossEncoder(str(folder / backend), backend=backend, model_kwargs={"file_name": str(file)})

    yield "ONNX", (model := exported("onnx"))
    instructions = "avx512_vnni" if torch.cpu._is_vnni_supported() else "avx2"
    st.export_dynamic_quantized_onnx_model(model, instructions, str(folder / "onnx"))
    yield "ONNX, int8", saved("onnx", "*int8*.onnx")

    yield "OpenVINO", (model := exported("openvino"))
    # DeBERTa's tokenizer gives token types, which its graph does not take, and the quantizer passes them on.
    model.tokenizer.model_input_names = list(model.transformers_model.input_names)
    (sample := folder / "sample").mkdir()
    (sample / "train.jsonl").write_text(
        "".join(json.dumps({"text": " ".join(pair)}) + "\n" for pair in pairs)
    )
    st.export_static_quantized_openvino_model(
        model,
        OVQuantizationConfig(num_samples=32),
        str(folder / "openvino"),
        dataset_name=str(sample),
        dataset_config_name="default",
        dataset_split="train",
        column_name="text",
    )
    yield "OpenVINO, int8", saved("openvino", "*int8*.xml")


def rate(model: st.CrossEncoder, pairs: list[list[str]], batch_size: int) -> float:
    started = time.perf_counter()
    model.predict(pairs, batch_size=batch_size, show_progress_bar=False)
    return len(pairs) / (time.perf_counter() - started)


def main(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text())
    pairs, rates = job["pairs"], {}
    for name, model in back_ends(job["base"], pairs, folder):
        model.max_length = job["max_tokens"]
        rate(model, pairs[:8], 8)
        best = max(BATCH_SIZES, key=lambda size: rate(model, pairs[::3], size))
        rates[f"{name}, batches of {best}"] = [rate(model, pairs, best) for _ in range(job["rounds"])]
    (folder / "rates.json").write_text(json.dumps({"version": st.__version__, "rates": rates}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
