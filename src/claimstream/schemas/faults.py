from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    """Why a model's wording of a claim, or its translation of a post, was not used."""

    GIVES_ORDERS = "gives_orders"
    NO_REPLY = "no_reply"
    CUT_OFF = "cut_off"
    EMPTY = "empty"
    TOO_LONG = "too_long"
    UNSURE = "unsure"
    UNRELATED = "unrelated"
    NOT_ENGLISH = "not_english"
    ADDS_NUMBER = "adds_number"
    ADDS_NAME = "adds_name"
    FLIPS_NEGATION = "flips_negation"
    DROPS_FIGURE = "drops_figure"
    DROPS_DATE = "drops_date"
    DROPS_NAME = "drops_name"
    # The post was too long, and only its start was read.
    NOT_ALL_READ = "not_all_read"


@dataclass(frozen=True)
class Rewrite:
    """A claim or a translation that a model wrote. With a fault, it was refused and `text` stands in."""

    text: str
    fault: Fault | None = None
