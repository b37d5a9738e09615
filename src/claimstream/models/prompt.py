"""What FLAN-T5 is asked, in training, conversion and serving alike."""

MAX_CLAIM_TOKENS = 64


def prompt(text: str) -> str:
    return f"Rewrite as one factual claim: {text}"
