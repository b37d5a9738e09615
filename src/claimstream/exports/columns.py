"""The columns of an export: flat ones for a spreadsheet, and nested ones for Parquet."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel

from claimstream.schemas.exports import ClaimTotals
from claimstream.schemas.results import Basis, Claim, Result, Verdict, Versions

_VERDICT = ("claim_id", "claim", "verdict", "confidence", "basis", "reason")
_CITATIONS = ("evidence", "evidence_url", "evidence_publisher", "fact_check_rating", "fact_check_url")
_QUOTED = ("evidence_title", "evidence_quote")
_OPINION = ("explanation", "explained_by")
_VERSIONS = ("profile", "models", "evidence_version")
_POST = ("post_id", "source", "created_at", "author", "url", "text", "language", "status")
_SPREAD = ("posts", "questions", "reposts", "accounts", "first_posted_at", "last_posted_at")

POST_COLUMNS = (
    *_POST,
    *_VERDICT,
    *_CITATIONS,
    "other_claims",
    "claim_score",
    "error",
    *_VERSIONS,
    "post_stance",
    *_QUOTED,
    *_OPINION,
)
CLAIM_COLUMNS = (
    *_VERDICT,
    *_SPREAD,
    *_CITATIONS,
    *_VERSIONS,
    "fact_check_publisher",
    "review_note",
    *_QUOTED,
    "narrative_id",
    *_OPINION,
)


def post_cells(result: Result, verdict: Verdict | None = None) -> Mapping[str, object]:
    """The main claim fills the columns, or the first with `verdict` if the posts were chosen by that."""
    claims = sorted(result.claims, key=lambda claim: claim.verdict != verdict)
    return {
        **dict(result),
        **(_claim_cells(claims[0]) if claims else {}),
        "other_claims": _listed(claims[1:]),
        **_version_cells(result.versions),
    }


def claim_cells(totals: ClaimTotals) -> Mapping[str, object]:
    spread = {name: getattr(totals, name) for name in (*_SPREAD, "review_note", "narrative_id")}
    return {**_claim_cells(totals), **spread, **_version_cells(totals.versions)}


def parquet_schema(record: type[BaseModel]) -> Any:
    """Derived from the record, so that it has every field, typed even where all its values are null."""
    import pyarrow

    plain = {
        str: pyarrow.string(),
        bool: pyarrow.bool_(),
        int: pyarrow.int64(),
        float: pyarrow.float64(),
        date: pyarrow.date32(),
        datetime: pyarrow.timestamp("us", "UTC"),
    }

    def arrow_type(hint: Any) -> Any:
        origin, parts = get_origin(hint), [part for part in get_args(hint) if part is not NoneType]
        if origin in (Annotated, Union, UnionType):
            return arrow_type(parts[0])
        if origin is tuple:
            return pyarrow.list_(arrow_type(parts[0]))
        if origin is dict and issubclass(parts[0], Enum):
            return pyarrow.struct([(key.value, arrow_type(parts[1])) for key in parts[0]])
        if origin is dict:
            return pyarrow.map_(*map(arrow_type, parts))
        if issubclass(hint, BaseModel):
            return pyarrow.struct(
                [(name, arrow_type(f.annotation)) for name, f in hint.model_fields.items() if not f.exclude]
            )
        return plain[str if issubclass(hint, Enum) else hint]

    return pyarrow.schema(arrow_type(record))


def _claim_cells(claim: Claim) -> Mapping[str, object]:
    return {
        "claim_id": claim.claim_id,
        "claim": claim.text,
        "verdict": claim.verdict,
        "confidence": round(claim.confidence, 3),
        "basis": claim.basis,
        "reason": claim.reason,
        "post_stance": claim.post_stance,
        "explanation": claim.explanation,
        "explained_by": claim.explained_by,
        **source_cells(claim),
    }


def source_cells(claim: Claim) -> Mapping[str, object]:
    """The best passage, and the fact-check that the verdict follows."""
    cells: dict[str, object] = {}
    for passage in claim.evidence[:1]:
        cells |= {
            "evidence": passage.text,
            "evidence_url": passage.url,
            "evidence_publisher": passage.publisher,
            "evidence_title": passage.title,
            "evidence_quote": passage.quote,
        }
    # A fact-check that was only found to be similar would read, in a row, as the verdict's source.
    is_confirmed = claim.basis is Basis.REVIEW and not (claim.evidence or claim.reason)
    for fact_check in claim.fact_checks[:1] if claim.basis is Basis.FACT_CHECK or is_confirmed else ():
        cells |= {f"fact_check_{name}": getattr(fact_check, name) for name in ("rating", "url", "publisher")}
    return cells


def _listed(claims: Sequence[Claim]) -> str | None:
    return "\n".join(f"{claim.verdict}: {claim.text}" for claim in claims) or None


def _version_cells(versions: Versions | None) -> Mapping[str, object]:
    if versions is None:
        return {}
    return {"profile": versions.profile, "models": versions.models, "evidence_version": versions.evidence}
