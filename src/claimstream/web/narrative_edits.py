"""A reviewer's changes to a narrative, the same from a form as from the API."""

from typing import Annotated

from fastapi import Depends, HTTPException
from pydantic import ConfigDict, Field

from claimstream.printing import printable
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.reviews import Review
from claimstream.schemas.values import Text, Value
from claimstream.store.narratives import editing
from claimstream.web.access import Caller
from claimstream.web.reviewing import Signed
from claimstream.web.site import Here, Site

MOST_CLAIMS = 200


def find_narrative(site: Here, narrative_id: Text) -> Narrative:
    if narrative := site.narratives.one(narrative_id):
        return narrative
    raise no_such_narrative(narrative_id)


def no_such_narrative(narrative_id: str) -> HTTPException:
    return HTTPException(
        404, f"No narrative has the id {printable(narrative_id, 64)}. Its posts may have been deleted."
    )


NamedNarrative = Annotated[Narrative, Depends(find_narrative)]


class NarrativeEdit(Value):
    model_config = ConfigDict(str_strip_whitespace=True)

    reviewer: Text = Field(
        "", max_length=100, description="Only with full access. A named token gives its name."
    )


class Rename(NarrativeEdit):
    title: Text = Field("", max_length=300, description="Empty gives it back its most widespread claim's.")

    def make(self, site: Site, caller: Caller, narrative_id: str) -> str:
        reviewer = caller.signing_as(self.reviewer)
        return editing.rename_narrative(site.database, narrative_id, self.title, reviewer=reviewer)


class NarrativeMerge(NarrativeEdit):
    into: Text = Field(description="The id of the narrative that stays.")

    def make(self, site: Site, caller: Caller, narrative_id: str) -> str:
        reviewer = caller.signing_as(self.reviewer)
        return editing.merge_narratives(site.database, narrative_id, self.into, reviewer=reviewer)


class Move(NarrativeEdit):
    claim_ids: list[Text] = Field(min_length=1, max_length=MOST_CLAIMS)
    into: Text | None = Field(None, description="A narrative's id. With none, they start a new narrative.")

    def make(self, site: Site, caller: Caller, narrative_id: str) -> str:
        reviewer = caller.signing_as(self.reviewer)
        into = self.into or None
        return editing.move_claims(site.database, narrative_id, self.claim_ids, into, reviewer=reviewer)


class Application(Signed):
    """With no `note`, each new review has that of the ruling."""

    claim_id: Text = Field(description="The reviewed claim whose ruling is applied. `revision` is its own.")
    to: dict[Text, int | None] = Field(
        max_length=MOST_CLAIMS, description="The claims that get it, by id, each with its `revision` or null."
    )

    def make(self, site: Site, caller: Caller, narrative_id: str) -> list[Review]:
        signature = self.signature(caller)
        return editing.apply_ruling(site.database, narrative_id, self.claim_id, self.to, **signature)
