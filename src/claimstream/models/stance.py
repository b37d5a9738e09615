from collections.abc import Sequence

import numpy as np

from claimstream.models.backends.protocols import Floats
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings

# The network's outputs, in order. None is a post with no claim, such as a mere reaction.
STANCES = [*PostStance, None]


def stance_input(post: str, context: str) -> str:
    return f"{post}\nIn reply to: {context}" if context else post


class StanceReader:
    """Does a post assert a claim, debunk or mock it, or ask about it?"""

    def __init__(self, settings: Settings) -> None:
        self.weights = find_weights(Stage.STANCE, settings.models.stance_model)
        self._encoder = Encoder(self.weights, choose_runtime(settings))

    def logits(self, posts: Sequence[tuple[str, str]]) -> Floats:
        """For each post and its context, a row in the order of `STANCES`."""
        outputs = self._encoder.encode([stance_input(*post) for post in posts])
        return np.array(outputs, np.float32).reshape(len(posts), len(STANCES))
