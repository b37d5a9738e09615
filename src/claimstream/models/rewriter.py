from collections.abc import Sequence

from claimstream.models.prompt import MAX_CLAIM_TOKENS
from claimstream.models.running import Writer
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class Rewriter:
    """FLAN-T5, which writes a claim for each prompt."""

    def __init__(self, settings: Settings, name: str) -> None:
        self.weights = find_weights(Stage.NORMALIZATION, name)
        self._writer = Writer(self.weights, choose_runtime(settings))

    def rewrite(self, prompts: Sequence[str]) -> list[tuple[str | None, float]]:
        """Each claim, or None if it ran past the limit, and the probability that the model gives it."""
        return self._writer.write(prompts, MAX_CLAIM_TOKENS)
