"""Each tuned back end, held to plain torch in fp32, on other texts than conversion checks with."""

import json
from difflib import SequenceMatcher

import numpy as np
import pytest
import torch

from claimstream import Settings
from claimstream.demo import EVIDENCE, POSTS
from claimstream.models.backends.protocols import pad
from claimstream.models.networks import build_network, load_tokenizer
from claimstream.models.prompt import MAX_CLAIM_TOKENS, prompt
from claimstream.models.running import Encoder, Writer
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.training.lean_attention import use_lean_attention

POSTS, PASSAGES = (
    [json.loads(line)["text"] for line in path.read_bytes().splitlines()] for path in (POSTS, EVIDENCE)
)
PAIRS = [*zip(PASSAGES, POSTS, strict=True), *zip(PASSAGES, reversed(POSTS), strict=True)]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=[pytest.mark.cuda, needs_gpu])])
def runtimes(request):
    return choose_runtime(Settings(device=request.param)), choose_runtime(
        Settings(device="cpu", backend="torch", threads=1)
    )


def weights_of(stage):
    return find_weights(stage, getattr(Settings().models, f"{stage}_model"))


@pytest.mark.parametrize(
    "stage",
    [Stage.SKIMMING, Stage.DETECTION, Stage.EXTRACTION, Stage.EMBEDDING, Stage.RERANKING, Stage.VERDICTS],
)
def test_an_encoder_agrees_with_plain_torch(stage, runtimes):
    def outputs(runtime):
        encoder = Encoder(weights_of(stage), runtime)
        if stage in (Stage.SKIMMING, Stage.DETECTION, Stage.EXTRACTION):
            return np.concatenate([logits for text in encoder.encode_windows(POSTS) for _, logits in text])
        return np.concatenate(encoder.encode(PASSAGES if stage is Stage.EMBEDDING else PAIRS))

    tuned, plain = map(outputs, runtimes)
    assert np.corrcoef(tuned, plain)[0, 1] > 0.985
    assert np.abs(tuned - plain).mean() < 0.12 * plain.std()


@pytest.mark.parametrize("stage", [Stage.EMBEDDING, Stage.STANCE, Stage.RERANKING, Stage.VERDICTS])
def test_on_a_cpu_an_output_does_not_depend_on_its_batch(stage, monkeypatch):
    encoder = Encoder(weights_of(stage), choose_runtime(Settings(device="cpu", threads=1)))
    sizes = []
    monkeypatch.setattr(
        "claimstream.models.running.pad", lambda batch: sizes.append(len(batch)) or pad(batch)
    )
    # Only texts of one length share a batch.
    texts = [*PASSAGES, *(" ".join(text.split()[::-1]) for text in PASSAGES)]
    inputs = texts if stage in (Stage.EMBEDDING, Stage.STANCE) else [(text, POSTS[0]) for text in texts]
    alone = [encoder.encode([one])[0] for one in inputs]
    np.testing.assert_allclose(encoder.encode(inputs), alone, rtol=0, atol=1e-5)  # the fp32 heads round
    assert max(sizes) > 1


def test_the_normalizer_agrees_with_plain_torch(runtimes):
    prompts = [prompt(post) for post in POSTS if post.isascii()]
    tuned, plain = (
        Writer(weights_of(Stage.NORMALIZATION), runtime).write(prompts, MAX_CLAIM_TOKENS, [0] * len(prompts))
        for runtime in runtimes
    )
    pairs = list(zip(tuned, plain, strict=True))
    assert np.mean([SequenceMatcher(None, ours[0], theirs[0]).ratio() for ours, theirs in pairs]) > 0.9
    assert np.mean([abs(ours[1] - theirs[1]) for ours, theirs in pairs]) < 0.1


def test_on_a_cpu_a_claim_does_not_depend_on_its_batch():
    writer = Writer(weights_of(Stage.NORMALIZATION), choose_runtime(Settings(device="cpu")))
    prompts = [prompt(post) for post in POSTS]
    alone = [writer.write([one], MAX_CLAIM_TOKENS, [0])[0] for one in prompts]
    assert writer.write(prompts, MAX_CLAIM_TOKENS, [0] * len(prompts)) == alone


@torch.no_grad()
def test_lean_attention_is_debertas_own_up_to_the_longest_input():
    weights = weights_of(Stage.VERDICTS)
    network, tokenizer = build_network(weights), load_tokenizer(weights)
    tokenizer.enable_truncation(weights.manifest.max_tokens)
    tokens = pad(tokenizer.encode_batch([(" ".join(PASSAGES), POSTS[0]), PAIRS[1]]))
    inputs = {name: torch.from_numpy(array) for name, array in tokens.items()}
    stock = network(**inputs)
    use_lean_attention(network, weights.manifest.max_tokens)
    assert type(network.model.deberta.encoder).__name__ == "_LeanDebertaEncoder"
    torch.testing.assert_close(network(**inputs), stock, atol=1e-3, rtol=1e-3)


@pytest.mark.cuda
@needs_gpu
def test_a_gpu_that_runs_out_of_memory_gives_the_same_outputs_in_smaller_batches():
    encoder = Encoder(weights_of(Stage.VERDICTS), choose_runtime(Settings(device="cuda")))
    pairs = [(" ".join(PASSAGES), POSTS[0])] * 256
    expected = encoder.encode(pairs[:1])[0]
    torch.cuda.empty_cache()
    failures, total = torch.cuda.memory_stats()["num_ooms"], torch.cuda.mem_get_info()[1]
    torch.cuda.set_per_process_memory_fraction((torch.cuda.memory_reserved() + 3e8) / total)
    try:
        outputs = encoder.encode(pairs)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > failures
    assert np.array(outputs) == pytest.approx(np.tile(expected, (256, 1)), abs=0.2)
