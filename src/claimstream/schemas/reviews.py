"""What people decide about claims."""

from datetime import datetime
from enum import StrEnum

from pydantic import Field

from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Claim, Verdict
from claimstream.schemas.values import Text, Value


class Action(StrEnum):
    CONFIRM = "confirm"
    CORRECT = "correct"
    SPLIT = "split"
    MERGE = "merge"
    UNDO = "undo"


class Keep(StrEnum):
    """Whose verdict stands after a merge."""

    THIS = "this"
    INTO = "into"


class Ruling(Value):
    """A reviewer's verdict. It rests on the passages of the current one, less `omit`, and on `passages`."""

    verdict: Verdict
    reviewer: Text
    note: Text | None = None
    omit: tuple[Text, ...] = ()
    passages: tuple[Passage, ...] = ()


class Review(Value):
    """One act of a reviewer."""

    id: int
    claim_id: str
    action: Action
    verdict: Verdict | None = Field(description="Null for a split, a merge or an undo.")
    other_claim_id: str | None = Field(description="The other side of a split or a merge.")
    reviewer: str
    note: str | None
    created_at: datetime
    revision: int | None = Field(None, description="The claim's revision after this act.")
    undone: bool = Field(False, description="Whether a later `undo` took this act back.")
    undoes: int | None = Field(None, description="For an `undo`, the id of the act that it took back.")


class ReviewedClaim(Value):
    """A claim whose current verdict is a reviewer's."""

    claim: Claim
    review: Review
