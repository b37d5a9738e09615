"""Finding claims from the evidence's side: by the words that they use, and by what they have cited."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import log

from sqlalchemy import delete, select

from claimstream.schemas.results import Claim
from claimstream.store.searching import source_key, word_keys
from claimstream.store.tables import citations, claim_words
from claimstream.store.transaction import Transaction

# A word finds only the latest claims that use it, so a search costs no more as the claims grow.
_CLAIMS_A_WORD = 2000


def index_words(transaction: Transaction, texts: Mapping[str, str]) -> None:
    """By claim id. The caller has locked the claims."""
    added = int(transaction.now.timestamp())
    transaction.insert_missing(
        claim_words,
        [{"claim_id": id, "word": word, "added": added} for id in texts for word in word_keys(texts[id])],
    )


def forget_words(transaction: Transaction, ids: Collection[str]) -> None:
    transaction.execute(delete(claim_words).where(claim_words.c.claim_id.in_(ids)))


def claims_sharing_words(transaction: Transaction, text: str, limit: int) -> list[str]:
    """The ids of the claims that share most words with the text. A rare word counts for more."""
    scores: Counter[str] = Counter()
    latest = select(claim_words.c.claim_id).order_by(claim_words.c.added.desc()).limit(_CLAIMS_A_WORD)
    for word in sorted(word_keys(text)):
        if ids := transaction.scalars(latest.where(claim_words.c.word == word)):
            scores.update(dict.fromkeys(ids, round(100 * log(4 * _CLAIMS_A_WORD / len(ids)))))
    return [id for id, _ in scores.most_common(limit)]


def index_citations(transaction: Transaction, claim_id: str, verdict: Claim) -> None:
    transaction.insert_missing(
        citations, [{"claim_id": claim_id, "source": key} for key in sorted(sources_of(verdict))]
    )


def sources_of(verdict: Claim) -> set[str]:
    passages = {source_key(passage.id, passage.text) for passage in verdict.evidence}
    return passages | {source_key(match.id, match.claim) for match in verdict.fact_checks}
