from pathlib import Path

import numpy as np

from claimstream.evaluation.finding import find_claims
from claimstream.evaluation.posts import read_labelled_posts
from claimstream.evaluation.report import PRODUCT, Estimate, Report, Rows, estimate, share
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings

_NONE = "none"


def evaluate_stance(file: Path, settings: Settings) -> Report:
    """Which posts give a claim and, of those that give one, how many have the right stance on it."""
    posts = read_labelled_posts(file, settings)
    truth = np.array([post.stance or _NONE for post in posts])
    given = np.array(
        [one.claims[0].post_stance if one.claims else _NONE for one in find_claims(posts, settings)]
    )

    def score(answers: np.ndarray) -> dict[str, Estimate]:
        def scores(rows: Rows) -> dict[str, float]:
            ours, true = answers[rows], truth[rows]
            gave, has_claim, asserts = ours != _NONE, true != _NONE, true == PostStance.ASSERTS
            return {
                "claims_kept": share(gave[has_claim]),
                "others_let_through": share(gave[~has_claim]),
                "right_on_assertions": share((ours == true)[gave & asserts]),
                "right_on_denials_and_questions": share((ours == true)[gave & has_claim & ~asserts]),
            }

        return estimate(scores, len(posts))

    names = [*map(str, PostStance), _NONE]
    confusion = {
        label: {name: int(((truth == label) & (given == name)).sum()) for name in names} for label in names
    }
    systems = {
        PRODUCT: score(given),
        "every post asserts": score(np.full(len(posts), PostStance.ASSERTS.value)),
    }
    return Report(len(posts), systems, {"confusion": confusion})
