"""Bring stored verdicts up to date after the evidence, the models or the rules have changed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import OpenClaim, Verdicts
from claimstream.schemas.claims import Rechecked, Reversal, StoredClaim, StoredVerdict
from claimstream.schemas.results import Basis, Versions
from claimstream.store.claims.rechecks import claims_after, drop_overtaken_jobs, store_rechecks
from claimstream.store.database import Database

Judge = Callable[[Sequence[OpenClaim], Versions, Stopwatch], Verdicts]

_CLAIMS_A_STEP = 64
_EVIDENCE_A_STEP = 256


@dataclass(frozen=True, slots=True)
class RecheckStep:
    claims: int
    rerun: int  # verdicts that went through the models again
    reversals: list[Reversal]


def judge_again(
    claims: Sequence[tuple[StoredClaim, list[StoredVerdict]]],
    versions: Versions,
    judge: Judge,
    everything: bool,
) -> list[Rechecked]:
    """Run the models again on each verdict that is out of date or, with `everything`, on all of them.

    A reviewed claim is judged as if it had no verdict, to see whether new evidence points the other way.
    """
    stale = {
        OpenClaim(claim, old.as_of, last_verdict=None if everything or _is_review(old) else old): old
        for claim, in_force in claims
        for old in in_force
        if everything or old.holds_through < versions.evidence_number or not old.is_current(versions)
    }
    verdicts = judge(list(stale), versions, Stopwatch())
    return [Rechecked(old, verdicts[claim]) for claim, old in stale.items()]


def recheck_stored(
    database: Database,
    catch_up: Callable[[], Versions],
    judge: Judge,
    only: Collection[str],
    everything: bool,
) -> Iterator[RecheckStep]:
    """Each step is committed, so a run that is stopped loses nothing. A review is never replaced.

    With `everything`, claims are rerun even if nothing that is stored could have changed them.
    """
    embedder = Embedder(database.settings)
    while embed_pending(database, embedder, _EVIDENCE_A_STEP):
        pass
    after, at_start = "", catch_up()
    while page := claims_after(database, after, _CLAIMS_A_STEP, only):
        after, versions = page[-1][0].id, catch_up()
        rechecked = judge_again(page, versions, judge, everything)
        reversals = store_rechecks(database, rechecked, versions, everything) if rechecked else []
        rerun = sum(
            everything or (one.new.retrieved, versions.models) != (one.old.retrieved, one.old.models)
            for one in rechecked
            if not _is_review(one.old)
        )
        yield RecheckStep(len(page), rerun, reversals)
    if not only:
        drop_overtaken_jobs(database, at_start.evidence_number)


def _is_review(verdict: StoredVerdict) -> bool:
    return verdict.claim.basis is Basis.REVIEW
