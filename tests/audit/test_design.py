import numpy as np
import pytest
from scipy.stats import binomtest

from claimstream.audit.design import allocate, estimate_share
from claimstream.errors import UsageError
from claimstream.schemas.audits import Stratum

STRATA = (Stratum.REFUTED, Stratum.UNSETTLED, Stratum.SUPPORTED, Stratum.NO_CLAIM)
# Where the models put a false post, and where they put any other.
MODELS = {
    "good": ((0.85, 0.1, 0.01, 0.04), (0.01, 0.3, 0.14, 0.55)),
    "useless": ((0.15, 0.3, 0.1, 0.45), (0.15, 0.3, 0.1, 0.45)),
    "backwards": ((0.0, 0.05, 0.15, 0.8), (0.5, 0.3, 0.1, 0.1)),
    "silent": ((0.001, 0.001, 0.001, 0.997), (0.001, 0.001, 0.001, 0.997)),
}


def simulate(models, truth, posts, size, draws=1000):
    """How often the interval holds the truth, its mean width, and that of a plain random sample's."""
    random = np.random.default_rng(16)
    false, others = (
        random.multinomial(round(posts * share), places)
        for share, places in zip((truth, 1 - truth), MODELS[models], strict=True)
    )
    false, others = false[false + others > 0], others[false + others > 0]
    sizes = dict(zip(STRATA, (false + others).tolist(), strict=False))
    taken = [allocate(sizes, size)[stratum] for stratum in sizes]
    yes = random.hypergeometric(false, others, taken, (draws, len(taken)))
    share, low, high = estimate_share(false + others, taken, yes)
    assert share.mean() == pytest.approx(truth, abs=0.005)

    plain = random.hypergeometric(false.sum(), others.sum(), size, draws) / size
    wilson = 2 * 1.96 * np.sqrt(plain * (1 - plain) / size + 0.9604 / size**2) / (1 + 3.8416 / size)
    return np.mean((low <= truth) & (truth <= high)), np.mean(high - low), np.mean(wilson)


@pytest.mark.parametrize(("posts", "size"), [(100_000, 100), (100_000, 400), (100_000, 2000), (1000, 300)])
@pytest.mark.parametrize("truth", [0.01, 0.1, 0.4])
@pytest.mark.parametrize("models", MODELS)
def test_the_interval_holds_the_truth_however_wrong_the_models_are(models, truth, posts, size):
    assert simulate(models, truth, posts, size)[0] >= 0.93


@pytest.mark.parametrize("truth", [0.01, 0.1, 0.4])
def test_good_models_make_it_narrower_than_a_plain_random_samples(truth):
    _, width, plain_width = simulate("good", truth, 100_000, 400)
    assert width < plain_width


def test_one_stratum_gives_clopper_and_pearsons_interval():
    for yes in (0, 5, 20):
        exact = binomtest(yes, 20).proportion_ci()
        assert estimate_share([10**12], [20], [yes]) == pytest.approx((yes / 20, *exact), abs=1e-6)


def test_a_collection_that_is_labelled_whole_is_certain():
    assert estimate_share([4, 6], [4, 6], [3, 0]) == pytest.approx((0.3, 0.3, 0.3))


def test_a_stratum_with_no_label_may_have_any_share():
    assert estimate_share([5, 5], [5, 0], [1, 0]) == pytest.approx((0.2, 0.1, 0.6))


def test_every_stratum_is_sampled_and_none_past_its_size():
    sizes = {Stratum.REFUTED: 3, Stratum.SUPPORTED: 20, Stratum.NO_CLAIM: 100_000}

    assert allocate(sizes, 50) == {Stratum.REFUTED: 3, Stratum.SUPPORTED: 5, Stratum.NO_CLAIM: 42}
    assert allocate(sizes, 3) == dict.fromkeys(sizes, 1)
    assert allocate({Stratum.REFUTED: 3, Stratum.SUPPORTED: 20}, 50) == {"refuted": 3, "supported": 20}
    with pytest.raises(UsageError, match="3 strata"):
        allocate(sizes, 2)
