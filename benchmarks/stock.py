"""The stock recipe, as a user would write it from the papers: four hub models, fp32, one post at a time."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import faiss
import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, AutoTokenizer

from claimstream.models.prompt import prompt
from claimstream.models.weights import find_base
from claimstream.schemas.results import Verdict
from claimstream.settings.profiles import PROFILES

PAPER = PROFILES["reference"]
PAIR_TOKENS = 256
NEW_TOKENS = 48


class StockRecipe:
    def __init__(
        self, passages: Sequence[str], vectors: np.ndarray | None = None, device: str = "cpu"
    ) -> None:
        """Embedding the passages is set-up, and is not what is timed, so their vectors may be given."""
        classifier = find_base(PAPER.verdicts_model)
        self._embedder = SentenceTransformer(str(find_base(PAPER.embedding_model)), device=device)
        self._reranker = CrossEncoder(
            str(find_base(PAPER.reranking_model)), max_length=PAIR_TOKENS, device=device
        )
        self._tokenizer = AutoTokenizer.from_pretrained(classifier)
        self._classifier = AutoModelForSequenceClassification.from_pretrained(
            classifier, dtype=torch.float32
        ).to(device)
        self._passages, self._device = passages, device
        if vectors is None:
            vectors = self._embedder.encode(list(passages), normalize_embeddings=True)
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    @cached_property
    def _writer(self) -> tuple[Any, Any]:
        folder = find_base(PAPER.normalization_model)
        model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).to(self._device)
        return AutoTokenizer.from_pretrained(folder), model

    def normalize(self, post: str) -> str:
        tokenizer, model = self._writer
        tokens = tokenizer(prompt(post), return_tensors="pt", truncation=True).to(self._device)
        with torch.inference_mode():
            written = model.generate(**tokens, max_new_tokens=NEW_TOKENS)
        return tokenizer.decode(written[0], skip_special_tokens=True)

    @torch.inference_mode()
    def verify(self, claim: str) -> Verdict:
        """An NLI model that has not been trained further knows only two of the papers' three verdicts."""
        vector = self._embedder.encode([claim], normalize_embeddings=True)
        found = [
            self._passages[row] for row in self._index.search(vector, PAPER.retrieve_depth)[1][0] if row >= 0
        ]
        scores = self._reranker.predict([(claim, passage) for passage in found])
        bag = [found[row] for row in np.argsort(-scores)[: PAPER.bag_size]]
        pairs = self._tokenizer(
            bag,
            [claim] * len(bag),
            return_tensors="pt",
            padding=True,
            truncation=True,
            max_length=PAIR_TOKENS,
        )
        logits = self._classifier(**pairs.to(self._device)).logits.logsumexp(dim=0)
        labels = self._classifier.config.label2id
        return (
            Verdict.SUPPORTED
            if logits[labels["ENTAILMENT"]] > logits[labels["CONTRADICTION"]]
            else Verdict.REFUTED
        )
