from collections.abc import Sequence
from functools import cached_property

import numpy as np

from claimstream.models.backends.protocols import Floats
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings


class Embedder:
    """Unit vectors whose inner product says how close two texts are in meaning."""

    def __init__(self, settings: Settings) -> None:
        self.name = settings.embedder_name
        self.weights = find_weights(Stage.EMBEDDING, self.name)
        self._encoder = Encoder(self.weights, choose_runtime(settings))

    @cached_property
    def dimension(self) -> int:
        return len(self._encoder.encode([""])[0])

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.array(self._encoder.encode(texts), np.float32).reshape(len(texts), self.dimension)
