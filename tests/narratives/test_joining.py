import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from claimstream.cli.app import app
from claimstream.cli.commands import narratives as command
from claimstream.errors import UnavailableError
from claimstream.narratives import joining
from claimstream.schemas.claims import DENIAL, ClaimFilter, Order
from claimstream.schemas.events import Lane, Repost
from claimstream.schemas.ledger import Selection
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.database import Database, open_database, upgrade_schema
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.narratives.editing import rename_narrative
from claimstream.store.narratives.membership import has_unjoined
from claimstream.store.reports import narrative_tallies
from claimstream.store.reports.narratives import Narratives
from claimstream.store.reports.ranking import Ranking
from claimstream.store.tables import narratives
from tests.narratives.stories import (
    BROWN,
    CLOSED,
    CRACKED,
    LEAD,
    OPEN,
    SHUT,
    join_all,
    made,
    new_joiner,
    post,
    tell,
    tell_of_the_bridge,
)
from tests.store.make_dumps import FOLDER, restore
from tests.store.scenes import arrival, at_minute, checked, count_rows, drain


def listed(database, **only):
    return Narratives(database).page(ClaimFilter(**only)).narratives


def test_an_account_counts_once_and_denials_and_questions_add_no_spread(ledger, database):
    id = tell_of_the_bridge(ledger)
    tell(ledger, LEAD, "ann", verdict=Verdict.SUPPORTED, platform="p")
    ledger.accept([Repost("p", f"ann: {LEAD}", "bob")], Lane.LIVE)

    bridge, water = listed(database)
    assert (bridge.narrative_id, bridge.title) == (id, CLOSED)
    assert bridge.claim_ids == tuple(map(digest, [CLOSED, SHUT, CRACKED, OPEN]))
    assert (bridge.posts, bridge.spread, bridge.growth, bridge.denials, bridge.questions) == (8, 4, 4, 2, 1)
    assert bridge.verdicts == {"refuted": 3, "not_enough_evidence": 2, "supported": 0, "conflicting": 0}
    assert (water.posts, water.spread, water.reposts) == (1, 2, 1)
    assert listed(database, search="police") == (bridge,)
    assert listed(database, verdicts=[Verdict.SUPPORTED]) == (water,)
    assert {len(listed(database, order=order)) for order in Order} == {2}


def test_a_post_with_two_of_its_claims_counts_once(ledger, database):
    ledger.accept([arrival("1")], Lane.LIVE)
    drain(ledger, lambda one: checked(one, made(SHUT, Verdict.SUPPORTED), made(CLOSED)))
    join_all(database)
    [bridge] = listed(database)
    assert (bridge.posts, bridge.spread, bridge.verdicts["refuted"], bridge.verdicts["supported"]) == (
        1,
        1,
        1,
        0,
    )


def test_growth_compares_a_period_with_the_one_before(ledger, database):
    tell(ledger, CLOSED, "ann", created_at=at_minute(5))
    tell(ledger, SHUT, "bob", "cy", "dee", created_at=at_minute(15))
    tell(ledger, CRACKED, "eve", created_at=at_minute(25))
    [bridge] = listed(database, window=timedelta(minutes=10), until=at_minute(20))
    assert (bridge.posts, bridge.spread, bridge.growth, bridge.first_posted_at) == (3, 3, 2, at_minute(15))


def test_the_title_passes_over_a_claim_that_reads_badly(ledger, database):
    tell(ledger, "They shut the bridge!! #scam", "ann", "bob")
    tell(ledger, SHUT, "cy")
    tell(ledger, DENIAL + LEAD, "dee")
    assert [(one.title, one.spread) for one in listed(database)] == [(SHUT, 3), (LEAD, 0)]


def test_of_equally_widespread_claims_the_title_is_the_most_typical(ledger, database):
    for text in ("Police met at the bridge.", CRACKED, "A crack has closed the old bridge."):
        tell(ledger, text, "ann")
    assert listed(database)[0].title == CRACKED
    tell(ledger, SHUT, "ann", "bob")
    assert listed(database)[0].title == SHUT


def test_workers_that_join_at_once_make_one_narrative_of_each_story(ledger, database, monkeypatch):
    monkeypatch.setattr(joining, "BATCH", 2)
    texts = [f"The {subject} lost {number} bolts." for number in range(8) for subject in ("dam", "bridge")]
    ledger.accept([arrival(text, text) for text in texts], Lane.LIVE)
    drain(ledger, lambda one: checked(one, made(one.text)))
    with ThreadPoolExecutor() as pool:
        list(pool.map(join_all, [database] * 3))
    assert [len(one.claim_ids) for one in listed(database)] == [8, 8]


def test_a_worker_learns_what_another_joined_and_forgets_what_it_could_not_store(
    ledger, database, monkeypatch
):
    def fail(*_):
        raise UnavailableError

    joiner = new_joiner(database)
    post(ledger, CLOSED, "ann")
    joiner.join()
    water = tell(ledger, LEAD, "ann")
    post(ledger, BROWN, "bob")
    with monkeypatch.context() as patch:
        patch.setattr(joining, "place_claims", fail)
        with pytest.raises(UnavailableError):
            joiner.join()
    assert (joiner.join(), joiner.join()) == (1, 0)
    assert (listed(database)[0].narrative_id, listed(database)[0].spread) == (water, 2)


def test_erasure_reaches_titles(ledger, database):
    def erase(author):
        erase_selection(database, Selection(author=author))
        return [one.title for one in listed(database)]

    named = "Mayor Voss shut the bridge."
    id = tell(ledger, named, "ann", "bob")
    tell(ledger, CLOSED, "cy")
    tell(ledger, CRACKED, "dee")
    rename_narrative(database, id, "Voss's bridge scare", reviewer="Al")
    assert erase("dee") == erase("ann") == ["Voss's bridge scare"]
    assert erase("bob") == [CLOSED]
    rename_narrative(database, id, "A scare", reviewer="Al")
    assert erase("cy") == []
    assert tell(ledger, CLOSED, "eve") == id
    assert listed(database)[0].title == CLOSED


def test_a_list_recounts_large_narratives_in_turn_and_never_shows_an_erased_title(
    ledger, database, monkeypatch
):
    def shown():
        return {one.title: one.posts for one in lists.page().narratives}

    monkeypatch.setattr(narrative_tallies, "_LARGE", 2)
    monkeypatch.setattr(narrative_tallies, "_RECOUNTED_AT_ONCE", 1)
    lists = Narratives(database)
    tell(ledger, LEAD, "ann")
    assert shown() == {LEAD: 1}
    id = tell(ledger, CLOSED, "bob")
    tell(ledger, SHUT, "cy")
    assert shown() == {CLOSED: 2, LEAD: 1}

    for text in (LEAD, CLOSED):
        tell(ledger, text, "dee")
    assert lists.one(id).posts == 3
    assert sum(shown().values()) == 4
    assert shown() == {CLOSED: 3, LEAD: 2}

    monkeypatch.setattr(narrative_tallies, "_RECOUNTED_AT_ONCE", 0)
    for author in ("bob", "dee"):
        erase_selection(database, Selection(author=author))
    assert shown() == {SHUT: 3, LEAD: 2}
    monkeypatch.setattr(narrative_tallies, "_EXPIRY_SECONDS", -1)
    assert shown() == {SHUT: 1, LEAD: 1}


def test_retention_prunes_a_narrative_with_its_last_claim(database_url):
    with open_database(Settings(database_url=database_url, keep_checked_days=1e-9)) as database:
        ledger = Ledger(database)
        tell_of_the_bridge(ledger)
        assert count_rows(ledger, narratives) == 1
        ledger.housekeeping()
        assert count_rows(ledger, narratives) == 0


def test_the_first_releases_claims_join_after_the_upgrade(database_url):
    with Database(Settings(database_url=database_url)) as database:
        path = FOLDER / f"0001-{'postgres' if database.is_postgres else 'sqlite'}.sql"
        restore(database, database_url, path.read_text(encoding="utf-8"))
        upgrade_schema(database)
        assert has_unjoined(database)
        join_all(database)
        joined = {id for one in listed(database) for id in one.claim_ids}
        assert joined == {claim.claim_id for claim in Ranking(database).page().claims} != set()


@pytest.mark.parametrize("listing", ["claims", "narratives"])
def test_with_no_period_a_command_ranks_by_the_growth_of_the_last_day(listing):
    with open_database(Settings()) as database:
        for author, hours in {"ann": 30, "bob": 30, "cyd": 30, "dan": 1}.items():
            tell(Ledger(database), LEAD, author, created_at=datetime.now(UTC) - timedelta(hours=hours))
        join_all(database)

    shown = CliRunner().invoke(app, [listing, "--order", "growth", "--json"], catch_exceptions=False)

    assert json.loads(shown.stdout).items() >= {"spread": 1, "growth": -2}.items()


def test_the_command_lists_narratives_and_shows_one():
    def run(*arguments):
        return CliRunner().invoke(command.app, arguments, catch_exceptions=False).stdout

    with open_database(Settings()) as database:
        id = tell_of_the_bridge(Ledger(database))
        tell(Ledger(database), LEAD, "ann", created_at=at_minute(0))
    bridge, water = map(json.loads, run("--json").splitlines())
    assert {"narrative_id", "title", "claim_ids", "posts", "spread", "growth", "verdicts"} <= bridge.keys()
    assert json.loads(run(id[:8], "--json")) == json.loads(run("--json", "--top", "1")) == bridge
    assert json.loads(run("--json", "--until", "2026-06-02"))["narrative_id"] == water["narrative_id"]
    assert json.loads(run("--json", "--since", "1h")) == bridge
    assert "Police" in run(id[:8])
    assert "Police" not in run()
    assert "2 denying" in run()
