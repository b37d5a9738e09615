import numpy as np
import pytest
import torch

from claimstream.models.mil import ABSENT, pool
from claimstream.schemas.manifest import Pooling

BAG = np.array([[2.0, 0, -1, 1, 0], [0, 3, -1, 1, np.log(3)]])


@pytest.mark.parametrize(
    ("pooling", "expected"),
    [
        (Pooling.MAX, [2, 3, -1, 1]),
        (Pooling.LOGSUMEXP, np.log(np.exp(BAG[:, :4]).sum(axis=0))),
        (Pooling.ATTENTION, [0.5, 2.25, -1, 1]),
    ],
)
def test_pooling_follows_the_papers_formulas_with_or_without_padding(pooling, expected):
    logits, shares = pool(BAG, pooling, np)
    assert logits == pytest.approx(expected)
    assert shares.sum(axis=0) == pytest.approx(1)
    padded = torch.tensor(np.vstack([BAG, [ABSENT] * 5]))[None]
    assert pool(padded, pooling, torch)[0][0].numpy() == pytest.approx(expected)
