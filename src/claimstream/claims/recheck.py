"""Bringing stored verdicts up to date with the evidence and the models."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from claimstream.claims.finder import Finder
from claimstream.claims.judge import Judge
from claimstream.claims.searcher import Case
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.claims import Reversal
from claimstream.schemas.results import Basis
from claimstream.store.claim_rechecks import claims_after, store_rechecks
from claimstream.store.database import Database

_CLAIMS_A_STEP = 64
_EVIDENCE_A_STEP = 256


@dataclass(frozen=True, slots=True)
class RecheckStep:
    claims: int
    # Verdicts that went through the models again. The others were untouched by what had changed.
    rerun: int
    reversals: list[Reversal]


def recheck(
    database: Database, only: Collection[str] = (), everything: bool = False
) -> Iterator[RecheckStep]:
    """Each step is committed, so a run that is stopped loses nothing. A reviewer's verdict is never replaced.

    With `everything`, claims are rerun even if nothing that is stored could have changed them.
    """
    settings = database.settings
    embedder = Embedder(settings)
    judge = Judge(settings, database, embedder, Finder(settings, None).version)
    while embed_pending(database, embedder, _EVIDENCE_A_STEP):
        pass
    after = ""
    while page := claims_after(database, after, _CLAIMS_A_STEP, only):
        after = page[-1][0].id
        versions = judge.catch_up()
        aged = [
            (claim, old)
            for claim, in_force in page
            for old in in_force
            if old.claim.basis is not Basis.REVIEW and (everything or not judge.is_fresh(old))
        ]
        watch = Stopwatch()
        cases = [Case(claim, old.as_of, row=row) for row, (claim, old) in enumerate(aged)]
        pairs = list(
            zip(judge.judge(cases, watch, reuse=not everything), (old for _, old in aged), strict=True)
        )
        standing = (
            store_rechecks(database, [(new, old.as_of) for new, old in pairs], versions, everything)
            if pairs
            else {}
        )
        yield RecheckStep(
            len(page),
            sum(
                everything or (new.retrieved, versions.models) != (old.retrieved, old.models)
                for new, old in pairs
            ),
            [
                Reversal(
                    claim_id=new.claim_id,
                    text=new.text,
                    previous=old.claim.verdict,
                    verdict=new.verdict,
                    as_of=old.as_of,
                )
                for new, old in pairs
                if new.verdict is not old.claim.verdict
                and standing.get((new.claim_id, old.as_of), old.id) != old.id
            ],
        )
