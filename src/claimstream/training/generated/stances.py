"""Plain claims in the set phrases that deny, question or only seem to deny them."""

import random
from collections.abc import Sequence

from claimstream.english.excerpts import is_chatty
from claimstream.evaluation.posts import LabelledPost
from claimstream.schemas.results import PostStance
from claimstream.training.generated.phrases import frame

_SHARES = {PostStance.DENIES: 5, PostStance.ASKS: 1, PostStance.ASSERTS: 4}


def framed_posts(count: int, posts: Sequence[LabelledPost], chance: random.Random) -> list[LabelledPost]:
    claims = [claim for post in posts for claim in post.claims if len(claim) < 110 and not is_chatty(claim)]
    framed = []
    for claim in chance.choices(claims, k=count) if claims else ():
        [stance] = chance.choices(list(_SHARES), list(_SHARES.values()))
        text = frame(f"post_{stance}", claim, chance)
        framed.append(
            LabelledPost(text.lower().rstrip(".") if chance.random() < 0.25 else text, stance, (claim,))
        )
    return framed
