"""What passes between the stages.

Post -clean-> CleanPost -find-> Mention -group-> OpenClaim -retrieve-> Evidence -match, verify-> Verdicts

Names that begin with `Stored` are the database's records, from `schemas/claims.py`. A claim's `text` is what
users see. Its `statement` is what is checked: the same, but for a denial only the rumour. A `Claim` is a
claim with its verdict, as results show it.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Self

from claimstream.schemas.claims import CheckedClaim, StoredClaim, StoredMention, StoredVerdict
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.schemas.faults import Fault
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Claim, FactCheckMatch, PostStance
from claimstream.schemas.values import digest


@dataclass(frozen=True, slots=True, eq=False)
class CleanPost:
    """A post without its links, emoji and tags. If it was translated, `text` is the English."""

    received: Post
    row: int  # its place in the batch
    text: str
    language: str | None
    is_english: bool = True
    is_cut_short: bool = False
    context: str = ""  # the post that it answers or quotes, cleaned
    fault: Fault | None = None  # it was too long to be read whole, or its translation was refused

    @property
    def day(self) -> date:
        """A post with no time is taken to be posted now."""
        return (self.received.created_at or datetime.now(UTC)).date()


@dataclass(frozen=True, slots=True)
class Mention:
    """One post making one claim. `claim` is in this post's words; grouping may join it to another."""

    post: CleanPost
    position: int  # 0 for the post's main claim
    claim: StoredClaim
    stance: PostStance = PostStance.ASSERTS
    fallback: Fault | None = None  # why the normalizer's wording was refused
    # Later copies of the cleaned post, or of the sentence, find the claim by these digests.
    text_key: str | None = None
    sentence_key: str | None = None

    @classmethod
    def from_stored(cls, post: CleanPost, position: int, old: StoredMention) -> Self:
        claim = StoredClaim.from_text(old.claim_id, old.wording)
        return cls(post, position, claim, old.post_stance, old.fallback, old.text_key, old.sentence_key)


@dataclass(frozen=True, slots=True, eq=False)
class OpenClaim:
    """A claim that needs a verdict as of one day, with all its mentions in the batch. A recheck has none."""

    stored: StoredClaim
    as_of: date | None = None
    last_verdict: StoredVerdict | None = None
    mentions: tuple[Mention, ...] = ()

    @property
    def row(self) -> int:
        """The first post to make a claim is charged the time of checking it."""
        return self.mentions[0].post.row if self.mentions else 0


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """What the searches found for a claim, best first."""

    claim: OpenClaim
    vector: bytes
    post: str | None  # the first post to make the claim, cleaned
    query: str  # the text that fact-checks are searched by
    passages: tuple[Passage, ...] = ()
    neighbours: tuple[Passage, ...] = ()  # the passages around those in their documents
    fact_checks: tuple[FactCheck, ...] = ()
    # `match` adds the fact-checks that are about the claim, and whether a close one rates it false.
    matches: tuple[FactCheckMatch, ...] = ()
    may_be_rated_false: bool = False
    # `retrieve.search_web` adds these, to be read in place of `passages`.
    web_passages: tuple[Passage, ...] = ()

    @property
    def digest(self) -> str:
        """The same models give the same verdict for as long as this stays the same."""
        items = [*self.passages, *self.neighbours, *self.fact_checks]
        return digest(*sorted(item.model_dump_json() for item in items))

    def checked(self, verdict: Claim) -> CheckedClaim:
        """A verdict on this evidence, with what the database needs to reuse it later."""
        return CheckedClaim.of(replace(self.claim.stored, vector=self.vector), verdict, self.digest)


Verdicts = dict[OpenClaim, CheckedClaim]
