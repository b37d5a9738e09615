"""A sample that people label, and what their labels say of the whole collection."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from pydantic import Field

from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.values import Value


class Stratum(StrEnum):
    """What the product said of a post when the sample was drawn."""

    REFUTED = "refuted"  # a claim that it asserts or denies is refuted
    UNSETTLED = "unsettled"  # every other post with a claim
    SUPPORTED = "supported"  # all of its claims are supported
    NO_CLAIM = "no_claim"
    UNCHECKED = "unchecked"  # pending, failed or in an unsupported language


@dataclass(frozen=True, slots=True)
class Drawn:
    """One post of a sample. A sheet's row is known by the two digests, which outlast the post."""

    post: int
    stratum: Stratum
    id_key: str
    text_key: str


@dataclass(frozen=True, slots=True)
class Sample:
    seed: int
    only: ResultFilter
    sizes: Mapping[Stratum, int]  # of the collection
    drawn: tuple[Drawn, ...]  # in the sheet's order


class StratumCount(Value):
    stratum: Stratum
    posts: int
    sampled: int
    labelled: int
    yes: float = Field(description="A post on which the coders are evenly split counts as a half.")


class SheetReport(Value):
    """What one coder's file held. The lists name the rows that gave no label."""

    file: str
    labelled: int
    blank: tuple[str, ...]
    odd: tuple[str, ...] = Field(description="Neither yes nor no, or both in two rows for one post.")
    removed: tuple[str, ...]
    unknown: tuple[str, ...] = Field(description="Rows that are not of the sample.")


class Disagreement(Value):
    post_id: str
    labels: dict[str, str] = Field(description="By file.")


class Estimate(Value):
    estimate: float = Field(description="The share of the collection's posts that are `yes`.")
    low: float = Field(description="The lower end of its 95% interval.")
    high: float
    posts: int = Field(description="The size of the collection.")
    sampled: int
    labelled: int
    model_count: int = Field(description="The posts that the product called refuted.")
    model_share: float
    seed: int
    filters: dict[str, str]
    strata: tuple[StratumCount, ...]
    sheets: tuple[SheetReport, ...]
    compared: int = Field(description="The posts that more than one coder labelled.")
    agreement: float | None = Field(description="The share of those on which all their coders agree.")
    kappa: float | None = Field(description="Cohen's kappa. With more than two sheets, the pairs' mean.")
    disagreements: tuple[Disagreement, ...]
