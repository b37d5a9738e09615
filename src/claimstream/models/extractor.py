from collections.abc import Sequence

from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class Extractor:
    """Gives each word of a post its chance of being in a fact-checker's wording of the claim."""

    def __init__(self, settings: Settings) -> None:
        self.weights = find_weights(Stage.EXTRACTION, settings.models.extraction_model)
        self._encoder = Encoder(self.weights, choose_runtime(settings))

    def chances(self, posts: Sequence[str]) -> list[dict[int, float]]:
        """For each post, by the position of each token's first character."""
        return [
            {
                start: chance
                for window, logits in reversed(windows)
                for (start, end), chance in zip(window.offsets, sigmoid(logits).tolist(), strict=True)
                if end > start
            }
            for windows in self._encoder.encode_windows(posts)
        ]
