"""The layers that are exported for a CPU, held to the stock ones in fp32."""

import pytest
import torch
import transformers

from claimstream.models.backends.cache import convert_once
from claimstream.models.backends.converted import GRAPH_FILE
from claimstream.models.backends.protocols import pad
from claimstream.models.backends.unpadded import use_unpadded_layers
from claimstream.models.networks import build_network, load_tokenizer
from claimstream.models.weights import find_base, find_weights
from claimstream.schemas.manifest import Stage

CLAIM = "The Orvale bridge was closed on Monday."
PASSAGE = "Engineers shut the Orvale bridge on Monday, after they had found a crack in one of its piers. "


def random_classifier(config, vocabulary, folder):
    torch.manual_seed(0)
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(vocabulary).save_pretrained(folder)
    return find_weights(Stage.VERDICTS, str(folder))


def tiny_classifier(kind, folder, **changes):
    config = transformers.AutoConfig.for_model(
        kind,
        hidden_size=16,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.5,
        id2label=dict(enumerate(["contradiction", "neutral", "entailment"])),
        **changes,
    )
    return random_classifier(config, find_base("sentence-transformers/all-MiniLM-L6-v2"), folder)


@torch.no_grad()
def before_and_after(weights, texts):
    network, tokenizer = build_network(weights), load_tokenizer(weights)
    tokenizer.no_padding()
    tokenizer.enable_truncation(weights.manifest.max_tokens)
    tokens = pad(tokenizer.encode_batch([texts, texts[::-1]]))
    inputs = {name: torch.from_numpy(array) for name, array in tokens.items()}
    assert inputs["attention_mask"].all()
    stock = network(**inputs)
    use_unpadded_layers(network, weights.manifest.max_tokens)
    assert any("first_norm" in name for name, _ in network.named_modules())
    return stock, network(**inputs)


@pytest.mark.parametrize("stage", [Stage.DETECTION, Stage.RERANKING])
def test_a_bert_gives_the_same_outputs(stage):
    weights = find_weights(stage, f"shipped:{stage}")
    stock, ours = before_and_after(weights, (CLAIM, PASSAGE))
    torch.testing.assert_close(ours, stock, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("kind", ["bert", "electra", "roberta", "xlm-roberta"])
def test_a_classifier_of_another_family_gives_the_same_outputs(kind, tmp_path):
    stock, ours = before_and_after(tiny_classifier(kind, tmp_path, num_hidden_layers=2), (PASSAGE, CLAIM))
    torch.testing.assert_close(ours, stock, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("passage", "most_error"), [("Shut.", 1e-3), (PASSAGE, 0.1), (PASSAGE * 20, 0.2)])
def test_a_deberta_is_exact_at_short_distances_and_close_up_to_the_longest_input(passage, most_error):
    claim = "It shut." if passage == "Shut." else CLAIM
    stock, ours = before_and_after(find_weights(Stage.VERDICTS, "shipped:verdicts"), (passage, claim))
    torch.testing.assert_close(ours, stock, atol=most_error, rtol=0)


def test_a_model_that_keeps_its_layers_and_reads_its_own_tables_is_converted(tmp_path):
    relative = {"relative_attention": True, "pos_att_type": "c2p|p2c"}
    weights = tiny_classifier(
        "deberta", tmp_path / "base", num_hidden_layers=1, pooler_hidden_size=16, **relative
    )

    folder = convert_once(weights, tmp_path / "cache")

    assert (folder / GRAPH_FILE).exists()


def test_a_deberta_that_needs_every_distance_is_converted_with_them(tmp_path, caplog):
    base = find_weights(Stage.VERDICTS, "shipped:verdicts").base
    tiny = {"hidden_size": 32, "pooler_hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.AutoConfig.from_pretrained(base, num_hidden_layers=2, initializer_range=0.5, **tiny)
    weights = random_classifier(config, base, tmp_path / "base")

    caplog.set_level("INFO")
    folder = convert_once(weights, tmp_path / "cache")

    assert caplog.text.count("Running the original") == 2
    assert (folder / GRAPH_FILE).exists()
