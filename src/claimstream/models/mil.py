"""Multi-instance pooling: from each passage's logits to its bag's.

The same lines run on NumPy arrays in serving and on torch tensors in training, so `xp` is either module.
"""

from typing import Any

from claimstream.schemas.manifest import Pooling
from claimstream.schemas.results import Verdict

# The columns of a classifier's logits.
VERDICTS = list(Verdict)
SUPPORTED, REFUTED, CONFLICTING, NOT_ENOUGH = range(len(VERDICTS))
# What fills the empty places of a padded bag: low enough to count for nothing, and still finite.
ABSENT = -1e4


def pool(outputs: Any, pooling: Pooling, xp: Any) -> tuple[Any, Any]:
    """The bags' logits, (..., 4), and each passage's share in each of them, (..., passages, 4).

    `outputs` is (..., passages, 5): four logits z(i, c) and an attention score.
    """
    logits, attention = outputs[..., :-1], outputs[..., -1:]
    if pooling is Pooling.ATTENTION:
        shares = xp.exp(attention - _log_sum_exp(attention, xp)) * xp.ones_like(logits)
        return (shares * logits).sum(axis=-2), shares
    pooled = (
        _log_sum_exp(logits, xp) if pooling is Pooling.LOGSUMEXP else xp.amax(logits, axis=-2, keepdims=True)
    )
    return pooled[..., 0, :], xp.exp(logits - _log_sum_exp(logits, xp))


def _log_sum_exp(values: Any, xp: Any) -> Any:
    peak = xp.amax(values, axis=-2, keepdims=True)
    return peak + xp.log(xp.exp(values - peak).sum(axis=-2, keepdims=True))
