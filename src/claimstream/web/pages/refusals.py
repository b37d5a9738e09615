"""What a reviewer is shown when a claim changed while its page was open."""

from claimstream.schemas.reviews import Review
from claimstream.store.claims.reviews import list_reviews
from claimstream.web.site import Site


def changes_since(site: Site, claim_id: str, revision: int | None) -> list[Review]:
    """Reviewers' acts since `revision`, newest first. Empty if the models or an erasure made the change."""
    return [
        act
        for act in list_reviews(site.database, claim_id)
        if claim_id in (act.claim_id, act.other_claim_id) and (act.revision or 0) > (revision or 0)
    ]
