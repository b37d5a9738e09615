"""How times and the product's terms read on a page."""

from datetime import UTC, date, datetime

from claimstream.printing import TIME_UNITS
from claimstream.schemas.opinions import Outcome
from claimstream.schemas.results import Basis, PostStance, Status, Verdict

TERMS: dict[str, str] = {
    Verdict.REFUTED: "Refuted",
    Verdict.CONFLICTING: "Conflicting",
    Verdict.NOT_ENOUGH_EVIDENCE: "Not enough evidence",
    Verdict.SUPPORTED: "Supported",
    Status.UNSUPPORTED_LANGUAGE: "Other language",
}
BASES = {
    Basis.EVIDENCE: "Machine verdict",
    Basis.FACT_CHECK: "Machine match to a fact-check",
    Basis.REVIEW: "Reviewed by a person",
}
STANCES = {
    PostStance.ASSERTS: "Asserts it",
    PostStance.DENIES: "Denies the rumour",
    PostStance.ASKS: "Only asks",
}
UNUSED_OPINIONS: dict[Outcome | None, str] = {
    Outcome.NOT_NEEDED: "passages cannot settle this claim",
    Outcome.NO_PASSAGES: "there was no passage to read",
    Outcome.GIVES_ORDERS: "the claim, or a passage that decides it, gives orders to the model",
    Outcome.CUT_OFF: "the reply was cut off",
    Outcome.UNREADABLE: "the reply was not in the form that was asked for",
    Outcome.NO_QUOTE: "it quoted nothing",
    Outcome.INVENTED_QUOTE: "it gave a quote that is in no passage",
    Outcome.ADDS_NUMBER: "it gave a figure or date that is not in the claim or the passages",
    Outcome.ADDS_NAME: "it gave a name that is not in the claim or the passages",
    Outcome.ONLY_REPORTED: "it took a reported rumour for support",
    Outcome.RATED_FALSE: "it supports a claim that is very like one that a fact-check rates false",
}
# From most to least alarming, which is how lists, legends and the review keys are ordered.
VERDICTS = tuple(term for term in TERMS if isinstance(term, Verdict))


def term(name: str) -> str:
    return TERMS.get(name) or name.replace("_", " ").capitalize()


def ago(time: datetime) -> str:
    seconds = (datetime.now(UTC) - time).total_seconds()
    if seconds >= 14 * 86_400:
        return day(time)
    return next(
        (f"{seconds // size:.0f} {unit} ago" for unit, size in TIME_UNITS[:-1] if seconds >= size), "just now"
    )


def day(time: date) -> str:
    return f"{time.day} {time:%b %Y}"


def signed(change: int) -> str:
    return f"{change:+,}".replace("-", "−") if change else "0"
