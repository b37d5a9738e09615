"""Between logits and probabilities. SciPy has these too, but takes a worker a second to import."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def sigmoid(logits: ArrayLike) -> NDArray[Any]:
    return np.asarray(np.exp(-np.logaddexp(0, -np.asarray(logits, np.float64))))


def logit(probabilities: ArrayLike) -> NDArray[Any]:
    """Kept within about ±7, so that a saturated score cannot outweigh all others."""
    clipped = np.clip(np.asarray(probabilities, np.float64), 1e-3, 1 - 1e-3)
    return np.asarray(np.log(clipped / (1 - clipped)))


def softmax(logits: ArrayLike) -> NDArray[Any]:
    values = np.asarray(logits, np.float64)
    return np.asarray(np.exp(values - np.logaddexp.reduce(values, axis=-1, keepdims=True)))
