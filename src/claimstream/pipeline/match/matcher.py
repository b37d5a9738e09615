"""A fact-check's rating becomes a claim's verdict only if the claim is the one that was rated."""

from collections.abc import Sequence
from dataclasses import replace

from claimstream.english.days import with_dates_for_days
from claimstream.english.rumours import gist, may_repeat, query_of, replaced_word
from claimstream.english.spelling import has_same_words
from claimstream.english.words import content_words
from claimstream.evidence.ratings import verdict_of
from claimstream.pipeline.match.ranker import FactCheckRanker
from claimstream.pipeline.sameness import Sameness
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import Evidence, Verdicts
from claimstream.schemas.evidence import FactCheck
from claimstream.schemas.results import Basis, Claim, FactCheckMatch, Verdict
from claimstream.settings import Settings

_MOST_LISTED = 3
_LEAST_CHANCE = 0.1
_LEAST_SCORE = 0.5
_CLOSE_SCORE = 0.7
_LEAST_SHARE_IN_CLAIM = 0.2
# A post seldom entails all of a fact-checker's wording. But NLI models read another claim on the same subject
# as a contradiction, so the odds of entailment against that tell the two apart.
_LEAST_ODDS = 1.25


class Matcher:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._ranker = FactCheckRanker(settings)
        self._sameness = Sameness(settings)
        self.version = f"{self._ranker.weights.version} {self._sameness.weights.version}"

    def match(self, found: Sequence[Evidence], watch: Stopwatch) -> tuple[Verdicts, list[Evidence]]:
        """The verdicts that ratings give, and the other claims' evidence, with its `matches` filled in."""
        with watch.stage("match", {evidence.claim.row for evidence in found if evidence.fact_checks}):
            matched = [
                replace(one, matches=self._ranker.likely(one.query, one.fact_checks)[:_MOST_LISTED])
                if one.fact_checks
                else one
                for one in found
            ]
            rated = {one.claim: one.checked(verdict) for one in matched if (verdict := self._rate(one))}
            unrated = [
                replace(evidence, may_be_rated_false=self._may_be_rated_false(evidence))
                for evidence in matched
                if evidence.claim not in rated
            ]
        return rated, unrated

    def may_match(self, claim: str, fact_check: FactCheck) -> bool:
        """Whether a new fact-check is worth a recheck. It is lenient, as `match` also reads the post."""
        return self._ranker.rank(claim, [fact_check])[0].score >= _LEAST_CHANCE

    def warm_up(self, text: str) -> None:
        self._ranker.warm_up(text)
        self._sameness.read([(text, text)])

    def _rate(self, evidence: Evidence) -> Claim | None:
        """None if no rating applies. Where fact-checkers disagree, the verdict is `conflicting`."""
        claim = evidence.claim.stored
        if not self._settings.apply_ratings or claim.denies:
            return None
        applied = {
            match: verdict
            for match in evidence.matches
            if (verdict := verdict_of(match.rating, self._settings))
            not in (None, Verdict.NOT_ENOUGH_EVIDENCE)
            and self._rates_this_claim(match, evidence, is_false=verdict is Verdict.REFUTED)
        }
        if not applied:
            return None
        lead, verdicts = next(iter(applied)), set(applied.values())
        verdict = verdicts.pop() if len(verdicts) == 1 else Verdict.CONFLICTING
        # If the match is wrong, the claim is simply unsettled, so the remaining probability goes there.
        chances = {verdict: lead.score, Verdict.NOT_ENOUGH_EVIDENCE: round(1 - lead.score, 4)}
        return Claim(
            claim_id=claim.id,
            text=claim.text,
            verdict=verdict,
            confidence=lead.score,
            probabilities={one: chances.get(one, 0) for one in Verdict},
            basis=Basis.FACT_CHECK,
            fact_checks=tuple(dict.fromkeys([*applied, *evidence.matches])),
        )

    def _may_be_rated_false(self, evidence: Evidence) -> bool:
        """A false rating that is close, but not enough to be applied, still rules out `supported`."""
        claim = with_dates_for_days(evidence.claim.stored.statement)
        return any(
            verdict_of(match.rating, self._settings) is Verdict.REFUTED
            and match.score >= _CLOSE_SCORE
            and may_repeat(claim, claim, match.claim, match.title or "")
            and (not replaced_word(claim, match.claim) or self._sameness.are_same(claim, match.claim))
            and self._sameness.read([(match.claim, claim), (claim, match.claim)])[:, 0].max() >= _LEAST_SCORE
            for match in evidence.matches
        )

    def _rates_this_claim(self, match: FactCheckMatch, evidence: Evidence, is_false: bool) -> bool:
        """A claim that adds details to a false one is false too. Other ratings need the very same claim."""
        claim, rumour = with_dates_for_days(evidence.claim.stored.statement), match.claim
        post = query_of(claim, evidence.post)
        meaning = content_words(rumour)
        if match.score < _LEAST_SCORE or not may_repeat(claim, post, rumour, match.title or ""):
            return False
        if not is_false or has_same_words(claim, rumour) or replaced_word(claim, rumour):
            return self._sameness.are_same(claim, rumour)
        # The rest of the post may supply details, but the rumour must not be another of its sentences.
        if len(meaning & content_words(claim)) < _LEAST_SHARE_IN_CLAIM * len(meaning):
            return False
        pairs = list({(premise, gist(rumour, post)) for premise in (claim, post)})
        return any(
            entails >= _LEAST_ODDS * contradicts for entails, contradicts in self._sameness.read(pairs)
        )
