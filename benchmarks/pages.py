"""How long each page and list call takes on a large Postgres ledger, over HTTP."""

import argparse
import re
import statistics
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import httpx
from rich.console import Console
from rich.table import Table

from benchmarks.seeding import post_id, seed
from scripts.deployment import Deployment
from scripts.servers import Postgres, Redis, wait_for

TARGET_MS = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=1_000_000)
    parser.add_argument("--requests", type=int, default=40, help="for each address, the first one included")
    options = parser.parse_args()

    with (
        Postgres() as postgres,
        Redis() as redis,  # with a Redis URL, `serve` loads no model
        tempfile.TemporaryDirectory() as folder,
        Deployment(Path(folder), database_url=postgres.create_database(), redis_url=redis.url) as deployment,
    ):
        seed(deployment.ledger.database, options.posts, pending=options.posts // 100)
        server = deployment.start("serve", "--port", 0)
        address = wait_for(lambda: re.search(r"http://[\d.]+:\d+", deployment.log(server)), "serve to listen")
        with httpx.Client(base_url=address[0], timeout=300) as client:
            times = {
                name: measure(client, path, options.requests)
                for name, path in addresses(client, options.posts)
            }
    raise SystemExit(report(times, options.posts))


def addresses(client: httpx.Client, posts: int) -> list[tuple[str, str]]:
    """Named by pattern. The claim is the most widely spread one, whose pages are the slowest."""
    ranking = client.get("/v1/claims", params={"window": "7d", "limit": 100}).json()
    for claim in ranking["items"][50:]:
        client.post(
            f"/v1/claims/{claim['claim_id']}/reviews", json={"verdict": claim["verdict"]}
        ).raise_for_status()
    values = {
        "claim": ranking["items"][0]["claim_id"],
        "next": ranking["next"],
        "post": quote(post_id(posts // 2), safe=""),
        "middle": posts // 2,
        "hour": f"{datetime.now(UTC) - timedelta(hours=1):%FT%TZ}",
        "days": f"{datetime.now(UTC) - timedelta(days=3):%FT%TZ}",
        "week": f"{datetime.now(UTC) - timedelta(days=7):%FT%TZ}",
    }
    patterns = [
        *("/", "/?window=1h", "/?window=30d", "/review", "/check", "/evidence", "/failures"),
        *("/claims", "/claims?window=all", "/claims?order=growth", "/claims?window=7d&cursor={next}"),
        *("/claims?verdict=refuted&reviewed=false", "/claims?q=flood+mayor", "/claims?q=1234&window=all"),
        *("/claims?source=jetstream", "/claims?reviewed=true"),
        *(
            "/claims/{claim}",
            "/claims/{claim}/split",
            "/claims/{claim}/merge",
            "/claims/{claim}/merge?q=flood+1234",
        ),
        *("/v1/claims", "/v1/claims?order=newest", "/v1/claims/{claim}", "/v1/claims/{claim}/history"),
        *("/v1/posts", "/v1/posts?cursor={middle}", "/v1/posts?verdict=refuted", "/v1/posts?status=pending"),
        *("/v1/posts?status=deleted", "/v1/posts?source=none"),
        *("/v1/posts?since={hour}", "/v1/posts?since={days}", "/v1/posts?since={week}"),
        *("/v1/posts?claim_id={claim}", "/v1/posts/{post}", "/v1/reviews", "/v1/evidence", "/v1/status"),
    ]
    return [(pattern, pattern.format(**values)) for pattern in patterns]


def measure(client: httpx.Client, path: str, requests: int) -> list[float]:
    return [1000 * client.get(path).raise_for_status().elapsed.total_seconds() for _ in range(requests)]


def report(times: dict[str, list[float]], posts: int) -> int:
    """Returns the exit code. A first request is shown apart, as it may have to count a ranking."""
    table = Table("Address", "first", "p50", "p95", title=f"Milliseconds, with {posts:,} posts", box=None)
    p95 = {name: statistics.quantiles(each, n=20, method="inclusive")[-1] for name, each in times.items()}
    for name, each in times.items():
        table.add_row(name, *(f"{figure:.0f}" for figure in (each[0], statistics.median(each), p95[name])))
    Console(markup=False, width=100).print(table)
    slow = [name for name in times if p95[name] >= TARGET_MS]
    print(f"Over {TARGET_MS} ms at p95: {', '.join(slow) or 'none'}")
    return int(bool(slow))


if __name__ == "__main__":
    main()
