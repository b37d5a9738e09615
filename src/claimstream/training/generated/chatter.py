"""Claims dressed up as posts, and posts with no claim."""

import random

from claimstream.training.generated.phrases import draw, frame


def with_chatter(claim: str, chance: random.Random) -> str:
    """The same claim, in a post's voice."""
    if not claim.split():
        return claim
    post = frame("chatter_around", claim, chance) if chance.random() < 0.25 else claim
    if chance.random() < 0.4:
        post = f"{draw('chatter_before', chance)} {post}"
    if chance.random() < 0.5:
        post = post.rstrip(".") + chance.choice(["!", "!", "...", "", "..", " !"])
    if chance.random() < 0.3:
        post = f"{post} {draw('chatter_after', chance)}"
    if chance.random() < 0.25:
        post = f"@{draw('name_starts', chance).lower()}{draw('handle_ends', chance)} {post.lower()}"
    style = chance.random()
    if style < 0.12:
        return post.upper()
    if style < 0.22:
        return post.lower()
    if style < 0.4:
        return " ".join(
            word.upper() if word.islower() and chance.random() < 0.2 else word for word in post.split()
        )
    return post


def small_talk(chance: random.Random) -> str:
    kinds = chance.choices(["small_talk", "chatter_after"], [3, 1], k=chance.randint(1, 2))
    return " ".join(draw(kind, chance) for kind in kinds)
