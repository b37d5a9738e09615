"""The networks that score whether a text makes a claim that could be checked."""

from collections.abc import Sequence

from claimstream.models.probability import logit, sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings

# In logits. On held-out posts, the quick detector seldom differs from the full one by more.
_CLOSE_CALL = 1.5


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
        name = settings.models.quick_detection_model
        self._quick = ClaimScorer(find_weights(Stage.DETECTION, name), settings) if name else None
        self.version = " ".join(model.weights.version for model in (self._quick, self) if model)

    def score_against(self, texts: Sequence[str], least: float) -> list[float]:
        """Scores to compare with `least`. The quick detector gives them, but for the close calls."""
        if not self._quick:
            return self.score(texts)
        scores = self._quick.score(texts)
        close = [at for at, gap in enumerate(logit(scores) - logit(least)) if abs(gap) < _CLOSE_CALL]
        for at, score in zip(close, self.score([texts[at] for at in close]), strict=True):
            scores[at] = score
        return scores


class Skimmer(ClaimScorer):
    """Far cheaper than the detector, and to be trusted only when it scores a text under its threshold."""

    def __init__(self, settings: Settings, name: str) -> None:
        super().__init__(find_weights(Stage.SKIMMING, name), settings)
        self.threshold = self.weights.threshold(default=0)
