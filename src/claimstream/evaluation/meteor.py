"""METEOR as the CheckThat! lab scores it: NLTK's, on lower-cased words."""

from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace

from nltk.corpus import wordnet
from nltk.tokenize import NLTKWordTokenizer
from nltk.translate.meteor_score import single_meteor_score

from claimstream.english.sentences import split_sentences
from claimstream.monitoring.logs import get_logger

_NO_SYNONYMS = SimpleNamespace(synsets=lambda _: [])
_tokenizer = NLTKWordTokenizer()

log = get_logger(__name__)


@cache
def has_synonyms() -> bool:
    try:
        wordnet.ensure_loaded()
    except LookupError:
        log.warning(
            "WordNet is missing, so METEOR counts no synonyms and is lower than published scores. "
            "Get it with `python -m nltk.downloader wordnet`"
        )
        return False
    return True


def meteor(gold: Sequence[str], written: Sequence[str]) -> list[float]:
    synonyms = wordnet if has_synonyms() else _NO_SYNONYMS
    return [
        single_meteor_score(_tokens(theirs), _tokens(ours), wordnet=synonyms)
        for theirs, ours in zip(gold, written, strict=True)
    ]


def _tokens(text: str) -> list[str]:
    return [token.lower() for sentence in split_sentences(text) for token in _tokenizer.tokenize(sentence)]
