"""Teach the skimmer on the detector's data, and set its threshold so that it loses next to no claim."""

from typing import Any

import numpy as np

from claimstream.english.cleaning import clean
from claimstream.english.language import ENGLISH
from claimstream.models.detector import Skimmer
from claimstream.pipeline.find.gate import Gate
from claimstream.pipeline.values import CleanPost
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.training.detection import DetectionTask
from claimstream.training.recipe import Recipe

# Of the held-out claims that the detector and the stance model find.
_CLAIMS_LOST = 0.003


class SkimmingTask(DetectionTask):
    defaults = Recipe(
        base=DetectionTask.defaults.base,
        method="head",
        max_tokens=128,
        epochs=5,
        batch_size=64,
        learning_rate=3e-3,
        bf16=False,
        generated=1000,
    )

    def finish(self, trained: Settings) -> dict[str, Any]:
        texts = [clean(post.text) for post in self._held_out]
        scores = np.array(Skimmer(trained, trained.skimming_model or "").score(texts))
        has_claim = np.array([post.has_claim for post in self._held_out])
        claims = [
            CleanPost(Post(id=str(row), text=self._held_out[row].text), row, texts[row], ENGLISH)
            for row in np.flatnonzero(has_claim).tolist()
        ]
        # Naming the detector turns the shipped skimmer off.
        unskimmed = {"skimming_model": None, "detection_model": trained.models.detection_model}
        _, found = Gate(trained.model_copy(update=unskimmed)).read(claims)
        threshold = round(float(np.quantile([scores[post.row] for post in found] or [0], _CLAIMS_LOST)), 4)
        dropped = (scores[~has_claim] < threshold).mean()
        return {"threshold": threshold, "held_out_scores": {"others_dropped": dropped}}
