"""Models as they are, in torch: bf16 on a GPU, fp32 on a CPU."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch

from claimstream.models.backends.protocols import Floats, Tokens, Written, pad
from claimstream.models.networks import build_network, load_tokenizer
from claimstream.models.runtime import Runtime
from claimstream.models.weights import Weights


class TorchBackend:
    def __init__(self, weights: Weights, runtime: Runtime) -> None:
        torch.set_num_threads(runtime.threads)
        # cuDNN's attention builds a plan for each new shape, and nearly every batch has one.
        torch.backends.cuda.enable_cudnn_sdp(False)
        has_bf16 = runtime.is_cuda and torch.cuda.is_bf16_supported(including_emulation=False)
        self.tokenizer = load_tokenizer(weights)
        self._device = runtime.device
        self.network: Any = build_network(weights).to(runtime.device, torch.bfloat16 if has_bf16 else None)

    def run(self, tokens: Tokens) -> Floats:
        with _inference():
            outputs: Floats = self.network(**self._tensors(tokens)).float().cpu().numpy()
        return outputs

    def write(self, encodings: Sequence[Any], max_tokens: int, floors: Sequence[float]) -> list[Written]:
        model, steps = self.network.model, []

        def note_the_best(_: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
            # `output_scores` would keep the whole vocabulary's scores for every step.
            steps.append(logits.log_softmax(-1).amax(-1))
            return logits

        with _inference():
            inputs = self._tensors(pad(encodings))
            del inputs["token_type_ids"]
            rows = model.generate(
                **inputs,
                max_new_tokens=max_tokens,
                do_sample=False,
                num_beams=1,
                forced_eos_token_id=None,  # or a claim that was cut off would look finished
                logits_processor=[note_the_best],
            )[:, 1:]
        padding = model.config.pad_token_id
        scores = torch.stack(steps, 1).masked_fill(rows == padding, 0).sum(1)
        return [
            Written([token for token in row if token != padding], score)
            for row, score in zip(rows.tolist(), scores.tolist(), strict=True)
        ]

    def _tensors(self, tokens: Tokens) -> dict[str, torch.Tensor]:
        return {name: torch.from_numpy(array).to(self._device) for name, array in tokens.items()}


@contextmanager
def _inference() -> Iterator[None]:
    try:
        with torch.inference_mode():
            yield
    except torch.OutOfMemoryError as error:
        raise MemoryError("the GPU's memory is full") from error
