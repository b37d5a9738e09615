"""Stories whose claims have written vectors, so that no test depends on what a model makes of a wording."""

import re

import numpy as np

from claimstream.narratives.joining import Joiner
from claimstream.schemas.claims import DENIAL, CheckedClaim, StoredClaim
from claimstream.schemas.events import Lane
from claimstream.schemas.results import PostStance, Verdict
from claimstream.schemas.values import digest
from claimstream.store.narratives.lookup import narrative_of
from tests.store.scenes import arrival, checked, claim, drain

CLOSED = "The bridge is closed to traffic."
SHUT = "Police have shut the bridge."
CRACKED = "The bridge has a crack in it."
OPEN = DENIAL + CLOSED
LEAD = "The water has lead in it."
BROWN = "The water is turning brown."

_SUBJECTS = ("bridge", "water", "toll", "school", "dam")
DIMENSION = 384


def vector(text):
    """Claims are alike if the first subject that they name is the same."""
    named = re.search("|".join(_SUBJECTS), text.lower())
    return np.eye(DIMENSION, dtype=np.float32)[_SUBJECTS.index(named[0]) if named else -1]


def new_joiner(database):
    return Joiner(database, lambda claims: np.array([vector(one.statement) for one in claims]))


def join_all(database):
    joiner = new_joiner(database)
    while joiner.join():
        pass


def made(text, verdict=Verdict.REFUTED, asks=False):
    stance = PostStance.ASKS if asks else PostStance.DENIES if text.startswith(DENIAL) else PostStance.ASSERTS
    stored = StoredClaim.from_text(digest(text), text, vector=vector(text).astype("<f2").tobytes())
    return CheckedClaim.of(stored, claim(text, verdict, post_stance=stance), None)


def post(ledger, text, *authors, verdict=Verdict.REFUTED, asks=False, **fields):
    """One post by each author, with the id `AUTHOR: TEXT`. Its claim does not join a narrative yet."""
    ledger.accept([arrival(f"{name}: {text}", text, author=name, **fields) for name in authors], Lane.LIVE)
    drain(ledger, lambda one: checked(one, made(text, verdict, asks)))


def tell(ledger, text, *authors, **options):
    """The same, and then gives the id of the claim's narrative."""
    post(ledger, text, *authors, **options)
    join_all(ledger.database)
    return narrative_of(ledger.database, digest(text))


def tell_of_the_bridge(ledger):
    """Four accounts assert it, two deny it and one asks."""
    tell(ledger, SHUT, "ann", "dee", verdict=Verdict.NOT_ENOUGH_EVIDENCE)
    tell(ledger, CLOSED, "ann", "bob", "cy")
    tell(ledger, OPEN, "eve", "fay", verdict=Verdict.NOT_ENOUGH_EVIDENCE)
    return tell(ledger, CRACKED, "gus", asks=True)
