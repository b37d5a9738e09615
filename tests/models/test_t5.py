"""T5's graphs and the loop that runs them, held to transformers on tiny networks of random weights."""

import math
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from claimstream import Settings
from claimstream.models.backends.converted import TOKENIZER_FILE
from claimstream.models.backends.drafts import Draft
from claimstream.models.backends.graphs import float_product, int8_product
from claimstream.models.backends.t5 import T5Backend, is_convertible
from claimstream.models.backends.t5_graphs import save_t5
from claimstream.models.rewriter import Rewriter
from claimstream.models.weights import find_base

# So few words that the guesses from a prompt are often right, and often wrong.
WORDS, MAX_TOKENS = 8, 20
SIZES = {"d_model": 32, "d_kv": 8, "d_ff": 48, "num_heads": 3, "num_layers": 2, "num_decoder_layers": 3}
KINDS = {
    "t5": transformers.T5Config,
    "flan": partial(transformers.T5Config, feed_forward_proj="gated-gelu", tie_word_embeddings=False),
    "ungated gelu": partial(transformers.T5Config, feed_forward_proj="gelu"),
    "mt5": transformers.MT5Config,
}
PROMPTS = [
    SimpleNamespace(ids=np.random.default_rng(length).integers(0, WORDS, length).tolist())
    for length in (1, 150, 5, 16, 17, 40, 300, 9, 31, 64, 70, 100)
]
NO_FLOORS = [0] * len(PROMPTS)


def convert(kind, product, folder):
    torch.manual_seed(0)
    config = KINDS[kind](vocab_size=WORDS, decoder_start_token_id=0, **SIZES)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config).eval()
    for parameter in model.parameters():  # as it starts out, a network only repeats its last token
        torch.nn.init.normal_(parameter, std=0.25 if parameter.ndim > 1 else 1)
    model.get_output_embeddings().weight.data[config.eos_token_id] /= 1.5  # for longer outputs
    save_t5(model, product, folder)
    Tokenizer(WordLevel({"dam": 0}, "dam")).save(str(folder / TOKENIZER_FILE))
    assert is_convertible(config.to_dict())
    return model, T5Backend(folder, config.to_dict())


@pytest.mark.parametrize("kind", KINDS)
def test_in_fp32_each_token_is_the_original_s_first_choice(kind, tmp_path):
    model, backend = convert(kind, float_product, tmp_path)

    for prompt, (tokens, score) in zip(PROMPTS, backend.write(PROMPTS, MAX_TOKENS, NO_FLOORS), strict=True):
        logits = model(input_ids=torch.tensor([prompt.ids]), labels=torch.tensor([tokens])).logits
        best = logits[0].log_softmax(-1).max(-1)
        assert tokens == best.indices.tolist()
        assert score == pytest.approx(best.values.sum().item(), abs=1e-3)
        assert tokens[-1] == model.config.eos_token_id or len(tokens) == MAX_TOKENS


@pytest.mark.parametrize("product", [float_product, int8_product])
def test_an_output_and_its_score_do_not_depend_on_the_batch(product, tmp_path):
    _, backend = convert("flan", product, tmp_path)
    alone = [backend.write([prompt], MAX_TOKENS, [0])[0] for prompt in PROMPTS]

    assert backend.write(PROMPTS, MAX_TOKENS, NO_FLOORS) == alone


def test_only_an_output_that_falls_under_its_own_floor_is_given_up(tmp_path):
    _, backend = convert("flan", int8_product, tmp_path)
    prompt = PROMPTS[1]
    [whole] = backend.write([prompt], MAX_TOKENS, [0])
    floor = math.exp(whole.log_probability / 2)

    given_up, kept = backend.write([prompt, prompt], MAX_TOKENS, [floor, math.exp(whole.log_probability)])

    assert kept == whole
    assert given_up.tokens == whole.tokens[: len(given_up.tokens)] != whole.tokens
    assert math.exp(given_up.log_probability) < floor


def test_the_graphs_may_be_read_by_whoever_may_read_the_other_files(tmp_path):
    convert("t5", int8_product, tmp_path)

    assert len({path.stat().st_mode for path in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize(
    ("tokens", "inputs"), [([], [0]), ([5], [5, 6, 7, 5]), ([7, 5], [5, 8, 1]), ([9], [9])]
)
def test_the_guesses_follow_the_longest_match_in_the_prompt(tokens, inputs):
    assert Draft([4, 5, 6, 7, 5, 8, 1], 0, 1, MAX_TOKENS, 0, tokens).next_inputs() == inputs


def test_a_model_that_is_no_t5_writes_without_being_converted(tmp_path):
    tokenizer = transformers.AutoTokenizer.from_pretrained(find_base("google/flan-t5-small"))
    config = transformers.BartConfig(
        vocab_size=len(tokenizer), d_model=16, encoder_layers=1, decoder_layers=1
    )
    transformers.set_seed(0)
    transformers.BartForConditionalGeneration(config).save_pretrained(tmp_path / "bart")
    tokenizer.save_pretrained(tmp_path / "bart")
    rewriter = Rewriter(Settings(device="cpu", model_cache=tmp_path / "cache"), str(tmp_path / "bart"))

    [(claim, _)] = rewriter.rewrite(["The dam burst."], [0])

    assert claim is None  # with random weights, it runs past the limit
    assert not (tmp_path / "cache").exists()
