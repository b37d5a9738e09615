"""How well the matcher alone finds the published fact-check of a post."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from claimstream.english.cleaning import clean
from claimstream.english.rumours import query_of
from claimstream.errors import InputError
from claimstream.evaluation.report import PRODUCT, Report, estimate_means
from claimstream.evaluation.rows import labelled_rows
from claimstream.evidence.index import FACT_CHECK_DEPTH, FactCheckIndex
from claimstream.models.embedder import Embedder
from claimstream.pipeline.match.ranker import FactCheckRanker
from claimstream.schemas.evidence import FactCheck
from claimstream.settings import Settings

POOL_FILE = "fact_checks.jsonl"
_CUT_OFF = 5


@dataclass(frozen=True)
class MatchedPost:
    text: str
    matches: frozenset[str]

    @property
    def query(self) -> str:
        return query_of("", clean(self.text), self.text)


def evaluate_matching(file: Path, settings: Settings, fact_checks: Path | None = None) -> Report:
    posts, pool = read_matching([file, *filter(None, [fact_checks])], settings)
    matcher = FactCheckRanker(settings)
    found = search_pool(posts, pool, settings)
    ranked = [matcher.rank(post.query, candidates) for post, candidates in zip(posts, found, strict=True)]
    systems: dict[str, Sequence[Sequence[FactCheck]]] = {PRODUCT: ranked, "search alone": found}
    return Report(
        len(posts),
        {name: estimate_means(_scores(posts, rankings)) for name, rankings in systems.items()},
        {"fact_checks": len(pool)},
    )


def read_matching(files: Sequence[Path], settings: Settings) -> tuple[list[MatchedPost], list[FactCheck]]:
    """Rows with `matches` are posts. Without a file of fact-checks, the one beside the posts is read."""
    posts, pool = [], []
    for row in (row for path in files for row in labelled_rows(path, settings)):
        if (matches := row.get("matches")) is not None:
            ids = matches if isinstance(matches, list) else str(matches).replace(",", " ").split()
            posts.append(MatchedPost(row.text("text"), frozenset(map(str, ids))))
        else:
            pool.append(
                FactCheck(
                    id=str(row.get("id")), claim=row.text("claim"), title=row.get("title") or None, rating=""
                )
            )
    if not posts:
        raise InputError(
            f"{files[0].name} has no posts. Each needs `text`, and its fact-checks' ids in `matches`."
        )
    if pool:
        return _checked(posts, pool), pool
    if (beside := files[0].with_name(POOL_FILE)).is_file() and beside not in files:
        return read_matching([*files, beside], settings)
    raise InputError(
        f"There are no fact-checks to match. Put them in {beside}, with `id`, `claim` and `title`."
    )


def search_pool(
    posts: Sequence[MatchedPost], pool: Sequence[FactCheck], settings: Settings
) -> list[list[FactCheck]]:
    """Each post's candidates, as the product would find them."""
    embedder = Embedder(settings)
    index = FactCheckIndex.in_memory(settings, pool, embedder.embed([one.searched_text for one in pool]))
    queries = [post.query for post in posts]
    return index.search(queries, embedder.embed(queries), FACT_CHECK_DEPTH)


def _reciprocal_rank(post: MatchedPost, ranking: Sequence[FactCheck]) -> float:
    return next((1 / rank for rank, one in enumerate(ranking[:_CUT_OFF], 1) if one.id in post.matches), 0.0)


def _scores(posts: Sequence[MatchedPost], rankings: Iterable[Sequence[FactCheck]]) -> dict[str, list[float]]:
    ranks = [_reciprocal_rank(post, ranking) for post, ranking in zip(posts, rankings, strict=True)]
    return {
        "mrr_at_5": ranks,
        "recall_at_1": [rank == 1 for rank in ranks],
        "recall_at_5": [rank > 0 for rank in ranks],
    }


def _checked(posts: list[MatchedPost], pool: Sequence[FactCheck]) -> list[MatchedPost]:
    if unknown := {id for post in posts for id in post.matches} - {one.id for one in pool}:
        raise InputError(f"A post matches the fact-check {min(unknown)!r}, and no fact-check has that id.")
    return posts
