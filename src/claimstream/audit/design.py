"""How many posts to draw from each stratum, and what their labels say of the collection.

The models' verdicts only decide where the labels are spent. Each stratum is weighted by its true size, so
wrong verdicts widen the interval and never bias it.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv

from claimstream.errors import UsageError
from claimstream.schemas.audits import Stratum

Shares = NDArray[np.float64]

# A guess at each stratum's share of `yes`. The nearer it is to a half, the more labels the stratum needs.
_GUESSES = {
    Stratum.REFUTED: 0.5,
    Stratum.UNSETTLED: 0.15,
    Stratum.SUPPORTED: 0.05,
    Stratum.NO_CLAIM: 0.05,
    Stratum.UNCHECKED: 0.1,
}
_LEAST_A_STRATUM = 5
_TAIL = 0.025


def allocate(sizes: Mapping[Stratum, int], size: int) -> dict[Stratum, int]:
    """Neyman's allocation, in whole posts: each goes to the stratum where it cuts the variance most."""
    if size < len(sizes):
        raise UsageError(
            f"The posts fall in {len(sizes)} strata, so --size must be at least that. "
            "A few hundred give a useful interval."
        )
    strata = sorted(sizes)
    room = np.array([sizes[stratum] for stratum in strata])
    guesses = np.array([_GUESSES[stratum] for stratum in strata])
    variances = room.astype(float) ** 2 * guesses * (1 - guesses)
    taken = np.minimum(room, min(_LEAST_A_STRATUM, size // len(strata)))
    for _ in range(min(size, room.sum()) - taken.sum()):
        taken[np.argmax((taken < room) * variances / (taken * (taken + 1)))] += 1
    return dict(zip(strata, taken.tolist(), strict=True))


def estimate_share(sizes: ArrayLike, labelled: ArrayLike, yes: ArrayLike) -> tuple[Shares, Shares, Shares]:
    """The share of `yes`, and the two ends of its 95% interval. Strata run along the last axis."""
    sizes, labelled, yes = np.broadcast_arrays(*(np.asarray(one, float) for one in (sizes, labelled, yes)))
    seen = sizes * (labelled > 0)  # a stratum with no label takes the share of the others
    share = (seen * yes / np.maximum(labelled, 1)).sum(-1) / seen.sum(-1)
    low, high = 1 - _highest_share(sizes, labelled, labelled - yes), _highest_share(sizes, labelled, yes)
    return share, np.minimum(low, share), np.maximum(high, share)


def _highest_share(sizes: Shares, labelled: Shares, yes: Shares) -> Shares:
    """Suppose that one more post had been drawn, and was `yes`, in the stratum where that matters most.

    The textbook standard error would call a large stratum certain whenever its sample holds no `yes`.
    """
    extra = np.eye(sizes.shape[-1])  # one row for each stratum that the post could be in
    sizes, labelled, yes = (counts[..., None, :] for counts in (sizes, labelled, yes))
    weights = sizes / sizes.sum(-1, keepdims=True)
    yes = np.where(labelled > 0, yes, 1)  # a stratum with no label may be `yes` throughout
    drawn = np.maximum(labelled, 1)
    seen, supposed = yes / drawn, (yes + extra) / (drawn + extra)
    doubt = np.sqrt(1 - labelled / sizes)  # a stratum that is labelled whole is certain
    mean = (weights * (seen + doubt * (supposed - seen))).sum(-1)
    variance = ((weights * doubt) ** 2 * supposed * (1 - supposed) / (drawn + extra + 1)).sum(-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        trials = mean * (1 - mean) / variance - 1  # of the beta distribution with that mean and variance
        limits = np.where(variance > 0, betaincinv(mean * trials, (1 - mean) * trials, 1 - _TAIL), mean)
    highest: Shares = limits.max(-1).clip(0, 1)
    return highest
