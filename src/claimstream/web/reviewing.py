"""A reviewer's acts, the same from a form as from the API."""

from typing import Any

from fastapi import HTTPException
from pydantic import ConfigDict, Field

from claimstream.formats.urls import host_of, web_link
from claimstream.schemas.evidence import Passage
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.results import Basis, Claim, Verdict
from claimstream.schemas.reviews import Review, Ruling
from claimstream.schemas.values import Text, Value, digest
from claimstream.store.claims.reviews import NoteNeededError, record_ruling
from claimstream.store.jobs.queueing import ask_for
from claimstream.web.access import Caller
from claimstream.web.parameters import LARGEST_NUMBER
from claimstream.web.problems import invalid
from claimstream.web.site import Site

LONGEST_TEXT = 5000


class Signed(Value):
    model_config = ConfigDict(str_strip_whitespace=True)

    note: Text = Field("", max_length=LONGEST_TEXT)
    reviewer: Text = Field(
        "", max_length=100, description="Only with full access. A named token gives its name."
    )
    revision: int | None = Field(
        None, description="The claim's `revision` as you read it. If it has changed since, the answer is 409."
    )

    def signature(self, caller: Caller) -> dict[str, Any]:
        """The arguments that a split, a merge and an undo all take."""
        return {
            "reviewer": caller.signing_as(self.reviewer),
            "note": self.note or None,
            "revision": self.revision,
        }


class Undo(Signed):
    review_id: int = Field(
        ge=0, le=LARGEST_NUMBER, description="The `id` of the claim's latest act that stands."
    )


class Quotation(Value):
    """A passage that the reviewer found."""

    model_config = ConfigDict(str_strip_whitespace=True)

    text: Text = Field(min_length=1, max_length=LONGEST_TEXT)
    url: Text | None = Field(None, max_length=2000)


class NewReview(Signed):
    """The current verdict confirms it. Any other corrects it, and needs a note."""

    verdict: Verdict
    omit: tuple[Text, ...] = Field(
        (), max_length=100, description="Ids of cited passages that are beside the point."
    )
    passages: tuple[Quotation, ...] = Field((), max_length=10, description="Further passages to cite.")


def review_claim(site: Site, caller: Caller, claim_id: str, review: NewReview) -> Review:
    ruling = Ruling(
        verdict=review.verdict,
        reviewer=caller.signing_as(review.reviewer),
        note=review.note or None,
        omit=review.omit,
        passages=tuple(_passage(quotation, index) for index, quotation in enumerate(review.passages)),
    )
    try:
        return record_ruling(site.database, claim_id, ruling, review.revision)
    except NoteNeededError as error:
        raise invalid(str(error), "note") from None


def bars_second_opinion(site: Site, claim: Claim) -> str | None:
    """Why a reviewer cannot ask for a second opinion on the claim, or None if they can."""
    if not site.settings.second_opinions:
        return "Second opinions are off. Set CLAIMSTREAM_SECOND_OPINIONS=true for every process."
    if claim.basis is not Basis.EVIDENCE:
        return "The verdict is a reviewer's or a fact-check's, and a second opinion would not replace it."
    return None


def ask_for_second_opinion(site: Site, claim: Claim) -> None:
    if refusal := bars_second_opinion(site, claim):
        raise HTTPException(409, refusal)
    ask_for(site.database, JobKind.SECOND_OPINION, claim.claim_id)


def _passage(quotation: Quotation, index: int) -> Passage:
    if quotation.url and not web_link(quotation.url):
        raise invalid("Give an address that starts with http:// or https://.", "passages", index, "url")
    url = quotation.url or None
    return Passage(id=digest(quotation.text)[:16], text=quotation.text, url=url, publisher=host_of(url))
