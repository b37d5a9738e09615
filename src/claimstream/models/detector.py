from collections.abc import Sequence

from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class Detector:
    """Does a text make a claim that could be checked?"""

    def __init__(self, settings: Settings) -> None:
        self.weights = find_weights(Stage.DETECTION, settings.models.detection_model)
        self.threshold = self.weights.threshold(settings.min_claim_score, default=0.5)
        self._encoder = Encoder(self.weights, choose_runtime(settings))

    def score(self, texts: Sequence[str]) -> list[float]:
        """From 0 to 1. A long text scores as its best window does."""
        texts_windows = self._encoder.encode_windows(texts)
        return [float(sigmoid(max(logits.mean() for _, logits in windows))) for windows in texts_windows]
