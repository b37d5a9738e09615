"""Run labelled posts through the `Checker` with no evidence, to score the claims that it finds."""

from collections.abc import Sequence

from claimstream.checker import Checker
from claimstream.evaluation.posts import LabelledPost
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result
from claimstream.settings import Settings


def find_claims(posts: Sequence[LabelledPost], settings: Settings) -> list[Result]:
    """Rewordings are not grouped, so that each post's claim stays in the words that were written for it."""
    with Checker(settings.model_copy(update={"recent_claims": 0}), evidence=[]) as checker:
        return checker.check(
            [Post(id=str(row), text=one.text, context=one.context) for row, one in enumerate(posts)]
        )
