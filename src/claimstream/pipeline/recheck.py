"""Bring stored verdicts up to date after the evidence, the models or the rules have changed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import OpenClaim, Verdicts
from claimstream.schemas.claims import Reversal
from claimstream.schemas.results import Basis, Versions
from claimstream.store.claims.rechecks import claims_after, store_rechecks
from claimstream.store.database import Database

_CLAIMS_A_STEP = 64
_EVIDENCE_A_STEP = 256


@dataclass(frozen=True, slots=True)
class RecheckStep:
    claims: int
    rerun: int  # verdicts that went through the models again
    reversals: list[Reversal]


def recheck_stored(
    database: Database,
    catch_up: Callable[[], Versions],
    judge: Callable[[Sequence[OpenClaim], Versions, Stopwatch], Verdicts],
    only: Collection[str],
    everything: bool,
) -> Iterator[RecheckStep]:
    """Each step is committed, so a run that is stopped loses nothing. A reviewer's verdict is never replaced.

    With `everything`, claims are rerun even if nothing that is stored could have changed them.
    """
    embedder = Embedder(database.settings)
    while embed_pending(database, embedder, _EVIDENCE_A_STEP):
        pass
    after = ""
    while page := claims_after(database, after, _CLAIMS_A_STEP, only):
        after, versions = page[-1][0].id, catch_up()
        stale = {
            OpenClaim(claim, old.as_of, last_verdict=None if everything else old): old
            for claim, in_force in page
            for old in in_force
            if old.claim.basis is not Basis.REVIEW and (everything or not old.is_current(versions))
        }
        verdicts = judge(list(stale), versions, Stopwatch())
        pairs = [(verdicts[claim], old) for claim, old in stale.items()]
        offers = [(new, old.as_of) for new, old in pairs]
        standing = store_rechecks(database, offers, versions, everything) if offers else {}
        rerun = [new for new, old in pairs if (new.retrieved, versions.models) != (old.retrieved, old.models)]
        reversals = [
            Reversal.of(old, new)
            for new, old in pairs
            if new.verdict is not old.claim.verdict
            and standing.get((new.claim_id, old.as_of), old.id) != old.id
        ]
        yield RecheckStep(len(page), len(pairs if everything else rerun), reversals)
