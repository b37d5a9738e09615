from collections.abc import Sequence

from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class Reranker:
    """How much a passage bears on a claim, whichever side it takes."""

    def __init__(self, settings: Settings, name: str | None = None) -> None:
        self.weights = find_weights(Stage.RERANKING, name or settings.models.reranking_model)
        self.threshold = self.weights.threshold(default=0.02)
        self._encoder = Encoder(self.weights, choose_runtime(settings))

    def score(self, claims: Sequence[str], passages: Sequence[Sequence[str]]) -> list[list[float]]:
        """From 0 to 1, for each claim's passages."""
        pairs = [(claim, text) for claim, texts in zip(claims, passages, strict=True) for text in texts]
        scores = iter(sigmoid([logits[-1] for logits in self._encoder.encode(pairs)]).tolist())
        return [[next(scores) for _ in texts] for texts in passages]
