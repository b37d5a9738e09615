"""The torch modules. Training, the torch back end and conversion all build theirs here."""

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file
from torch import Tensor, nn

from claimstream.errors import UsageError
from claimstream.models.weights import Weights
from claimstream.schemas.manifest import Stage
from claimstream.schemas.results import PostStance

# A trained file holds whole tensors, and low-rank pairs whose product is added to the weight that they name.
DOWN, UP = ".down", ".up"
_NLI_LABELS = ("entail", "contradict", "neutral")
_READ_FIRST_TOKEN = ("bert", "deberta-v2", "roberta")
_SKIMMED_WIDTH = 64


class EmbeddingNetwork(nn.Module):
    """A unit vector for each text."""

    def __init__(self, base: Path) -> None:
        from sentence_transformers import SentenceTransformer

        super().__init__()
        self.model = SentenceTransformer(str(base), device="cpu", model_kwargs={"dtype": torch.float32})

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        vectors = self.model({"input_ids": input_ids, "attention_mask": attention_mask})["sentence_embedding"]
        return nn.functional.normalize(vectors.float(), dim=-1)


class TokenNetwork(nn.Module):
    """A logit for each token, and zero for padding. It may keep only the base's lowest `layers`."""

    def __init__(self, base: Path, layers: int | None = None) -> None:
        super().__init__()
        config = transformers.AutoConfig.from_pretrained(base)
        if layers:
            config.num_hidden_layers = min(layers, config.num_hidden_layers)
        self.model = _pretrained(transformers.AutoModel, base, config=config)
        self.head = nn.Linear(self.model.config.hidden_size, 1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        hidden = self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        logits: Tensor = self.head(hidden).squeeze(-1)
        return logits * attention_mask


class SkimmingNetwork(nn.Module):
    """Reads three tokens at a time, by the base's word vectors and none of its layers.

    Each token gets the whole text's logit, so the outputs are read as the detector's are.
    """

    def __init__(self, base: Path) -> None:
        super().__init__()
        vectors = _pretrained(transformers.AutoModel, base).get_input_embeddings().weight.detach()
        self.words = nn.Embedding.from_pretrained((vectors - vectors.mean(0)) / vectors.std())
        self.dropout = nn.Dropout(0.2)
        self.head = nn.ModuleList(
            [
                nn.Linear(vectors.size(1), _SKIMMED_WIDTH),
                nn.Conv1d(_SKIMMED_WIDTH, _SKIMMED_WIDTH, 3, padding=1),
                nn.Linear(2 * _SKIMMED_WIDTH, 1),
            ]
        )

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        narrow, convolve, score = self.head
        mask = attention_mask[:, None]
        words = narrow(self.dropout(self.words(input_ids))).transpose(1, 2) * mask
        phrases = convolve(words).relu() * mask
        logits: Tensor = score(self.dropout(torch.cat([phrases.sum(2) / mask.sum(2), phrases.amax(2)], 1)))
        return logits * attention_mask


class StanceNetwork(nn.Module):
    """For a post, perhaps paired with the one that it answers: a logit for each stance, then for no claim."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        self.model = _pretrained(transformers.AutoModel, base)
        self.head = nn.Linear(self.model.config.hidden_size, len(PostStance) + 1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        hidden = self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        mask = attention_mask[..., None]
        logits: Tensor = self.head((hidden * mask).sum(1) / mask.sum(1))
        return logits


class PairNetwork(nn.Module):
    """A cross-encoder's logits for each pair of texts."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        self.model = _pretrained(transformers.AutoModelForSequenceClassification, base)
        if self.model.config.model_type in _READ_FIRST_TOKEN:
            # The heads read the first token alone, so most of the last layer's work on the others is wasted.
            last = self.model.base_model.encoder.layer[-1]
            last.attention.output.register_forward_pre_hook(lambda _, both: tuple(one[:, :1] for one in both))

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        logits: Tensor = self._read(input_ids, attention_mask, token_type_ids).logits
        return logits

    def _read(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor, **options: bool
    ) -> Any:
        # BERT learnt which text a token is from. RoBERTa and DeBERTa have no table for it.
        has_types = getattr(self.model.config, "type_vocab_size", 0) > 1
        types = {"token_type_ids": token_type_ids} if has_types else {}
        return self.model(input_ids=input_ids, attention_mask=attention_mask, **types, **options)


class VerdictNetwork(PairNetwork):
    """For each passage and claim: the four verdicts' logits, in `Verdict`'s order, then an attention score.

    Three logits are the NLI model's own. `conflicting` and attention come from a new head, which starts out
    silent, so an untrained network answers as its base does.
    """

    def __init__(self, base: Path) -> None:
        super().__init__(base)
        labels = {name.lower(): int(index) for index, name in self.model.config.id2label.items()}
        self.columns = [
            index for stem in _NLI_LABELS for name, index in labels.items() if name.startswith(stem)
        ]
        if len(self.columns) != len(_NLI_LABELS):
            raise UsageError(
                f"A classifier needs entailment, contradiction and neutral labels, not {list(labels)}."
            )
        self.head = nn.Linear(self.model.config.hidden_size, 2)
        self.head.load_state_dict(
            {"weight": torch.zeros_like(self.head.weight), "bias": torch.tensor([-3.0, 0])}
        )

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        output = self._read(input_ids, attention_mask, token_type_ids, output_hidden_states=True)
        supports, refutes, neutral = (output.logits[:, column] for column in self.columns)
        conflicts, attention = self.head(output.hidden_states[-1][:, 0]).unbind(-1)
        return torch.stack([supports, refutes, conflicts, neutral, attention], dim=-1)


class WritingNetwork(nn.Module):
    """A sequence-to-sequence model."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        self.model = _pretrained(transformers.AutoModelForSeq2SeqLM, base)


_NETWORKS: dict[Stage, type[nn.Module]] = {
    Stage.SKIMMING: SkimmingNetwork,
    Stage.DETECTION: TokenNetwork,
    Stage.EXTRACTION: TokenNetwork,
    Stage.STANCE: StanceNetwork,
    Stage.TAGGING: TokenNetwork,
    Stage.NORMALIZATION: WritingNetwork,
    Stage.EMBEDDING: EmbeddingNetwork,
    Stage.MATCHING: PairNetwork,
    Stage.RERANKING: PairNetwork,
    Stage.VERDICTS: VerdictNetwork,
}


def build_network(weights: Weights) -> nn.Module:
    """In fp32 on the CPU, ready for inference, with any adapters merged in."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    stage, layers = weights.manifest.stage, weights.manifest.layers
    if layers and _NETWORKS[stage] is not TokenNetwork:
        raise UsageError(f"A {stage} model keeps all of its base's layers. Leave `layers` out.")
    network = TokenNetwork(weights.base, layers) if layers else _NETWORKS[stage](weights.base)
    if weights.trained:
        _merge(network, load_file(weights.trained))
    return network.eval()


@torch.no_grad()
def _merge(network: nn.Module, trained: dict[str, Tensor]) -> None:
    for name, tensor in trained.items():
        if name.endswith(UP):
            target = name.removesuffix(UP)
            network.get_parameter(target).add_(tensor.float() @ trained[target + DOWN].float())
        elif not name.endswith(DOWN):
            network.get_parameter(name).copy_(tensor)


def load_tokenizer(weights: Weights) -> Any:
    """The `tokenizers.Tokenizer` that transformers would use."""
    return transformers.AutoTokenizer.from_pretrained(weights.base).backend_tokenizer


def _pretrained(kind: Any, base: Path, **options: Any) -> Any:
    return kind.from_pretrained(base, dtype=torch.float32, use_safetensors=True, **options)
