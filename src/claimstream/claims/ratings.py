"""When a fact-checker's rating becomes a claim's verdict: only if the claim is the one that was rated."""

from collections.abc import Sequence

from claimstream.claims.days import with_dates_for_days
from claimstream.claims.framing import DENIAL
from claimstream.claims.matcher import MOST_LISTED, query_of
from claimstream.claims.rumours import gist, may_repeat
from claimstream.claims.sameness import Sameness, has_same_words
from claimstream.claims.searcher import Case
from claimstream.evidence.ratings import verdict_of
from claimstream.schemas.results import Basis, Claim, FactCheckMatch, Verdict
from claimstream.settings import Settings
from claimstream.text.words import content_words

_LEAST_SCORE = 0.5
_LEAST_SHARE_IN_CLAIM = 0.2
# A post seldom entails all of a fact-checker's wording. But NLI models read another claim on the same subject
# as a contradiction, so the odds of entailment against that tell the two apart.
_LEAST_ODDS = 1.25


def apply_ratings(
    case: Case, matches: Sequence[FactCheckMatch], sameness: Sameness, settings: Settings
) -> Claim | None:
    """None if no rating applies. Where the claim's fact-checkers disagree, the verdict is `conflicting`."""
    if not settings.apply_ratings or case.claim.text.startswith(DENIAL):
        return None
    applied = {
        match: verdict
        for match in matches[:MOST_LISTED]
        if (verdict := verdict_of(match.rating, settings)) not in (None, Verdict.NOT_ENOUGH_EVIDENCE)
        and _makes_claim(case, match, verdict is Verdict.REFUTED, sameness)
    }
    if not applied:
        return None
    lead, verdicts = next(iter(applied)), set(applied.values())
    verdict = verdicts.pop() if len(verdicts) == 1 else Verdict.CONFLICTING
    # A wrong match would leave the claim unsettled. It would not bear out any other verdict.
    chances = {verdict: lead.score, Verdict.NOT_ENOUGH_EVIDENCE: round(1 - lead.score, 4)}
    return Claim(
        claim_id=case.claim.id,
        text=case.claim.text,
        verdict=verdict,
        confidence=lead.score,
        probabilities={one: chances.get(one, 0) for one in Verdict},
        basis=Basis.FACT_CHECK,
        fact_checks=tuple(dict.fromkeys([*applied, *matches]))[:MOST_LISTED],
    )


def _makes_claim(case: Case, match: FactCheckMatch, is_false: bool, sameness: Sameness) -> bool:
    """To say a false thing and more is false. Any other rating holds only for a claim that adds nothing."""
    claim, rumour = with_dates_for_days(case.subject), match.claim
    post = query_of(claim, case.post)
    meaning = content_words(rumour)
    if match.score < _LEAST_SCORE or not may_repeat(claim, post, rumour, match.title or ""):
        return False
    if not is_false or has_same_words(claim, rumour):
        return sameness.are_same(claim, rumour)
    # The rest of the post may supply details, but the rumour must not be another of its sentences.
    if len(meaning & content_words(claim)) < _LEAST_SHARE_IN_CLAIM * len(meaning):
        return False
    pairs = {(premise, gist(rumour, post)) for premise in (claim, post)}
    return any(entails >= _LEAST_ODDS * contradicts for entails, contradicts in sameness.read(list(pairs)))
