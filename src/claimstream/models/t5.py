"""The default normalizer: FLAN-T5, held to the post by the guard."""

import re
from collections.abc import Sequence

from claimstream.models.guard import find_fault
from claimstream.models.normalizer import Draft, Wording
from claimstream.models.running import Writer
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings

MAX_CLAIM_TOKENS = 64
# What sets a post's voice apart from a claim's: shouting, asking, "I" and "you", a label, a second sentence.
_CHATTER = re.compile(
    r"[!?|]|\.\.|^[^A-Z\d\"]|^[\w ]{1,20}: |\b[A-Z]{2,} [A-Z]{2,}\b|\b[A-Z]{6,}\b|[a-z]{3}[.\"] [A-Z]"
    r"|(?i:\b(?:i|me|my|you|your|lol|omg|wow|please|share|via|breaking|apparently)\b)"
)


def prompt(text: str) -> str:
    return f"Rewrite as one factual claim: {text}"


def is_chatty(text: str) -> bool:
    """False for a text that already reads as a claim, which is spared the rewrite."""
    return bool(_CHATTER.search(text))


class T5Normalizer:
    def __init__(self, settings: Settings) -> None:
        self.weights = find_weights(Stage.NORMALIZATION, settings.models.normalization_model)
        self.version = self.weights.version
        self._writer = Writer(self.weights, choose_runtime(settings))

    def normalize(self, drafts: Sequence[Draft]) -> list[Wording]:
        reads_post = self.weights.manifest.reads == "post"
        rough = [draft for draft in dict.fromkeys(drafts) if reads_post or is_chatty(draft.excerpt)]
        prompts = [prompt(draft.post if reads_post else draft.excerpt) for draft in rough]
        wordings = {}
        for draft, claim in zip(rough, self._writer.write(prompts, MAX_CLAIM_TOKENS), strict=True):
            fault = find_fault(claim, draft.post, None if reads_post else draft.excerpt)
            wordings[draft] = Wording(draft.excerpt if fault or not claim else claim, fault)
        return [wordings.get(draft) or Wording(draft.excerpt) for draft in drafts]
