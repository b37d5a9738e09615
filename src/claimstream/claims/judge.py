"""A verdict for each claim. The stored one is reused for as long as a fresh one could not differ."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from claimstream.claims.examiner import Examiner
from claimstream.claims.recall import recall
from claimstream.claims.recent import pack, vectors_of
from claimstream.claims.searcher import Case, Searcher
from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.claims import StoredVerdict, TracedClaim
from claimstream.schemas.results import Basis, Claim, Versions
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claim_lookup import first_posts, read_verdicts
from claimstream.store.database import Database
from claimstream.store.verdicts import evidence_number
from claimstream.text.cleaning import clean

# The settings, other than the models and their depths, on which a verdict depends.
_DECISIVE = {"pooling", "min_confidence", "excluded_publishers", "ratings", "apply_ratings", "search_url"}


class Judge:
    def __init__(
        self,
        settings: Settings,
        database: Database | None,
        embedder: Embedder,
        finder_version: str,
        evidence: Iterable[str] | None = None,
    ) -> None:
        self._database = database
        self._embedder = embedder
        self._searcher = Searcher(settings, database, embedder, () if evidence is None else evidence)
        self._examiner = Examiner(settings)
        models = finder_version, embedder.weights.version, self._examiner.version, _settings_version(settings)
        self._versions = Versions(profile=settings.profile, models=" ".join(models), evidence="")

    def catch_up(self) -> Versions:
        """Read the evidence that is new, and say what verdicts rest on from now on."""
        self._searcher.refresh()
        self._versions = self._versions.model_copy(update={"evidence": self._searcher.version})
        return self._versions

    def is_fresh(self, stored: StoredVerdict) -> bool:
        """Whether the verdict is known to stand, without a search."""
        has_read_all = stored.holds_through >= evidence_number(self._versions)
        return stored.claim.basis is Basis.REVIEW or (stored.models == self._versions.models and has_read_all)

    def judge(self, cases: Sequence[Case], watch: Stopwatch, reuse: bool = True) -> list[TracedClaim]:
        """One claim for each case, in order."""
        stored = recall(self._database, read_verdicts, [case.key for case in cases if reuse])
        done = {
            case.key: _traced(case, old.claim, old.retrieved)
            for case in cases
            if (old := stored.get(case.key)) and self.is_fresh(old)
        }

        unsure = [case for case in cases if case.key not in done]
        with watch.stage("retrieve", {case.row for case in unsure}):
            vectors = vectors_of([case.claim for case in unsure], self._embedder)
            unsure = self._completed(unsure, vectors)
            found = dict(zip(unsure, self._searcher.search(unsure, vectors), strict=True))

        claims = {
            case: old.claim
            for case in unsure
            if (old := stored.get(case.key))
            and (old.models, old.retrieved) == (self._versions.models, found[case].digest)
        }
        claims |= self._examiner.examine({case: found[case] for case in unsure if case not in claims}, watch)
        done |= {case.key: _traced(case, claim, found[case].digest) for case, claim in claims.items()}
        return [done[case.key] for case in cases]

    def warm_up(self, text: str) -> None:
        self._embedder.embed([text])
        self._examiner.warm_up(text)

    def _completed(self, cases: Sequence[Case], vectors: Floats) -> list[Case]:
        """With their vectors and first posts, so that a verdict does not hang on which post came last."""
        posts = recall(self._database, first_posts, {case.claim.id for case in cases})
        return [
            replace(
                case,
                claim=replace(case.claim, traits=replace(case.claim.traits, vector=pack(vector))),
                post=clean(posts[case.claim.id]) if case.claim.id in posts else case.post,
                received=posts.get(case.claim.id, case.received),
            )
            for case, vector in zip(cases, vectors, strict=True)
        ]


def _settings_version(settings: Settings) -> str:
    profile = settings.models
    depths = profile.retriever, profile.retrieve_depth, profile.rerank_depth, profile.bag_size
    chosen = json.dumps([depths, settings.model_dump(mode="json", include=_DECISIVE)], sort_keys=True)
    return f"settings@{digest(chosen)[:7]}"


def _traced(case: Case, claim: Claim, retrieved: str | None) -> TracedClaim:
    named = dict(claim) | {"claim_id": case.claim.id, "text": case.claim.text}
    return TracedClaim(**named, traits=case.claim.traits, retrieved=retrieved)
