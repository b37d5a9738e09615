"""Verdicts beside their controls. A system that scores as well without the evidence checks no facts."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from claimstream.errors import UsageError
from claimstream.evaluation.datasets import LabelledClaim, read_labelled_claims
from claimstream.evaluation.opinions import WITHOUT_OPINIONS, advise_on, count_outcomes
from claimstream.evaluation.pool import Pool, without
from claimstream.evaluation.report import PRODUCT, Report, estimate_means
from claimstream.evaluation.verdict_scores import Answers
from claimstream.pipeline.second_opinion.adviser import Adviser
from claimstream.pipeline.verify.bags import Candidates
from claimstream.pipeline.verify.decision import Decision
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings

CLAIM_ALONE, OTHER_EVIDENCE = "the claim alone", "other claims' evidence"
_NOT_ENOUGH = Verdict.NOT_ENOUGH_EVIDENCE
_NOTHING_READ = Decision(_NOT_ENOUGH, {verdict: float(verdict is _NOT_ENOUGH) for verdict in Verdict}, None)


def evaluate_verdicts(
    file: Path,
    settings: Settings,
    *,
    pooled: bool = False,
    three_way: bool = False,
    corpus: Sequence[str] = (),
    second_opinion: bool = False,
) -> Report:
    adviser = Adviser(settings) if second_opinion else None
    claims = read_claims(file, settings, three_way)
    own, others = _candidates(claims, settings, pooled, corpus)
    verifier = Verifier(settings)
    # The product never classifies an empty bag, so the claim alone is read against a blank passage.
    blank = [(claim.text, [Passage(id="", text="")], ()) for claim in claims]
    answers = answer(verifier, claims, own, three_way)
    local, outcomes = {}, {}
    if adviser:
        advice = advise_on(own, verifier, adviser, settings)
        local, outcomes = {WITHOUT_OPINIONS: answers}, count_outcomes(advice)
        answers = Answers.of(
            [claim.verdict for claim in claims],
            [(one.verdict.verdict, one.verdict.confidence) for one in advice],
        )
    commonest = Counter(claim.verdict for claim in claims).most_common(1)[0]
    systems = {
        PRODUCT: answers,
        **local,
        CLAIM_ALONE: answer(verifier, claims, blank, three_way, always_read=True),
        OTHER_EVIDENCE: answer(verifier, claims, others, three_way),
        "the commonest verdict": Answers.of(
            [claim.verdict for claim in claims], [(commonest[0], commonest[1] / len(claims))] * len(claims)
        ),
    }
    scores = {name: system.estimates() for name, system in systems.items()}
    if any(claim.tolerated for claim in claims):
        given = [list(Verdict)[number] for number in answers.given]
        acceptable = [verdict in (c.verdict, *c.tolerated) for verdict, c in zip(given, claims, strict=True)]
        scores[PRODUCT] |= estimate_means({"right_or_tolerated": acceptable})
    details = {
        **outcomes,
        "confusion": {
            label: dict(zip(Verdict, row, strict=True))
            for label, row in zip(Verdict, answers.confusion().tolist(), strict=True)
        },
        "precision_against_coverage": answers.precision_against_coverage(),
        "reliability": [
            {"confidence": round(said, 4), "right": round(right, 4), "claims": count}
            for said, right, count in answers.reliability()
        ],
    }
    return Report(len(claims), scores, details)


def read_claims(file: Path, settings: Settings, three_way: bool) -> list[LabelledClaim]:
    claims = read_labelled_claims(file, settings)
    claims = [claim for claim in claims if not (three_way and claim.verdict is Verdict.NOT_ENOUGH_EVIDENCE)]
    if not claims:
        raise UsageError(f"{file} has no claims to score.")
    return claims


def answer(
    verifier: Verifier,
    claims: Sequence[LabelledClaim],
    found: Sequence[Candidates],
    three_way: bool,
    always_read: bool = False,
) -> Answers:
    bags = verifier.filler.fill(found, keep_best=three_way or always_read)
    readings = iter(verifier.read([bag for bag in bags if bag.instances], screened=not three_way))
    decisions = [verifier.rules.decide(next(readings)) if bag.instances else _NOTHING_READ for bag in bags]
    answers = [
        _among_three(one) if three_way else (one.verdict, one.probabilities[one.verdict]) for one in decisions
    ]
    return Answers.of([claim.verdict for claim in claims], answers)


def _among_three(decision: Decision) -> tuple[Verdict, float]:
    odds = {verdict: p + 1e-9 for verdict, p in decision.probabilities.items() if verdict is not _NOT_ENOUGH}
    best = max(odds, key=odds.__getitem__)
    return best, odds[best] / sum(odds.values())


def _candidates(
    claims: list[LabelledClaim], settings: Settings, pooled: bool, corpus: Sequence[str]
) -> tuple[list[Candidates], list[Candidates]]:
    """What each claim is checked against, and the same for the control that lacks its evidence."""
    if not corpus and not any(claim.passages for claim in claims):
        raise UsageError("These claims come with no evidence. Name a file of passages with --evidence.")
    texts, is_pooled = [claim.text for claim in claims], pooled or corpus or claims[0].story
    pool = Pool(settings, claims if is_pooled else [], corpus)
    found = pool.search(settings, texts) if is_pooled else [list(claim.passages) for claim in claims]
    half = len(found) // 2
    others = found[half:] + found[:half]
    if is_pooled and not corpus:
        # Files repeat a claim with other evidence, and that is the claim's evidence too.
        evidence: dict[str, set[str]] = {}
        for claim in claims:
            evidence.setdefault(claim.text, set()).update(passage.text for passage in claim.passages)
        others = without(found, [evidence[text] for text in texts])
    return pool.candidates(settings, texts, found), pool.candidates(settings, texts, others)
