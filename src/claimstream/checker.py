"""The whole pipeline: a batch of posts in, a batch of results out.

The stages run in order of cost, and each drops what it can, so most of a stream never meets a large model.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Self

from claimstream.claims.finder import Finder, Finding, finished_claim
from claimstream.claims.grouper import Grouper
from claimstream.claims.judge import Judge
from claimstream.claims.searcher import Case
from claimstream.claims.sentences import CleanPost, clean_post
from claimstream.errors import InputError
from claimstream.formats.post_fields import AsOf
from claimstream.models.embedder import Embedder
from claimstream.models.normalizer import Wording
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.claims import Link, StoredClaim
from claimstream.schemas.faults import Fault
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Claim, Result, Status
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.text.language import ENGLISH, detect_languages

# For each post's row, the claims that it makes and how, main claim first.
Made = dict[int, list[tuple[StoredClaim, Link]]]


class Checker:
    """Checks posts against the stored evidence or, if given, against `evidence` alone. It stores nothing."""

    def __init__(self, settings: Settings | None = None, *, evidence: Iterable[str] | None = None) -> None:
        self._settings = settings = settings or Settings()
        self._database = database = open_database(settings) if evidence is None else None
        embedder = Embedder(settings)
        self._finder = Finder(settings, database)
        self._judge = Judge(settings, database, embedder, self._finder.version, evidence)
        self._grouper = Grouper(settings, database, embedder)

    def check(
        self, posts: Sequence[Post | str], *, as_claims: bool = False, as_of: AsOf | None = None
    ) -> list[Result]:
        """One result for each post, in order.

        With `as_claims`, each text is a finished English claim. With `as_of`, only evidence that was
        published by that day is used; "post" stands for each post's own day.
        """
        batch = self._as_posts(posts, as_of)
        rows = range(len(batch))
        watch = Stopwatch()
        versions = self._judge.catch_up()

        languages: list[str | None] = [ENGLISH for _ in rows]
        translations: dict[int, Wording] = {}
        if as_claims:
            english = {row: CleanPost(" ".join(batch[row].text.split())) for row in rows}
            findings = {row: finished_claim(post) for row, post in english.items()}
        else:
            with watch.stage("clean", rows):
                cleaned = [clean_post(post) for post in batch]
                languages = detect_languages([post.text for post in cleaned])
            english = {row: cleaned[row] for row in rows if languages[row] == ENGLISH}
            foreign = {row: cleaned[row].text for row in rows if languages[row] not in (ENGLISH, None)}
            translations = self._finder.translate(foreign, watch)
            english |= {
                row: replace(cleaned[row], text=one.text)
                for row, one in translations.items()
                if not one.fault
            }
            findings = self._finder.find(english, watch)

        made = self._group(findings, watch)
        claims = self._judge_once(made, batch, english, watch)
        return [
            Result(
                **post.model_dump(include={"source", "text", "created_at", "author", "url"}),
                post_id=post.id,
                language=languages[row],
                status=_status(row in english or languages[row] is None, row in claims),
                claim_score=findings[row].score if row in findings else None,
                claims=claims.get(row, ()),
                fallback=_fallback(translations.get(row), findings.get(row)),
                versions=versions,
                timings_ms=watch.timings(row),
            )
            for row, post in enumerate(batch)
        ]

    def warm_up(self) -> None:
        """Send a fixed text through every model, whatever the evidence. Raises if one is broken."""
        post = "Wow! The bridge was closed on Monday. Engineers had found a crack in it."
        self._finder.warm_up(post)
        self._judge.warm_up(post)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _group(self, findings: dict[int, Finding], watch: Stopwatch) -> Made:
        mentions = {row: finding.mentions for row, finding in findings.items() if finding.mentions}
        with watch.stage("group", mentions):
            groups = self._grouper.group([mention for some in mentions.values() for mention in some])
        return {row: [(groups[one.claim_id], one.link) for one in some] for row, some in mentions.items()}

    def _judge_once(
        self, made: Made, batch: list[Post], cleaned: dict[int, CleanPost], watch: Stopwatch
    ) -> dict[int, tuple[Claim, ...]]:
        """The first post to make a claim pays for its check, and the others share the verdict."""
        days = [post.as_of for post in batch]
        cases: dict[tuple[str, date | None], Case] = {}
        for row, some in made.items():
            for position, (claim, link) in enumerate(some):
                post = cleaned[row].text if position == 0 and link.asserts else None
                cases.setdefault((claim.id, days[row]), Case(claim, days[row], post, row, batch[row].text))
        verdicts = dict(zip(cases, self._judge.judge(list(cases.values()), watch), strict=True))

        def claims_of(row: int) -> tuple[Claim, ...]:
            links: dict[str, Link] = {}
            for claim, link in made[row]:
                links.setdefault(claim.id, link)
            return tuple(
                verdicts[id, days[row]].model_copy(update={"link": link}) for id, link in links.items()
            )

        return {row: claims_of(row) for row in made}

    def _as_posts(self, posts: Sequence[Post | str], as_of: AsOf | None) -> list[Post]:
        if isinstance(posts, str | Post):
            raise InputError("`check` takes a list of posts. Put a single one in brackets.")
        batch = [Post(id=digest(post), text=post) if isinstance(post, str) else post for post in posts]
        limit = self._settings.max_post_characters
        if too_long := next((post for post in batch if len(post.text) > limit), None):
            raise InputError(
                f"Post {too_long.id} has {len(too_long.text):,} characters, and the limit is {limit:,}. "
                "CLAIMSTREAM_MAX_POST_CHARACTERS raises it."
            )
        return [_dated(post, as_of) for post in batch] if as_of else batch


def _dated(post: Post, as_of: AsOf) -> Post:
    if isinstance(as_of, datetime):
        as_of = as_of.date()
    elif as_of == "post":
        if post.created_at is None:
            raise InputError(f"Post {post.id} has no time to be checked as of. Give it one, or name a date.")
        as_of = post.created_at.date()
    elif not isinstance(as_of, date):
        raise InputError(f'`as_of` takes a datetime.date or "post", not {as_of!r}.')
    return post.model_copy(update={"as_of": as_of})


def _fallback(translation: Wording | None, finding: Finding | None) -> Fault | None:
    if translation and translation.fault:
        return translation.fault
    return (
        next((one.link.fallback for one in finding.mentions if one.link.fallback), None) if finding else None
    )


def _status(was_read: bool, has_claim: bool) -> Status:
    if has_claim:
        return Status.CHECKED
    return Status.NO_CLAIM if was_read else Status.UNSUPPORTED_LANGUAGE
