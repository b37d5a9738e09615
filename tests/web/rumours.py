"""Claims with a chosen spread and verdict."""

from claimstream.schemas.events import Lane
from claimstream.schemas.results import Citation, FactCheckMatch, Verdict
from claimstream.schemas.values import digest
from tests.store.scenes import arrival, checked, claim, drain

BRIDGE = "The bridge is closed."
WATER = "The water holds lead."
MARKUP = '<img src=x onerror="document.title=1"><b>bold'


def spread(ledger, text, accounts=1, verdict=Verdict.REFUTED, *, first=0, cites=None, **post_fields):
    """One post from each of `accounts` accounts, with the ids `TEXT 0`, `TEXT 1`… Returns the claim's id."""
    arrivals = [
        arrival(f"{text} {n}", f"{text} Copy {n}.", **{"author": f"account {n}", **post_fields})
        for n in range(first, first + accounts)
    ]
    ledger.accept(arrivals, Lane.LIVE)
    drain(ledger, lambda post: checked(post, claim(text, verdict).model_copy(update=cites or {})))
    return digest(text)


def spread_markup(ledger):
    """A claim with markup, or a script's address, in every field that comes from outside."""
    outside = {"url": "javascript:alert(1)", "publisher": MARKUP}
    cites = {
        "reason": MARKUP,
        "evidence": (Citation(id=MARKUP, text=MARKUP, relevance=1, weight=1, **outside),),
        "fact_checks": (
            FactCheckMatch(id="f", claim=MARKUP, rating=MARKUP, title=MARKUP, score=1, **outside),
        ),
    }
    return spread(ledger, MARKUP, 2, cites=cites, author=MARKUP, source=MARKUP, url=outside["url"])
