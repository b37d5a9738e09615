"""A verdict for each claim: the stored one if it still fits, or a fact-checker's rating, or one from passages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from claimstream.claims.denials import turn_around
from claimstream.claims.matcher import MOST_LISTED, Matcher, query_of
from claimstream.claims.obstacles import REASONS
from claimstream.claims.ratings import apply_ratings
from claimstream.claims.recall import recall
from claimstream.claims.recent import pack, vectors_of
from claimstream.claims.searcher import Case, Retrieved, Searcher
from claimstream.evidence.verifier import Bag, Verifier
from claimstream.models.embedder import Embedder
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.claims import StoredVerdict, TracedClaim, unsettled
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Basis, Claim, Verdict, Versions
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claim_lookup import first_posts, read_verdicts
from claimstream.store.database import Database
from claimstream.store.verdicts import evidence_number
from claimstream.text.cleaning import clean

# Times a stage, and shares the time among the cases at these positions.
Stage = Callable[[str, Iterable[int]], AbstractContextManager[None]]

# The settings, other than the models' names, on which a verdict depends.
_DECISIVE = {"pooling", "min_confidence", "excluded_publishers", "ratings", "apply_ratings", "search_url"}


class Judge:
    def __init__(
        self,
        settings: Settings,
        database: Database | None,
        embedder: Embedder,
        finder_version: str,
        evidence: Iterable[str] = (),
    ) -> None:
        self._settings = settings
        self._database = database
        self._embedder = embedder
        self._searcher = Searcher(settings, database, embedder, evidence)
        self._matcher = Matcher(settings)
        self._verifier = verifier = Verifier(settings)
        self.classifier = verifier.classifier
        profile = settings.models
        depths = profile.retriever, profile.retrieve_depth, profile.rerank_depth, profile.bag_size
        choices = digest(str(depths), settings.model_dump_json(include=_DECISIVE))[:7]
        models = (stage.weights.version for stage in (embedder, verifier.reranker, verifier.classifier))
        self._models = " ".join(
            [finder_version, *models, self._matcher.weights.version, f"settings@{choices}"]
        )

    def catch_up(self) -> Versions:
        """Read the evidence that is new, and say what verdicts rest on from now on."""
        self._searcher.refresh()
        return self._versions

    def is_fresh(self, stored: StoredVerdict) -> bool:
        """Whether the verdict is known to stand, without a search."""
        is_current = stored.models == self._models and stored.holds_through >= evidence_number(self._versions)
        return is_current or stored.claim.basis is Basis.REVIEW

    def judge(self, cases: Sequence[Case], watch: Stopwatch, reuse: bool = True) -> list[TracedClaim]:
        """One claim for each case, in order. The cases are distinct."""
        stored = (
            recall(self._database, read_verdicts, [(case.claim.id, case.as_of) for case in cases])
            if reuse
            else {}
        )
        old = {at: one for at, case in enumerate(cases) if (one := stored.get((case.claim.id, case.as_of)))}
        done = {
            at: _traced(cases[at], one.claim, one.retrieved) for at, one in old.items() if self.is_fresh(one)
        }

        def stage(name: str, among: Iterable[int]) -> AbstractContextManager[None]:
            return watch.stage(name, {cases[at].row for at in among})

        unsure = {at: case for at, case in enumerate(cases) if at not in done}
        with stage("retrieve", unsure):
            unsure, found = self._retrieve(unsure)
        claims = {
            at: one.claim
            for at, one in old.items()
            if at in found and (one.models, one.retrieved) == (self._models, found[at].digest)
        }

        new = {at: case for at, case in unsure.items() if at not in claims}
        rated = {at: case for at, case in new.items() if found[at].fact_checks}
        with stage("match", rated):
            matches = {
                at: self._matcher.match(query_of(case.subject, case.post), found[at].fact_checks)
                for at, case in rated.items()
            }
            for at, case in rated.items():
                if applied := apply_ratings(case, matches[at], self.classifier, self._settings):
                    claims[at] = applied

        unrated = {at: case for at, case in new.items() if at not in claims}
        for at, claim in self._verify(unrated, found, stage).items():
            claims[at] = turn_around(cases[at], claim).model_copy(
                update={"fact_checks": matches.get(at, ())[:MOST_LISTED]}
            )
        done |= {at: _traced(unsure[at], claim, found[at].digest) for at, claim in claims.items()}
        return [done[at] for at in range(len(cases))]

    def warm_up(self, text: str) -> None:
        self._embedder.embed([text])
        passage = Passage(id="", text=text)
        self._verifier.rerank([text], [[passage]])
        self._verifier.classify([Bag(text, (passage,), (1.0,))])

    @property
    def _versions(self) -> Versions:
        return Versions(profile=self._settings.profile, models=self._models, evidence=self._searcher.version)

    def _retrieve(self, cases: Mapping[int, Case]) -> tuple[dict[int, Case], dict[int, Retrieved]]:
        """Gives the cases back with their vectors. A stored claim is always matched by its first post."""
        posts = recall(self._database, first_posts, {case.claim.id for case in cases.values()})
        vectors = vectors_of([case.claim for case in cases.values()], self._embedder)
        whole = {}
        for (at, case), vector in zip(cases.items(), vectors, strict=True):
            claim = replace(case.claim, traits=replace(case.claim.traits, vector=pack(vector)))
            whole[at] = replace(
                case, claim=claim, post=clean(posts[claim.id]) if claim.id in posts else case.post
            )
        return whole, dict(zip(whole, self._searcher.search(list(whole.values()), vectors), strict=True))

    def _verify(
        self, cases: Mapping[int, Case], found: Mapping[int, Retrieved], stage: Stage
    ) -> dict[int, Claim]:
        claims = {
            at: unsettled(case.subject, REASONS[obstacle])
            for at, case in cases.items()
            if (obstacle := case.claim.traits.obstacle)
        }
        passages = {at: found[at].passages for at in cases if at not in claims}
        claims |= self._read(cases, passages, stage)
        if self._settings.search_url:
            from claimstream.evidence.web.search import search_web

            open_ = [at for at in passages if claims[at].verdict is Verdict.NOT_ENOUGH_EVIDENCE]
            with stage("search", open_):
                subjects, days = [cases[at].subject for at in open_], [cases[at].as_of for at in open_]
                results = search_web(subjects, self._settings, self._settings.models.rerank_depth, days)
            cited = {at: {passage.text for passage in claims[at].evidence} for at in open_}
            widened = {
                at: [*(passage for passage in passages[at] if passage.text in cited[at]), *more]
                for at, more in zip(open_, results, strict=True)
                if more
            }
            claims |= self._read(cases, widened, stage)
        return claims

    def _read(
        self, cases: Mapping[int, Case], passages: Mapping[int, list[Passage]], stage: Stage
    ) -> dict[int, Claim]:
        with stage("rerank", passages):
            bags = self._verifier.rerank([cases[at].subject for at in passages], list(passages.values()))
        with stage("classify", [at for at, bag in zip(passages, bags, strict=True) if bag.passages]):
            return dict(zip(passages, self._verifier.classify(bags), strict=True))


def _traced(case: Case, claim: Claim, retrieved: str | None) -> TracedClaim:
    named = dict(claim) | {"claim_id": case.claim.id, "text": case.claim.text}
    return TracedClaim(**named, traits=case.claim.traits, retrieved=retrieved)
