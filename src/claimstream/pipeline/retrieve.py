"""Stage: search for the passages and fact-checks that bear on each claim."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from more_itertools import interleave_longest

from claimstream.english.cleaning import clean
from claimstream.english.rumours import query_of
from claimstream.evidence.index import FACT_CHECK_DEPTH, EvidenceIndex, FactCheckIndex
from claimstream.evidence.marking import Marker
from claimstream.evidence.neighbours import with_neighbours
from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.models.weights import find_weights
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.stored import look_up, pack, vectors_of
from claimstream.pipeline.values import Evidence, OpenClaim, Verdicts
from claimstream.schemas.evidence import Passage
from claimstream.schemas.manifest import Stage
from claimstream.schemas.results import PostStance, Verdict
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.changes import evidence_version
from claimstream.store.claims.lookup import first_posts
from claimstream.store.database import Database


class Retriever:
    """Searches the database's evidence or, with no database, the given texts."""

    def __init__(
        self, settings: Settings, database: Database | None, embedder: Embedder, texts: Iterable[str]
    ) -> None:
        self._settings, self._profile = settings, settings.models
        self._database = database
        self._embedder = embedder
        self._marker = Marker(settings)
        self.version = (
            f"{embedder.weights.version} {find_weights(Stage.TAGGING, settings.models.tagging_model).version}"
        )
        if database:
            self._passages = EvidenceIndex.of_passages(settings, database)
            self._fact_checks = FactCheckIndex.of_fact_checks(settings, database)
        else:
            passages = [Passage(id=digest(text), text=text) for text in dict.fromkeys(texts)]
            self._passages = EvidenceIndex.in_memory(
                settings, passages, embedder.embed([one.text for one in passages])
            )
            self._fact_checks = FactCheckIndex.in_memory(settings, [], embedder.embed([]))
        self._evidence_version = self._passages.version

    def refresh(self) -> str:
        """Catch up with the stored evidence, and return its version."""
        if self._database:
            # Read first, so that the indexes hold at least all that the version stands for.
            with self._database.read() as transaction:
                version = str(evidence_version(transaction))
            if version != self._evidence_version:
                self._passages.refresh()
                self._fact_checks.refresh()
                self._evidence_version = version
        return self._evidence_version

    def retrieve(self, claims: Sequence[OpenClaim], watch: Stopwatch) -> list[Evidence]:
        with watch.stage("retrieve", {claim.row for claim in claims}):
            statements, days = [one.stored.statement for one in claims], [one.as_of for one in claims]
            vectors = vectors_of([claim.stored for claim in claims], self._embedder)
            depth, most = self._profile.retrieve_depth, self._profile.rerank_depth
            rankings = self._passages.search(statements, vectors, depth, days, most)
            heads = [
                () if claim.stored.obstacle else ranking
                for claim, ranking in zip(claims, rankings, strict=True)
            ]
            passages = with_neighbours(heads, self._passages, self._marker)
            stored_posts = look_up(self._database, first_posts, {claim.stored.id for claim in claims})
            limit = self._settings.max_read_characters
            posts = [_first_post(claim, stored_posts.get(claim.stored.id), limit) for claim in claims]
            found = [
                Evidence(claim, pack(vector), *post, *some)
                for claim, vector, post, some in zip(claims, vectors, posts, passages, strict=True)
            ]
            return self._with_fact_checks(found, vectors) if len(self._fact_checks) else found

    def search_web(self, found: Sequence[Evidence], verdicts: Verdicts, watch: Stopwatch) -> list[Evidence]:
        """If a search service is set: web passages for the claims that are still unsettled."""
        if not self._settings.search_url:
            return []
        from claimstream.evidence.web.search import search_web

        unsettled = [
            one
            for one in found
            if verdicts[one.claim].verdict is Verdict.NOT_ENOUGH_EVIDENCE and not one.claim.stored.obstacle
        ]
        claims = [evidence.claim for evidence in unsettled]
        with watch.stage("search", {claim.row for claim in claims}):
            statements, days = [one.stored.statement for one in claims], [one.as_of for one in claims]
            results = search_web(statements, self._settings, self._profile.rerank_depth, days)
        cited = [{citation.text for citation in verdicts[claim].evidence} for claim in claims]
        return [
            replace(
                one,
                web_passages=(*(old for old in one.passages if old.text in texts), *self._marker.mark(new)),
            )
            for one, texts, new in zip(unsettled, cited, results, strict=True)
            if new
        ]

    def warm_up(self, text: str) -> None:
        self._embedder.embed([text])
        self._marker.mark([Passage(id="", text=text)])

    def _with_fact_checks(self, found: list[Evidence], vectors: Floats) -> list[Evidence]:
        """Searches by the post as well as by its claim, as the names are often in another sentence."""
        statements, days = [one.claim.stored.statement for one in found], [one.claim.as_of for one in found]
        rankings = self._fact_checks.search(statements, vectors, FACT_CHECK_DEPTH, days)
        rows = [row for row, evidence in enumerate(found) if evidence.query != statements[row]]
        texts, days = [found[row].query for row in rows], [days[row] for row in rows]
        by_post = self._fact_checks.search(texts, self._embedder.embed(texts), FACT_CHECK_DEPTH, days)
        for row, ranking in zip(rows, by_post, strict=True):
            rankings[row] = list(dict.fromkeys(interleave_longest(ranking, rankings[row])))[:FACT_CHECK_DEPTH]
        return [replace(one, fact_checks=tuple(some)) for one, some in zip(found, rankings, strict=True)]


def _first_post(claim: OpenClaim, stored_post: str | None, limit: int) -> tuple[str | None, str]:
    """`Evidence.post` and `query`. Always the earliest post, so that later ones cannot change a verdict."""
    statement = claim.stored.statement
    if stored_post is not None:
        return (post := clean(stored_post[:limit])[:limit]), query_of(statement, post, stored_post[:limit])
    if claim.mentions and (first := claim.mentions[0]).position == 0 and first.stance is not PostStance.ASKS:
        return first.post.text, query_of(statement, first.post.text, first.post.received.text[:limit])
    return None, statement
