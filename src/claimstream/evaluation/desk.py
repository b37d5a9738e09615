"""The whole product on a desk's work: its documents as the evidence, and its posts from text to verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from claimstream.claim_checker import ClaimChecker
from claimstream.english.language import ENGLISH
from claimstream.english.words import words
from claimstream.errors import InputError
from claimstream.evaluation.datasets import VERDICT_LABELS
from claimstream.evaluation.narratives import embed_claims, narratives_of, score_narratives
from claimstream.evaluation.opinions import WITHOUT_OPINIONS, count_outcomes
from claimstream.evaluation.report import PRODUCT, Estimate, Report, Rows, estimate, share
from claimstream.evaluation.rows import LabelledRow, labelled_rows
from claimstream.evidence import library
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.pipeline.second_opinion.adviser import Adviser
from claimstream.schemas.claims import CheckedClaim
from claimstream.schemas.opinions import Advice
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Basis, Claim, PostStance, Result, Verdict
from claimstream.settings import Settings
from claimstream.store.database import open_database

DOCUMENTS, POSTS = "docs", "posts.jsonl"
_LABELS = VERDICT_LABELS | {"noclaim": None}
_OPPOSITES = {Verdict.SUPPORTED: Verdict.REFUTED, Verdict.REFUTED: Verdict.SUPPORTED}
_UNSETTLED = None, Verdict.NOT_ENOUGH_EVIDENCE


@dataclass(frozen=True)
class DeskPost:
    post: Post
    claim: str  # well worded. For a denial, the rumour
    expected: Verdict | None  # None for a post with no claim
    tolerated: tuple[Verdict | None, ...]
    stance: str
    kind: str
    narrative: str | None = None


@dataclass(frozen=True)
class Outcome:
    labelled: DeskPost
    claim: Claim | None  # of the post's claims, the one closest to the labelled one
    as_claim: bool
    advice: Advice | None = None  # a second opinion on that claim

    @property
    def verdict(self) -> Verdict | None:
        return self.claim.verdict if self.claim else None

    @property
    def is_right(self) -> bool:
        """A denial is right to get the opposite of its rumour's verdict."""
        fair = [self.labelled.expected, *self.labelled.tolerated]
        if self.labelled.stance == PostStance.DENIES and not self.as_claim:
            fair = [verdict and _OPPOSITES.get(verdict, verdict) for verdict in fair]
        return self.labelled.expected is not None and self.verdict in fair


def evaluate_desk(
    folders: Sequence[Path], settings: Settings, as_claims: bool = False, second_opinion: bool = False
) -> Report:
    outcomes = run_desk(folders, settings, as_claims, Adviser(settings) if second_opinion else None)
    report = score_desk(outcomes)
    if second_opinion:
        advised = score_desk(
            [replace(one, claim=one.advice.verdict) if one.advice else one for one in outcomes]
        )
        by_claim = {one.advice.verdict.claim_id: one.advice for one in outcomes if one.advice}
        systems = advised.systems | {WITHOUT_OPINIONS: report.systems[PRODUCT]}
        report = replace(advised, systems=systems, details=count_outcomes(list(by_claim.values())))
    labels = [one.labelled.narrative for one in outcomes]
    if not any(labels):
        return report
    claims = [one.claim for one in outcomes]
    narratives = narratives_of(claims, embed_claims(claims, settings), settings)
    return replace(report, details=report.details | {"narratives": score_narratives(labels, narratives)})


def read_desk_posts(folders: Sequence[Path], settings: Settings) -> list[DeskPost]:
    """The English ones."""
    for folder in folders:
        if not ((folder / DOCUMENTS).is_dir() and (folder / POSTS).is_file()):
            raise InputError(f"{folder} needs a folder `{DOCUMENTS}` of evidence, and labelled `{POSTS}`.")
    rows = [row for folder in folders for row in labelled_rows(folder / POSTS, settings)]
    return [_desk_post(row) for row in rows if _is_english(row)]


def run_desk(
    folders: Sequence[Path], settings: Settings, as_claims: bool, adviser: Adviser | None = None
) -> list[Outcome]:
    """All the folders' documents share one index, in a database of its own."""
    labelled = read_desk_posts(folders, settings)
    if as_claims:
        labelled = [one for one in labelled if one.expected]
    posts = [one.post.model_copy(update={"text": one.claim}) if as_claims else one.post for one in labelled]
    with TemporaryDirectory() as home:
        settings = settings.model_copy(update={"home": Path(home), "database_url": None, "search_url": None})
        with open_database(settings) as database:
            for folder in folders:
                library.add(database, folder / DOCUMENTS)
            while embed_pending(database, Embedder(settings), 256):
                pass
        with ClaimChecker(settings) as checker:
            results = checker.check(posts, as_claims=as_claims)
            claims = [closest_claim(one, result) for one, result in zip(labelled, results, strict=True)]
            advice = _advise(checker, adviser, claims) if adviser else {}
    return [
        Outcome(one, claim, as_claims, advice.get(claim.claim_id) if claim else None)
        for one, claim in zip(labelled, claims, strict=True)
    ]


def _advise(checker: ClaimChecker, adviser: Adviser, claims: Sequence[Claim | None]) -> dict[str, Advice]:
    """By claim id, as each claim gets one opinion, however many posts make it."""
    stored = {
        claim.claim_id: claim.stored
        for claim in claims
        if isinstance(claim, CheckedClaim) and claim.stored and claim.basis is Basis.EVIDENCE
    }
    briefs, _ = checker.brief(list(stored.values()))
    return dict(zip(stored, adviser.advise_all(briefs), strict=True))


def score_desk(outcomes: Sequence[Outcome]) -> Report:
    firm = np.array([one.verdict not in _UNSETTLED for one in outcomes])
    right = firm & [one.is_right for one in outcomes]
    settled = np.array([one.labelled.expected not in _UNSETTLED for one in outcomes])
    has_claim = np.array([one.labelled.expected is not None for one in outcomes])
    gave_claim = np.array([one.claim is not None for one in outcomes])
    supported = np.array([one.verdict is Verdict.SUPPORTED for one in outcomes])
    unproven = np.array(
        [
            (one.as_claim or one.labelled.stance == PostStance.ASSERTS)
            and one.labelled.expected in (Verdict.REFUTED, Verdict.NOT_ENOUGH_EVIDENCE)
            for one in outcomes
        ]
    )

    def scores(rows: Rows) -> dict[str, float]:
        return {
            "recall": share(right[rows][settled[rows]]),
            "precision": share(right[rows][firm[rows]]),
            "endorsed": share(supported[rows][unproven[rows]]),
            "gave_a_claim": share(gave_claim[rows][has_claim[rows]]),
        }

    kinds = np.array([one.labelled.kind for one in outcomes])

    def of_kind(kind: str) -> dict[str, Estimate]:
        rows = np.flatnonzero(kinds == kind)
        return estimate(lambda chosen: scores(rows[chosen]), len(rows))

    by_kind = {kind: of_kind(kind) for kind in sorted(set(kinds.tolist()))}
    return Report(len(outcomes), {PRODUCT: estimate(scores, len(outcomes))}, kinds=by_kind)


def _is_english(row: LabelledRow) -> bool:
    return row.get("kind") != "foreign" and row.get("language") in (None, ENGLISH)


def _desk_post(row: LabelledRow) -> DeskPost:
    seen = {name: row.get(name) for name in ("author", "created_at", "context")}
    return DeskPost(
        Post(id=str(row.get("id") or row.place), text=row.text("text"), **seen),
        " ".join(row.texts("claim")),
        row.label(row.get("expected"), _LABELS),
        tuple(row.label(label, _LABELS) for label in row.texts("tolerated")),
        row.get("stance") or PostStance.ASSERTS,
        row.get("kind") or "all",
        row.get("narrative"),
    )


def closest_claim(labelled: DeskPost, result: Result) -> Claim | None:
    wanted = set(words(labelled.claim))
    return max(result.claims, key=lambda claim: len(wanted & set(words(claim.text))), default=None)
