"""How figures, times and the product's terms read on a page."""

from datetime import UTC, date, datetime

from claimstream.schemas.results import Basis, Status, Verdict

_UNITS = (("y", 365 * 86_400), ("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))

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
# From most to least alarming, which is how lists, legends and the review keys are ordered.
VERDICTS = tuple(term for term in TERMS if isinstance(term, Verdict))


def term(name: str) -> str:
    return TERMS.get(name) or name.replace("_", " ").capitalize()


def number(value: float) -> str:
    """Whole numbers in full; others to about two figures."""
    if value >= 10 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2g}" if value >= 0.001 else "<0.001"


def count(value: int, noun: str) -> str:
    return f"{value:,} {noun}{'' if value == 1 else 's'}"


def percent(share: float) -> str:
    """Rounding must not turn a doubt into a certainty, or a few into none."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{number(round(seconds * 1000, 1))} ms" if seconds >= 0.0001 else "0 ms"
    unit, size = next(
        ((unit, size) for unit, size in _UNITS if seconds >= 1.5 * size or seconds == size), _UNITS[-1]
    )
    return f"{number(round(seconds / size, 1))} {unit}"


def ago(time: datetime) -> str:
    seconds = (datetime.now(UTC) - time).total_seconds()
    if seconds >= 14 * 86_400:
        return day(time)
    return next(
        (f"{seconds // size:.0f} {unit} ago" for unit, size in _UNITS[:-1] if seconds >= size), "just now"
    )


def day(time: date) -> str:
    return f"{time.day} {time:%b %Y}"
