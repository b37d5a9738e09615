"""Stage: reuse a stored verdict unless the models, the rules, the settings or its evidence have changed."""

import json
from collections.abc import Sequence

from claimstream import english
from claimstream.pipeline.values import Evidence, OpenClaim, Verdicts
from claimstream.schemas.claims import CheckedClaim
from claimstream.schemas.results import Versions
from claimstream.schemas.values import digest
from claimstream.settings import Settings

# The settings, other than the models and their depths, on which a verdict depends.
_DECISIVE = {"pooling", "min_confidence", "excluded_publishers", "ratings", "apply_ratings", "search_url"}


def reuse_if_current(claims: Sequence[OpenClaim], versions: Versions) -> tuple[Verdicts, list[OpenClaim]]:
    """Before any search: keep reviews, and verdicts that were given after the last change of evidence."""
    kept = {
        claim: CheckedClaim.of(claim.stored, last.claim, last.retrieved)
        for claim in claims
        if (last := claim.last_verdict) and last.is_current(versions)
    }
    return kept, [claim for claim in claims if claim not in kept]


def reuse_if_same_evidence(found: Sequence[Evidence], versions: Versions) -> tuple[Verdicts, list[Evidence]]:
    """After the search: keep a verdict if the search found just what it found last time."""
    kept = {
        evidence.claim: evidence.checked(last.claim)
        for evidence in found
        if (last := evidence.claim.last_verdict)
        and (last.models, last.retrieved) == (versions.models, evidence.digest)
    }
    return kept, [evidence for evidence in found if evidence.claim not in kept]


def version_of(settings: Settings, *stages: str) -> str:
    """The text of `Versions.models`. It names everything but the evidence that could change a verdict."""
    profile = settings.models
    depths = profile.retriever, profile.retrieve_depth, profile.rerank_depth, profile.bag_size
    chosen = json.dumps([depths, settings.model_dump(mode="json", include=_DECISIVE)], sort_keys=True)
    return " ".join(filter(None, [*stages, f"rules@{english.VERSION}", f"settings@{digest(chosen)[:7]}"]))
