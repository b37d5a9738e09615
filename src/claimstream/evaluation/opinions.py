"""Second opinions on labelled claims. Every claim gets one, whatever its spread and the daily budget."""

from collections import Counter
from collections.abc import Sequence

from claimstream.pipeline.second_opinion.adviser import Adviser
from claimstream.pipeline.second_opinion.briefing import Briefer
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import Evidence, OpenClaim
from claimstream.pipeline.verify.bags import Candidates
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.opinions import Advice
from claimstream.schemas.values import digest
from claimstream.settings import Settings

WITHOUT_OPINIONS = "without second opinions"


def advise_on(
    found: Sequence[Candidates], verifier: Verifier, adviser: Adviser, settings: Settings
) -> list[Advice]:
    evidence = [
        Evidence(
            OpenClaim(StoredClaim(digest(text), text)), b"", None, text, tuple(passages), tuple(neighbours)
        )
        for text, passages, neighbours in found
    ]
    verdicts, briefer = verifier.verify(evidence, Stopwatch()), Briefer(settings)
    return adviser.advise_all([briefer.brief(one, verdicts[one.claim]) for one in evidence])


def count_outcomes(advice: Sequence[Advice]) -> dict[str, dict[str, int]]:
    """As a report's details."""
    return {"second_opinions": dict(Counter(one.outcome.value for one in advice).most_common())}
