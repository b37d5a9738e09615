"""METEOR as the CheckThat! lab scores it: NLTK's, on lower-cased words."""

from collections.abc import Sequence

from nltk.corpus import wordnet
from nltk.tokenize import NLTKWordTokenizer
from nltk.translate.meteor_score import single_meteor_score

from claimstream.errors import UsageError
from claimstream.text.sentences import split_sentences

_tokenizer = NLTKWordTokenizer()


def require_wordnet() -> None:
    """Without synonyms the scores are far lower, and cannot be compared with anyone's."""
    try:
        wordnet.ensure_loaded()
    except LookupError:
        raise UsageError("METEOR needs WordNet. Get it with `python -m nltk.downloader wordnet`.") from None


def meteor(gold: Sequence[str], written: Sequence[str]) -> list[float]:
    return [
        single_meteor_score(_tokens(theirs), _tokens(ours))
        for theirs, ours in zip(gold, written, strict=True)
    ]


def _tokens(text: str) -> list[str]:
    return [token.lower() for sentence in split_sentences(text) for token in _tokenizer.tokenize(sentence)]
