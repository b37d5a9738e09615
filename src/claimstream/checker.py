"""The whole pipeline: a batch of posts in, a batch of results out.

This file calls the stages of `pipeline/` in order. They are ordered by cost, and each drops what it can, so
most of a stream never meets a large model. `pipeline/values.py` defines what passes between them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Self

from claimstream.errors import InputError
from claimstream.formats.post_fields import AsOf
from claimstream.models.embedder import Embedder
from claimstream.pipeline.clean import Cleaner, accept
from claimstream.pipeline.find.finder import Finder
from claimstream.pipeline.group.grouper import Grouper
from claimstream.pipeline.match.matcher import Matcher
from claimstream.pipeline.recheck import RecheckStep, recheck_stored
from claimstream.pipeline.results import results
from claimstream.pipeline.retrieve import Retriever
from claimstream.pipeline.reuse import reuse_if_current, reuse_if_same_evidence, version_of
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import Evidence, OpenClaim, Verdicts
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Versions
from claimstream.settings import Settings
from claimstream.store.database import Database, open_database


class Checker:
    """Checks posts against the stored evidence or, if given, against `evidence` alone. It stores nothing."""

    def __init__(self, settings: Settings | None = None, *, evidence: Iterable[str] | None = None) -> None:
        if isinstance(evidence, str):
            raise InputError("`evidence` takes a list of passages. Put a single one in brackets.")
        self._settings = settings = settings or Settings()
        self._database = database = open_database(settings) if evidence is None else None
        embedder = Embedder(settings)
        self._cleaner = Cleaner(settings)
        self._finder = Finder(settings, database)
        self._grouper = Grouper(settings, database, embedder)
        self._retriever = Retriever(settings, database, embedder, () if evidence is None else evidence)
        self._matcher = Matcher(settings)
        self._verifier = Verifier(settings)
        self._stages = self._cleaner, self._finder, self._retriever, self._matcher, self._verifier
        self._models = version_of(settings, *(stage.version for stage in self._stages))

    def check(
        self, posts: Sequence[Post | str], *, as_claims: bool = False, as_of: AsOf | None = None
    ) -> list[Result]:
        """One result for each post, in order.

        With `as_claims`, each text is a finished English claim. With `as_of`, only evidence that was
        published by that day is used; "post" stands for each post's own day.
        """
        batch = accept(posts, as_of, self._settings)
        versions, watch = self._catch_up(), Stopwatch()
        cleaned = self._cleaner.clean(batch, watch, as_claims)
        claim_scores, mentions = self._finder.find(cleaned, watch, as_claims)
        claims = self._grouper.group(mentions, watch)
        verdicts = self._judge(claims, versions, watch)
        return results(cleaned, claim_scores, verdicts, versions, watch)

    def _judge(self, claims: Sequence[OpenClaim], versions: Versions, watch: Stopwatch) -> Verdicts:
        """Each step settles the claims that it can, and passes the others on."""
        current, stale = reuse_if_current(claims, versions)
        found = self._retriever.retrieve(stale, watch)
        unchanged, changed = reuse_if_same_evidence(found, versions)
        fresh, _ = self._judge_afresh(changed, watch)
        return current | unchanged | fresh

    def _judge_afresh(self, found: Sequence[Evidence], watch: Stopwatch) -> tuple[Verdicts, list[Evidence]]:
        """The verdicts, and each claim's evidence with all that these steps added to it."""
        rated, unrated = self._matcher.match(found, watch)
        verified = self._verifier.verify(unrated, watch)
        found_on_web = self._retriever.search_web(unrated, verified, watch)
        fullest = {evidence.claim: evidence for evidence in (*found, *unrated, *found_on_web)}
        return rated | verified | self._verifier.verify(found_on_web, watch), list(fullest.values())

    def _catch_up(self) -> Versions:
        """Read newly added evidence, and name the models and evidence that verdicts now rest on."""
        evidence = self._retriever.refresh()
        return Versions(profile=self._settings.profile, models=self._models, evidence=evidence)

    def warm_up(self) -> None:
        """Send a fixed text through every model, whatever the evidence. Raises if one is broken."""
        for stage in self._stages:
            stage.warm_up("Wow! The bridge was closed on Monday. Engineers had found a crack in it.")

    def close(self) -> None:
        if self._database:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def load_indexes(checker: Checker) -> None:
    """Open or build the evidence's indexes now, which the first `check` would otherwise do."""
    checker._catch_up()


def recheck(
    database: Database, only: Collection[str] = (), everything: bool = False
) -> Iterator[RecheckStep]:
    """Judge stored claims again, by the same steps as new ones, and store what changes."""
    with Checker(database.settings) as checker:
        yield from recheck_stored(database, checker._catch_up, checker._judge, only, everything)
