"""A database that the first release wrote with its own models, opened by today's."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.schemas.results import Basis, Verdict
from claimstream.settings import Settings
from claimstream.store.database import Database, upgrade_schema
from claimstream.store.evidence.origins import list_items
from claimstream.store.reports.results import Results
from tests.store.make_dumps import restore

POSTED = datetime(2026, 6, 2, 18, tzinfo=UTC)


@pytest.fixture
def upgraded(desk_with, database_url):
    """A worker whose normalizer words claims otherwise, and the release's results by a word of their text."""
    with Database(Settings(database_url=database_url)) as database:
        dump = Path(__file__).with_name("release") / (
            "postgres.sql" if database.is_postgres else "sqlite.sql"
        )
        restore(database, database_url, dump.read_text(encoding="utf-8"))
        upgrade_schema(database)
        old = list(Results(database).stream())
    desk = desk_with(database_url=database_url, normalizer="extractive")
    return desk, lambda word: next(result for result in old if word in result.text)


def test_stored_posts_get_their_stance(upgraded):
    _, old = upgraded

    stances = [old(word).claims[0].post_stance for word in ("Dunmore", "FALSE", "Is it true")]

    assert stances == ["asserts", "denies", "asks"]


def test_exact_copies_follow_a_review_a_merge_and_a_split_and_others_are_read_afresh(upgraded):
    desk, old = upgraded
    ruled_on = [old(word) for word in ("Orvale", "ferry", "boat", "Unemployment", "In March", "yesterday")]

    for _ in range(2):
        copies = desk.post(*(result.text for result in ruled_on), created_at=POSTED)
        assert [one.claims[0].claim_id for one in copies] == [one.claims[0].claim_id for one in ruled_on]
    assert copies[0].claims[0].basis is Basis.REVIEW
    assert all("detect" not in copy.timings_ms for copy in copies)
    assert "detect" in desk.post(old("Dunmore").text)[0].timings_ms


def test_yesterday_on_another_day_is_not_a_copy(upgraded):
    desk, old = upgraded

    later = desk.claim(old("yesterday").text, created_at=POSTED.replace(day=9))

    assert (later.basis, "8 June 2026" in later.text) == (Basis.EVIDENCE, True)


def test_the_releases_passages_are_marked_when_read_and_then_for_good(upgraded):
    desk, _ = upgraded
    [result] = desk.checker.check(["The Lorne reservoir has been poisoned with arsenic."], as_claims=True)
    assert result.claims[0].verdict is Verdict.NOT_ENOUGH_EVIDENCE

    embedder = Embedder(desk.database.settings)
    assert [embed_pending(desk.database, embedder, 10) for _ in range(2)] == [2, 0]
    assert [len(passage.reported) for passage in list_items(desk.database)] == [1, 0]
