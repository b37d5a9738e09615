"""Labelled posts, in this project's formats and in the official ones of CheckThat!."""

from dataclasses import dataclass
from pathlib import Path

from claimstream.errors import InputError
from claimstream.evaluation.rows import CLAIM, POST, LabelledRow, labelled_rows
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings

_HAS_CLAIM = ("has_claim", "class_label")
_STANCES = {stance.value: stance for stance in PostStance} | {"none": None}
_YES_OR_NO = dict.fromkeys(["true", "1", "yes"], PostStance.ASSERTS) | dict.fromkeys(["false", "0", "no"])


@dataclass(frozen=True)
class LabelledPost:
    text: str
    # None for a post with no claim.
    stance: PostStance | None
    # Its main claim first, where the file gives them. For a denial or a question, that is the rumour.
    claims: tuple[str, ...] = ()
    context: str = ""
    subject: str = ""
    file: str = ""

    @property
    def has_claim(self) -> bool:
        return self.stance is not None


def read_labelled_posts(path: Path, settings: Settings) -> list[LabelledPost]:
    """A row that is only a claim stands as its own post."""
    return [
        LabelledPost(
            text := row.text(*POST, "claim"),
            _stance_of(row),
            row.texts("claims") or tuple(filter(None, [row.get(*CLAIM) and row.text(*CLAIM)])),
            " ".join(row.texts("context") or row.texts("parent")),
            " ".join(row.texts("subject") or row.texts("parent")) or text,
            path.name,
        )
        for row in labelled_rows(path, settings)
    ]


def read_normalized_posts(path: Path, settings: Settings) -> list[LabelledPost]:
    """The posts whose claims the file gives."""
    if not (posts := [post for post in read_labelled_posts(path, settings) if post.claims]):
        raise InputError(f"{path.name} has no text under 'normalized claim' or 'claims'.")
    return posts


def _stance_of(row: LabelledRow) -> PostStance | None:
    """An unlabelled row is an everyday post, unless it comes with a claim or a fact-check."""
    stance: PostStance | None = PostStance.ASSERTS if row.get(*CLAIM, "claims", "matches") else None
    for names, meanings in ((_HAS_CLAIM, _YES_OR_NO), (["stance"], _STANCES)):
        if (label := row.get(*names)) is not None:
            stance = row.label(label, meanings)
    return stance
