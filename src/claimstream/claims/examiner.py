"""A fresh verdict: a fact-checker's rating if one applies, or else what the passages say, or else the web."""

from collections.abc import Iterable, Mapping

from claimstream.claims.denials import turn_around
from claimstream.claims.matcher import MOST_LISTED, Matcher
from claimstream.claims.obstacles import REASONS
from claimstream.claims.ratings import apply_ratings
from claimstream.claims.sameness import Sameness
from claimstream.claims.searcher import Case, Retrieved
from claimstream.evidence.verifier import Bag, Verifier
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.claims import unsettled
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Claim, Verdict
from claimstream.settings import Settings


class Examiner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._matcher = Matcher(settings)
        self._sameness = Sameness(settings)
        self._verifier = Verifier(settings)
        stages = self._verifier.reranker, self._verifier.classifier, self._matcher, self._sameness
        self.version = " ".join(stage.weights.version for stage in stages)

    def examine(self, found: Mapping[Case, Retrieved], watch: Stopwatch) -> dict[Case, Claim]:
        candidates = {case: one.fact_checks for case, one in found.items() if one.fact_checks}
        with watch.stage("match", _rows(candidates)):
            matches = {
                case: self._matcher.match(case.query, fact_checks) for case, fact_checks in candidates.items()
            }
            rated = {
                case: claim
                for case in matches
                if (claim := apply_ratings(case, matches[case], self._sameness, self._settings))
            }

        unrated = [case for case in found if case not in rated]
        blocked = {
            case: unsettled(case.subject, REASONS[obstacle])
            for case in unrated
            if (obstacle := case.claim.traits.obstacle)
        }
        passages = {case: found[case].passages for case in unrated if case not in blocked}
        read = self._read(passages, watch)
        if self._settings.search_url:
            read |= self._read(self._search_web(read, passages, watch), watch)

        return rated | {
            case: turn_around(case, claim).model_copy(
                update={"fact_checks": matches.get(case, ())[:MOST_LISTED]}
            )
            for case, claim in (blocked | read).items()
        }

    def warm_up(self, text: str) -> None:
        self._sameness.read([(text, text)])
        passage = Passage(id="", text=text)
        self._verifier.rerank([text], [[passage]])
        self._verifier.classify([Bag(text, (passage,), (1.0,))])

    def _read(self, passages: Mapping[Case, list[Passage]], watch: Stopwatch) -> dict[Case, Claim]:
        with watch.stage("rerank", _rows(passages)):
            bags = self._verifier.rerank([case.subject for case in passages], list(passages.values()))
        with watch.stage(
            "classify", _rows(case for case, bag in zip(passages, bags, strict=True) if bag.passages)
        ):
            return dict(zip(passages, self._verifier.classify(bags), strict=True))

    def _search_web(
        self, read: Mapping[Case, Claim], passages: Mapping[Case, list[Passage]], watch: Stopwatch
    ) -> dict[Case, list[Passage]]:
        """For each unsettled claim that the web has passages on: those, after the ones that it cited."""
        from claimstream.evidence.web.search import search_web

        cases = [case for case, claim in read.items() if claim.verdict is Verdict.NOT_ENOUGH_EVIDENCE]
        with watch.stage("search", _rows(cases)):
            subjects, days = [case.subject for case in cases], [case.as_of for case in cases]
            results = search_web(subjects, self._settings, self._settings.models.rerank_depth, days)
        cited = {case: {passage.text for passage in read[case].evidence} for case in cases}
        return {
            case: [*(passage for passage in passages[case] if passage.text in cited[case]), *more]
            for case, more in zip(cases, results, strict=True)
            if more
        }


def _rows(cases: Iterable[Case]) -> set[int]:
    return {case.row for case in cases}
