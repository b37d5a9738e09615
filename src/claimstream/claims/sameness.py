"""Whether two texts say the same thing: by rule where that settles it, and otherwise by the classifier."""

from collections.abc import Iterable, Sequence
from itertools import islice

from claimstream.claims.days import with_dates_for_days
from claimstream.claims.framing import DENIAL
from claimstream.claims.keys import plain
from claimstream.claims.particulars import may_be_same
from claimstream.models.classifier import Classifier
from claimstream.models.decision import SUPPORTED
from claimstream.schemas.claims import StoredClaim

# The inner product from which two claims are worth comparing.
NEAR = 0.75

_MOST_TESTED = 2
_LEAST_SUPPORT = 0.6
_ARTICLES = frozenset(["a", "an", "the"])


def find_twin(claim: StoredClaim, near: Iterable[StoredClaim], classifier: Classifier) -> StoredClaim | None:
    """The first of the near claims that says all that `claim` says, and no more."""
    text = _wording(claim)
    for other in islice((other for other in near if _may_merge(claim, other)), _MOST_TESTED):
        theirs = _wording(other)
        if (
            has_same_words(text, theirs)
            or min(support([text, theirs], [theirs, text], classifier)) >= _LEAST_SUPPORT
        ):
            return other
    return None


def support(premises: Sequence[str], claims: Sequence[str], classifier: Classifier) -> list[float]:
    """For each pair, how likely it is that whoever says the premise says the claim."""
    readings = classifier.read(claims, [[premise] for premise in premises])
    return [float(reading.stances[0, SUPPORTED]) for reading in readings]


def has_same_words(text: str, other: str) -> bool:
    first, second = ([word for word in plain(one).split() if word not in _ARTICLES] for one in (text, other))
    return first == second


def _may_merge(claim: StoredClaim, other: StoredClaim) -> bool:
    return (
        bool(other.text)
        and claim.traits.context == other.traits.context
        and may_be_same(_wording(claim), _wording(other))
    )


def _wording(claim: StoredClaim) -> str:
    return with_dates_for_days(claim.text.removeprefix(DENIAL))
