"""Fills an empty database with days of made-up stream, by bulk load instead of through the ledger."""

import json
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import JSON, Table, text

from claimstream.schemas.events import Lane
from claimstream.schemas.posts import account_key, platform_key
from claimstream.schemas.results import Basis, Citation, Claim, Status, Verdict, Versions
from claimstream.schemas.values import digest
from claimstream.store import tables
from claimstream.store.counters import ACCEPTED, latency_name, state_name, verdict_name
from claimstream.store.database import Database
from claimstream.store.transaction import BUCKET_WIDTHS, Transaction

PLATFORM = "bluesky"
VERSIONS = Versions(profile="fast", models="made-up", evidence="0")
TIMINGS_MS = {
    "queue": 12.0,
    "normalize": 80.0,
    "rerank": 130.0,
    "classify": 170.0,
    "total": 392.0,
    "end_to_end": 450.0,
}
STATUS_SHARES = {Status.CHECKED: 0.25, Status.NO_CLAIM: 0.55, Status.UNSUPPORTED_LANGUAGE: 0.2}

_WORDS = ("bridge", "vaccine", "mayor", "tax", "flood", "school", "price", "rose", "fell", "banned", "paid")
_NEW_CLAIM_SHARE = 0.4
_REPOSTED_SHARE = 0.5
_CLAIMS_A_NARRATIVE = 3
_CHUNK = 20_000

Rows = dict[Table, list[dict[str, Any]]]


def post_id(number: int) -> str:
    return f"at://did:plc:{digest(str(number))[:24]}/app.bsky.feed.post/{number:013}"


def sentence(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(_WORDS, k=words)).capitalize() + "."


def made_up_claim(chance: random.Random, claim_text: str) -> Claim:
    verdict = chance.choice(list(Verdict))
    return Claim(
        claim_id=digest(claim_text),
        text=claim_text,
        verdict=verdict,
        confidence=0.7,
        probabilities={other: 0.7 if other is verdict else 0.1 for other in Verdict},
        basis=Basis.EVIDENCE,
        evidence=tuple(
            Citation(id=f"p{rank}", text=sentence(chance, 60), relevance=0.9, weight=1 / 3)
            for rank in range(3)
        ),
    )


def seed(database: Database, count: int, *, pending: int = 0, days: float = 6) -> None:
    """`count` posts, evenly spread up to now. The last `pending` wait on the backfill lane."""
    stream = _Stream(count, pending, days)
    for start in range(1, count + 1, _CHUNK):
        rows = stream.rows(range(start, min(start + _CHUNK, count + 1)))
        with database.write() as transaction:
            for table, some in rows.items():
                _load(transaction, table, some)
    totals = stream.totals()
    with database.write() as transaction:
        for table, some in totals.items():
            _load(transaction, table, some)
        if database.is_postgres:
            for table, column in (("posts", "number"), ("verdicts", "id")):
                sequence = f"pg_get_serial_sequence('{table}', '{column}')"
                transaction.execute(text(f"SELECT setval({sequence}, max({column})) FROM {table}"))
            transaction.execute(text("ANALYZE"))


class _Stream:
    def __init__(self, count: int, pending: int, days: float) -> None:
        self._chance = random.Random(0)
        self._count, self._finished = count, count - pending
        self._step = timedelta(days=days) / count
        self._now = datetime.now(UTC)
        self._claims: list[tuple[str, Verdict]] = []
        self._counters: Counter[str] = Counter()
        self._buckets: Counter[tuple[int, int, str]] = Counter()

    def rows(self, numbers: range) -> Rows:
        order = (
            tables.posts,
            tables.narratives,
            tables.claims,
            tables.verdicts,
            tables.post_claims,
            tables.reposts,
        )
        rows: Rows = {table: [] for table in order}
        for number in numbers:
            post = self._post(number)
            rows[tables.posts].append(post)
            if post["status"] == Status.CHECKED:
                self._link(post, rows)
        return rows

    def totals(self) -> Rows:
        return {
            tables.versions: [{"key": "seeded", "versions": VERSIONS.model_dump()}],
            tables.counters: [{"name": name, "value": value} for name, value in self._counters.items()],
            tables.buckets: [
                {"width": width, "start": start, "name": name, "value": value}
                for (width, start, name), value in self._buckets.items()
            ],
        }

    def _post(self, number: int) -> dict[str, Any]:
        time = self._now - (self._count - number) * self._step
        [status] = self._chance.choices(list(STATUS_SHARES), list(STATUS_SHARES.values()))
        done = number <= self._finished
        status, lane = (status, None) if done else (Status.PENDING, Lane.BACKFILL.value)
        self._counters.update([ACCEPTED, state_name(status, lane)])
        latencies = [latency_name(*timing) for timing in TIMINGS_MS.items()]
        self._plot(time, ACCEPTED, *([status.value, *latencies] if done else []))
        id, author = post_id(number), self._author()
        return {
            "number": number,
            "key": platform_key(PLATFORM, id),
            "platform": PLATFORM,
            "post_id": id,
            "source": "jetstream",
            "text": sentence(self._chance, 25),
            "author": author,
            "account": account_key(author),
            "url": f"https://example.org/{author}/{number}",
            **dict.fromkeys(["created_at", "accepted_at", "queued_at"], time),
            "live": done,
            "status": status.value,
            "lane": lane,
            "attempts": int(done),
            "attempts_alone": 0,
            "finished_at": time if done else None,
            "language": "en" if done else None,
            "versions_key": "seeded" if done else None,
            "timings_ms": TIMINGS_MS if done else None,
        }

    def _link(self, post: dict[str, Any], rows: Rows) -> None:
        time = post["created_at"]
        if not self._claims or self._chance.random() < _NEW_CLAIM_SHARE:
            claim = made_up_claim(self._chance, f"{post['number']} {sentence(self._chance, 12)}")
            self._claims.append((claim.claim_id, claim.verdict))
            group, place = divmod(len(self._claims) - 1, _CLAIMS_A_NARRATIVE)
            if not place:
                rows[tables.narratives].append({"id": digest(str(group)), "changed": group})
            row = {"id": claim.claim_id, "text": claim.text, "verdict_id": len(self._claims)}
            rows[tables.claims].append(
                row | {"narrative_id": digest(str(group)), "first_seen_at": time, "last_seen_at": time}
            )
            rows[tables.verdicts].append(
                claim.model_dump(mode="json", include=set(tables.verdicts.c.keys()))
                | {"id": len(self._claims), "created_at": time, "evidence_version": VERSIONS.evidence}
                | VERSIONS.model_dump(include={"profile", "models"})
            )
            claim_id, verdict = self._claims[-1]
        else:
            # The cube makes a few claims viral, and leaves most with one post.
            claim_id, verdict = self._claims[int(len(self._claims) * self._chance.random() ** 3)]
        self._counters[verdict_name(verdict)] += 1
        self._plot(time, verdict_name(verdict))
        spread = {"post": post["number"], "account": post["account"], "posted_at": time}
        rows[tables.post_claims].append(
            spread | {"claim_id": claim_id, "position": 0, "post_stance": "asserts"}
        )
        if self._chance.random() < _REPOSTED_SHARE:
            rows[tables.reposts].append(spread | {"account": account_key(self._author())})

    def _author(self) -> str:
        return f"did:plc:{self._chance.randrange(self._count // 5 + 1):024}"

    def _plot(self, time: datetime, *names: str) -> None:
        widths = BUCKET_WIDTHS if self._now - time < timedelta(days=1) else BUCKET_WIDTHS[1:]
        for width in widths:
            start = int(time.timestamp()) // width * width
            self._buckets.update((width, start, name) for name in names)


def _load(transaction: Transaction, table: Table, rows: list[dict[str, Any]]) -> None:
    if not rows or not transaction.is_postgres:
        transaction.execute_many(table.insert(), rows)
        return
    names = list(rows[0])
    documents = {name for name in names if isinstance(table.c[name].type, JSON)}
    cursor = transaction.connection.connection.cursor()
    with cursor.copy(f"COPY {table.name} ({', '.join(names)}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(
                [
                    json.dumps(row[name]) if name in documents and row[name] is not None else row[name]
                    for name in names
                ]
            )
