"""The `Checker` of a worker, which also does the jobs on stored claims. Like it, this stores nothing."""

from collections.abc import Collection, Sequence

from claimstream.checker import Checker
from claimstream.pipeline.affected import affected_claims
from claimstream.pipeline.recheck import judge_again
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import OpenClaim
from claimstream.schemas.claims import Rechecked, StoredClaim
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.schemas.opinions import Brief
from claimstream.schemas.results import Versions
from claimstream.store.claims.rechecks import claims_after
from claimstream.store.database import Database


class ClaimChecker(Checker):
    def search(self, database: Database, keys: Collection[int]) -> dict[int, list[str]]:
        """For each new passage or fact-check, the ids of the claims that it could change."""
        return affected_claims(database, keys, self._bears_on)

    def recheck(
        self, database: Database, ids: Collection[str], everything: bool
    ) -> tuple[list[Rechecked], Versions]:
        versions = self._catch_up()
        claims = claims_after(database, "", len(ids), ids)
        return judge_again(claims, versions, self._judge, everything), versions

    def brief(self, claims: Sequence[StoredClaim]) -> tuple[list[Brief], Versions]:
        """For a second opinion: each claim's passages, and a fresh local verdict to weigh it against."""
        from claimstream.pipeline.second_opinion.briefing import Briefer  # its HTTP client is slow to import

        versions, watch = self._catch_up(), Stopwatch()
        found = self._retriever.retrieve([OpenClaim(claim) for claim in claims], watch)
        verdicts, found = self._judge_afresh(found, watch)
        briefer = Briefer(self._settings)
        return [briefer.brief(evidence, verdicts[evidence.claim]) for evidence in found], versions

    def _bears_on(self, item: Passage | FactCheck, claims: Sequence[StoredClaim]) -> list[bool]:
        if isinstance(item, FactCheck):
            return [self._matcher.may_match(claim.statement, item) for claim in claims]
        return self._verifier.may_take_a_side(item, [claim.statement for claim in claims])
