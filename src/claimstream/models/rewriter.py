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
        from claimstream.models.backends.t5 import is_convertible  # this loads ONNX Runtime

        self.weights = find_weights(Stage.NORMALIZATION, name)
        self._writer = Writer(self.weights, choose_runtime(settings, is_convertible(self.weights.config)))

    def rewrite(self, prompts: Sequence[str], floors: Sequence[float]) -> list[tuple[str | None, float]]:
        """Each claim and the probability that the model gives it.

        A claim is None if it ran past the limit, or was given up when its probability fell under its floor.
        """
        return self._writer.write(prompts, MAX_CLAIM_TOKENS, floors)
