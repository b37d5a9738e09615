"""Grouping and fact-check matching through the whole product: `backfill`, and then the stored results.

pairs: contrast/same_claim.jsonl. copies: the near copies of stream/mixed.jsonl. fact-checks: matching/, with
every fact-check rated False and the true match removed for a third of the posts.
"""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.works import DATA
from claimstream.schemas.results import Basis, Result
from claimstream.store.reports.results import Results
from scripts.deployment import Deployment

LARGE_MODELS = {"normalize", "match", "rerank", "classify"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=SUBJECTS)
    parser.add_argument("--size", type=int, help="rows of each file to read (default: all)")
    parser.add_argument("--split", default="dev", help="for fact-checks: dev or train")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        print(json.dumps(SUBJECTS[options.subject](deployment, options), indent=2))


def pairs(deployment: Deployment, options: argparse.Namespace) -> dict[str, Any]:
    rows = read(options.data / "contrast/same_claim.jsonl")[: options.size]
    posts = [{"id": f"{n}{side}", "text": row[side]} for n, row in enumerate(rows) for side in "ab"]
    results = backfill(deployment, posts)
    merged = [bool(claim_ids(results[f"{n}a"]) & claim_ids(results[f"{n}b"])) for n in range(len(rows))]
    return {
        "texts with a claim": out_of(bool(result.claims) for result in results.values()),
        "wrong merges": out_of(one for one, row in zip(merged, rows, strict=True) if not row["same"]),
        "right merges": out_of(one for one, row in zip(merged, rows, strict=True) if row["same"]),
    }


def copies(deployment: Deployment, options: argparse.Namespace) -> dict[str, Any]:
    """Of the posts in a group, the first in the stream stands as the original."""
    rows = [
        row
        for row in read(options.data / "stream/mixed.jsonl")[: options.size]
        if row.get("copy_of") is not None
    ]
    results = backfill(
        deployment, [{name: row[name] for name in ("id", "text", "created_at")} for row in rows]
    )
    originals: dict[int, Result] = {}
    found = []
    for row in rows:
        result = results[str(row["id"])]
        original = originals.setdefault(row["copy_of"], result)
        if original is not result and original.claims:
            found.append(
                (original.claims[0].claim_id in claim_ids(result), LARGE_MODELS.isdisjoint(result.timings_ms))
            )
    return {
        "join their original": out_of(joins for joins, _ in found),
        "join it and skip the large models": out_of(map(all, found)),
    }


def fact_checks(deployment: Deployment, options: argparse.Namespace) -> dict[str, Any]:
    posts = read(options.data / f"matching/posts_{options.split}.jsonl")[: options.size]
    removed = {id for post in posts[::3] for id in post["matches"]}
    matched = {id for post in posts for id in post["matches"]}
    reviews = [
        {
            "@type": "ClaimReview",
            "identifier": row["id"],
            "claimReviewed": row["claim"],
            "name": row["title"],
            "reviewRating": {"alternateName": "False"},
        }
        for number, row in enumerate(read(options.data / "matching/fact_checks.jsonl"))
        if row["id"] not in removed and (not options.size or number < options.size or row["id"] in matched)
    ]
    deployment.run("evidence", "add", write(deployment.folder / "reviews.jsonl", reviews))
    results = backfill(deployment, [{"id": post["id"], "text": post["text"]} for post in posts])

    listed, rated, applied_rightly = [], [], []
    for post in posts:
        claims = results[post["id"]].claims
        applied = [
            claim.fact_checks[0].id in post["matches"] for claim in claims if claim.basis is Basis.FACT_CHECK
        ]
        applied_rightly += applied
        if not removed.issuperset(post["matches"]):
            listed.append(any(match.id in post["matches"] for claim in claims for match in claim.fact_checks))
            rated.append(bool(applied))
    return {
        "match listed": out_of(listed),
        "rating applied": out_of(rated),
        "applied ratings from the true match": out_of(applied_rightly),
    }


def backfill(deployment: Deployment, posts: list[dict[str, Any]]) -> dict[str, Result]:
    deployment.run("backfill", write(deployment.folder / "posts.jsonl", posts))
    return {result.post_id: result for result in Results(deployment.ledger.database).stream()}


def claim_ids(result: Result) -> set[str]:
    return {claim.claim_id for claim in result.claims}


def out_of(outcomes: Iterable[bool]) -> str:
    flags = list(outcomes)
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(1, len(flags)):.1%})"


def read(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, rows: list[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


SUBJECTS = {"pairs": pairs, "copies": copies, "fact-checks": fact_checks}

if __name__ == "__main__":
    main()
