"""Models of one family share a vocabulary in memory. DeBERTa's takes a third of a second and 100 MB."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

_VOCABULARY_FILE = "vocabulary.json"
_RULES_FILE = "rules.json"
_NO_VOCABULARY = {"type": "WordLevel", "vocab": {}, "unk_token": ""}


def split_tokenizer(file: Path, target: Path) -> None:
    """Save a tokenizer's vocabulary apart from its rules, so that equal vocabularies give equal files."""
    whole = json.loads(file.read_bytes())
    model = whole["model"]
    if model["type"] == "Unigram":
        # SentencePiece's scores have 32 bits. The digits beyond them differ from one copy to the next.
        model["vocab"] = [(piece, float(np.float32(score))) for piece, score in model["vocab"]]
    (target / _VOCABULARY_FILE).write_text(json.dumps({"model": model}, separators=(",", ":")))
    (target / _RULES_FILE).write_text(json.dumps(whole | {"model": _NO_VOCABULARY}))


def read_tokenizer(folder: Path) -> Any:
    """A tokenizer of the caller's own, whose length it may set, from what `split_tokenizer` saved."""
    rules = Tokenizer.from_file(str(folder / _RULES_FILE))
    tokenizer = Tokenizer(_parse_vocabulary((folder / _VOCABULARY_FILE).read_bytes()))
    for part in ("normalizer", "pre_tokenizer", "post_processor", "decoder"):
        setattr(tokenizer, part, getattr(rules, part))
    tokenizer.add_tokens([token for _, token in sorted(rules.get_added_tokens_decoder().items())])
    return tokenizer


@lru_cache(maxsize=8)
def _parse_vocabulary(content: bytes) -> Any:
    return Tokenizer.from_buffer(content).model
