"""What FLAN-T5 is asked, in training, conversion and serving alike."""

from claimstream.schemas.results import PostStance

MAX_CLAIM_TOKENS = 64
_CONTEXT_CHARACTERS = 240
_ORDERS = {
    PostStance.ASSERTS: "Rewrite as one factual claim",
    PostStance.DENIES: "State the false rumour",
    PostStance.ASKS: "State the rumour in question",
}


def prompt(text: str, stance: PostStance = PostStance.ASSERTS, context: str = "") -> str:
    asked = f"{_ORDERS[stance]}: {text}"
    return f"Earlier post: {context[:_CONTEXT_CHARACTERS]} {asked}" if context else asked
