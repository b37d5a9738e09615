"""The two networks that give each token of a text a probability."""

from collections.abc import Sequence

from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class TokenScorer:
    def __init__(self, weights: Weights, settings: Settings) -> None:
        self.weights = weights
        self._encoder = Encoder(weights, choose_runtime(settings))

    def chances(self, texts: Sequence[str]) -> list[dict[int, float]]:
        """For each text, by the position of each token's first character."""
        return [
            {
                start: chance
                for window, logits in reversed(windows)
                for (start, end), chance in zip(window.offsets, sigmoid(logits).tolist(), strict=True)
                if end > start
            }
            for windows in self._encoder.encode_windows(texts)
        ]


class Extractor(TokenScorer):
    """How likely each word of a post is to be in a fact-checker's wording of the claim."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(find_weights(Stage.EXTRACTION, settings.models.extraction_model), settings)


class Tagger(TokenScorer):
    """How likely each word of a document is to be part of a rumour or a charge that it only reports."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(find_weights(Stage.TAGGING, settings.models.tagging_model), settings)
