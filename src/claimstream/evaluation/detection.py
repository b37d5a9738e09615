from pathlib import Path

import numpy as np

from claimstream.english.cleaning import clean
from claimstream.evaluation.finding import find_claims
from claimstream.evaluation.posts import read_labelled_posts
from claimstream.evaluation.report import PRODUCT, Estimate, Report, Rows, estimate, share
from claimstream.settings import Settings


def evaluate_detection(file: Path, settings: Settings) -> Report:
    """A post is kept when it gives a claim."""
    posts = read_labelled_posts(file, settings)
    has_claim = np.array([post.has_claim for post in posts], bool)

    def score(kept: np.ndarray) -> dict[str, Estimate]:
        def scores(rows: Rows) -> dict[str, float]:
            ours, truth = kept[rows], has_claim[rows]
            return {
                "accuracy": share(ours == truth),
                "claims_kept": share(ours[truth]),
                "others_let_through": share(ours[~truth]),
            }

        return estimate(scores, len(posts))

    systems = {
        PRODUCT: np.array([bool(result.claims) for result in find_claims(posts, settings)]),
        "keep every post": np.ones(len(posts), bool),
        "keep posts with a digit": np.array(
            [any(map(str.isdigit, clean(post.text))) for post in posts], bool
        ),
    }
    return Report(len(posts), {name: score(kept) for name, kept in systems.items()})
