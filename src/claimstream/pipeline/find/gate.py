"""Decide which posts make a claim, and whether each asserts it, denies it or asks about it."""

from collections.abc import Sequence

from claimstream.models.backends.protocols import Floats
from claimstream.models.detector import Detector, Skimmer
from claimstream.models.probability import logit, sigmoid, softmax
from claimstream.models.stance import STANCES, StanceReader
from claimstream.pipeline.values import CleanPost
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings

# Chosen on held-out training posts. A post with a quarter of the score that it needs gets a second look.
_WORTH_A_LOOK = 4
_SECOND_SHARE = 0.8
# A post that is wrongly read as a denial gets the opposite verdict, so a denial must be clear.
_CLEAR_DENIAL = 0.6


class Gate:
    def __init__(self, settings: Settings) -> None:
        self.detector = Detector(settings)
        self._stance = StanceReader(settings)
        name = settings.models.skimming_model
        self._skimmer = Skimmer(settings, name) if name else None
        skimmer = [self._skimmer.weights.version] if self._skimmer else []
        self.version = " ".join([*skimmer, self.detector.version, self._stance.weights.version])

    def read(self, posts: Sequence[CleanPost]) -> tuple[dict[CleanPost, float], dict[CleanPost, PostStance]]:
        """Every post's claim score, and the stance of those that have a claim."""
        empty = self._plainly_empty(posts)
        scores, stances = self._read_closely([post for post in posts if post not in empty])
        return {post: round(score, 4) for post, score in (empty | scores).items()}, stances

    def _plainly_empty(self, posts: Sequence[CleanPost]) -> dict[CleanPost, float]:
        """With their scores. A reply is never among them, as its claim may be in the post that it answers."""
        if not self._skimmer:
            return {}
        least = min(self._skimmer.threshold, self.detector.threshold)
        alone = [post for post in posts if not post.context]
        scores = zip(alone, self._skimmer.score([post.text for post in alone]), strict=True)
        return {post: score for post, score in scores if score < least}

    def _read_closely(
        self, posts: Sequence[CleanPost]
    ) -> tuple[dict[CleanPost, float], dict[CleanPost, PostStance]]:
        least, score = self.detector.threshold, self.detector.score_against
        scores = dict(zip(posts, score([post.text for post in posts], least), strict=True))
        # "That never happened" holds no claim, but denies the one in the post that it answers.
        replies = [post for post in posts if post.context and scores[post] < least]
        context_scores = dict(zip(replies, score([post.context for post in replies], least), strict=True))
        likely = [
            post for post in posts if max(scores[post] * _WORTH_A_LOOK, context_scores.get(post, 0)) >= least
        ]

        stances = {}
        for post, logits in zip(
            likely, self._stance.logits([(one.text, one.context) for one in likely]), strict=True
        ):
            # The stance model is slower than the detector, and better at telling an opinion from a claim.
            second = 1 - softmax(logits)[-1]
            scores[post] = float(
                sigmoid((1 - _SECOND_SHARE) * logit(scores[post]) + _SECOND_SHARE * logit(second))
            )
            stance = _stance_of(logits if post.context else logits[:-1])
            # To quote a claim, or to agree with it, is not to make it.
            answers_claim = context_scores.get(post, 0) >= least and stance is not PostStance.ASSERTS
            if stance and (scores[post] >= least or answers_claim):
                stances[post] = stance
        return scores, stances


def _stance_of(logits: Floats) -> PostStance | None:
    chances = dict(zip(STANCES, softmax(logits), strict=False))
    if chances[PostStance.DENIES] < _CLEAR_DENIAL:
        del chances[PostStance.DENIES]
    return max(chances, key=chances.__getitem__)
