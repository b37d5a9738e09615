"""Committing claims, their verdicts and the links from posts to them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from more_itertools import map_reduce
from sqlalchemy import Row, bindparam, func, select, update

from claimstream.schemas.claims import CheckedClaim, StoredClaim, StoredMention, StoredVerdict
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.opinions import Outcome
from claimstream.schemas.results import Claim, Result, Versions
from claimstream.store.claims.indexes import index_citations, index_words
from claimstream.store.claims.lookup import read_claims, read_verdicts
from claimstream.store.claims.precedence import Offer, outranks
from claimstream.store.claims.wording import text_columns
from claimstream.store.tables import claims, post_claims, verdicts
from claimstream.store.transaction import Transaction

# A claim's id, and the day that its verdict is as of.
Subject = tuple[str, date | None]

# These run once for each claim, and a statement takes longer to build than to run.
_APPEND = verdicts.insert().returning(verdicts.c.id)
_MAKE_CURRENT = (
    update(claims)
    .where(claims.c.id == bindparam("claim"))
    .values(
        verdict_id=bindparam("verdict"),
        disputed_by=select(verdicts.c.id)
        .where(verdicts.c.id == bindparam("verdict"), verdicts.c.opinion == Outcome.DISAGREES.value)
        .scalar_subquery(),
        revision=claims.c.revision + 1,
    )
)


@dataclass(frozen=True, slots=True)
class CheckedPost:
    number: int
    as_of: date | None
    result: Result
    spread: Mapping[str, Any]  # the columns that each of its mentions repeats


def write_claims(transaction: Transaction, checked: Sequence[CheckedPost]) -> dict[Subject, int]:
    """Store the posts' claims, verdicts and mentions. Returns the id of each claim's standing verdict."""
    made = [
        (post, position, _checked(claim))
        for post in checked
        for position, claim in enumerate(post.result.claims)
    ]
    if not made:
        return {}
    homes = _touch_claims(transaction, [claim for _, _, claim in made])
    offers = {
        (homes[claim.claim_id], post.as_of): Offer(claim, post.result.versions)
        for post, _, claim in reversed(made)
    }
    standing = offer_verdicts(transaction, offers)
    links: dict[tuple[int, str], dict[str, Any]] = {}
    for post, position, claim in made:
        home = homes[claim.claim_id]
        mention = asdict(claim.mention or StoredMention(home, claim.text, claim.post_stance))
        link = {
            **{name: value for name, value in mention.items() if name in post_claims.c},
            "post": post.number,
            "claim_id": home,
            "position": position,
            **post.spread,
            "verdict_id": standing[home, post.as_of] if post.as_of else None,
        }
        links.setdefault((post.number, home), link)
    transaction.execute_many(post_claims.insert(), list(links.values()))
    return standing


def offer_verdicts(transaction: Transaction, offers: Mapping[Subject, Offer]) -> dict[Subject, int]:
    """Store each offer that outranks the stored verdict, and say which stands. The caller has the locks."""
    before = read_verdicts(transaction, offers)
    standing, confirmed = {}, []
    for subject, offer in offers.items():
        claim, versions, old = offer.claim, offer.versions, before.get(subject)
        if old and not outranks(offer, old):
            standing[subject] = old.id
        elif old and versions and old.models == versions.models and _says_the_same(offer, old.claim):
            standing[subject] = old.id
            confirmed.append(
                {
                    "old": old.id,
                    "holds_through": versions.evidence_number,
                    "retrieved": _checked(claim).retrieved,
                }
            )
        else:
            # A review counts as having read the same evidence as the verdict that it replaces.
            seen = old.holds_through if old else None
            standing[subject] = append_verdict(transaction, subject[0], claim, versions, subject[1], seen)
            _put_in_force(transaction, subject, standing[subject], old)
    transaction.execute_many(update(verdicts).where(verdicts.c.id == bindparam("old")), confirmed)
    return standing


def append_verdict(
    transaction: Transaction,
    claim_id: str,
    claim: Claim,
    versions: Versions | None,
    as_of: date | None = None,
    holds_through: int | None = None,
) -> int:
    """Add `claim`'s verdict to the history of the claim `claim_id`. `versions` outranks `holds_through`."""
    row = claim.model_dump(mode="json", include=set(verdicts.c.keys()))
    row |= {
        "claim_id": claim_id,
        "as_of": as_of,
        "holds_through": holds_through,
        "created_at": transaction.now,
    }
    if versions:
        row |= {"profile": versions.profile, "models": versions.models, "evidence_version": versions.evidence}
        row |= {"holds_through": versions.evidence_number, "retrieved": _checked(claim).retrieved}
    verdict_id: int = transaction.execute(_APPEND, row).scalar_one()
    index_citations(transaction, claim_id, claim)
    return verdict_id


def make_current(transaction: Transaction, claim_id: str, verdict_id: int) -> None:
    """The caller has locked the claim and looked at the verdict that this one replaces."""
    transaction.execute(_MAKE_CURRENT, {"claim": claim_id, "verdict": verdict_id})
    transaction.log(ChangeKind.VERDICT, [verdict_id])


def lock_claims(transaction: Transaction, ids: Collection[str]) -> dict[str, Row[Any]]:
    """In order of id, as a commit takes them."""
    locking = select(claims).where(claims.c.id.in_(ids)).order_by(claims.c.id).with_for_update(key_share=True)
    return {row.id: row for row in transaction.execute(locking)}


def _checked(claim: Claim) -> CheckedClaim:
    return claim if isinstance(claim, CheckedClaim) else CheckedClaim(**dict(claim))


def _touch_claims(transaction: Transaction, made: Sequence[CheckedClaim]) -> dict[str, str]:
    """Create or touch each claim once, in id order. Maps each id to the claim that now stands for it."""
    known = read_claims(transaction, {claim.claim_id for claim in made})
    homes = {one.claim_id: known[one.claim_id].id if one.claim_id in known else one.claim_id for one in made}
    texts = {claim.id: claim.text for claim in known.values() if claim.text}
    by_home = map_reduce(made, lambda claim: homes[claim.claim_id])
    now = transaction.now
    insert = transaction.insert(claims)
    filled = {
        name: func.coalesce(claims.c[name], insert.excluded[name])
        for name in ("text", "searchable", "vector")
    }
    columns = {id: _columns(by_home[id], texts.get(id)) for id in sorted(by_home)}
    transaction.execute(
        insert.on_conflict_do_update(index_elements=[claims.c.id], set_={**filled, "last_seen_at": now}),
        [{"id": id, **columns[id], "first_seen_at": now, "last_seen_at": now} for id in columns],
    )
    new = {id: columns[id]["text"] for id in columns if id not in texts}
    index_words(transaction, new)
    transaction.log(ChangeKind.CLAIM, new)
    return homes


def _columns(made: Sequence[CheckedClaim], text: str | None) -> dict[str, Any]:
    """A claim's row. A new claim's text must be the wording of a post in this commit.

    The check may have taken the text from another post, which has been erased since or is not committed.
    """
    stored = made[0].stored or StoredClaim(made[0].claim_id, made[0].text)
    wordings = [claim.mention.wording if claim.mention else claim.text for claim in made]
    text = text or (stored.text if stored.text in wordings else wordings[0])
    return text_columns(text) | {
        "vector": stored.vector if text == stored.text else None,
        "context": stored.unsaid,
        "obstacle": stored.obstacle,
        "seen_through": stored.seen_through,
    }


def _says_the_same(offer: Offer, old: Claim) -> bool:
    is_new_opinion = offer.insists and offer.claim.explanation != old.explanation
    return not is_new_opinion and _grounds(offer.claim) == _grounds(old)


def _grounds(claim: Claim) -> object:
    """Scores are left out: they shift a little with the batch that a claim happens to be in."""
    cited = {(passage.id, passage.text) for passage in claim.evidence}
    return (
        claim.verdict,
        claim.basis,
        claim.explained_by,
        cited,
        {(match.id, match.claim, match.rating) for match in claim.fact_checks},
    )


def _put_in_force(
    transaction: Transaction, subject: Subject, verdict_id: int, old: StoredVerdict | None
) -> None:
    """A dated verdict is pinned to its posts, and is current only while the claim has no other."""
    claim_id, as_of = subject
    if as_of and old:
        of_day = select(verdicts.c.id).where(verdicts.c.claim_id == claim_id, verdicts.c.as_of == as_of)
        pinned = (post_claims.c.claim_id == claim_id) & post_claims.c.verdict_id.in_(of_day)
        transaction.execute(update(post_claims).where(pinned).values(verdict_id=verdict_id))
    if as_of:
        current = transaction.scalar(select(claims.c.verdict_id).where(claims.c.id == claim_id))
        if current not in (None, old and old.id):
            return
    make_current(transaction, claim_id, verdict_id)
