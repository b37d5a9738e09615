"""The two networks that score whether a text makes a claim that could be checked."""

from collections.abc import Sequence

from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class ClaimScorer:
    def __init__(self, weights: Weights, settings: Settings) -> None:
        self.weights = weights
        self._encoder = Encoder(weights, choose_runtime(settings))

    def score(self, texts: Sequence[str]) -> list[float]:
        """From 0 to 1. A long text scores as its best window does."""
        texts_windows = self._encoder.encode_windows(texts)
        return [float(sigmoid(max(logits.mean() for _, logits in windows))) for windows in texts_windows]


class Detector(ClaimScorer):
    def __init__(self, settings: Settings) -> None:
        super().__init__(find_weights(Stage.DETECTION, settings.models.detection_model), settings)
        self.threshold = self.weights.threshold(settings.min_claim_score, default=0.5)


class Skimmer(ClaimScorer):
    """Far cheaper than the detector, and to be trusted only when it scores a text under its threshold."""

    def __init__(self, settings: Settings, name: str) -> None:
        super().__init__(find_weights(Stage.SKIMMING, name), settings)
        self.threshold = self.weights.threshold(default=0)
