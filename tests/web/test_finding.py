"""Periods, sources and counts on the pages."""

from datetime import UTC, datetime, timedelta

import pytest

from claimstream.schemas.events import Lane
from tests.store.scenes import arrival, checked, claim, drain
from tests.web.rumours import BRIDGE, WATER, spread
from tests.web.test_pages import look, texts

UNDATED = "Fares rose."


@pytest.fixture
def archive(either_site):
    """Three old posts, one of an hour ago, and two rows of a file with no dates."""
    ledger = either_site.ledger
    spread(ledger, BRIDGE, 3, created_at=datetime(2016, 1, 5, 23, tzinfo=UTC), source="old.csv")
    spread(ledger, WATER, created_at=datetime.now(UTC) - timedelta(hours=1), source="live")
    ledger.accept([arrival(id, UNDATED, source="rows.csv") for id in "12"], Lane.BACKFILL)
    drain(ledger)
    return either_site


def listed(site, **query):
    return texts(look(site, "/claims", **query), "[data-row]")


def test_a_recent_post_hides_no_older_claim_from_the_list_or_the_queue(archive):
    page = look(archive, "/claims")
    assert texts(page, "[name=window] [selected], [data-row]") == ["All time", BRIDGE, UNDATED, WATER]
    assert texts(page, "[name=source] option") == ["All sources", "live", "old.csv", "rows.csv"]
    assert texts(look(archive, "/review"), ".queue [dir]") == [BRIDGE, UNDATED, WATER]
    for order in ("growth", "newest"):
        first, *others = listed(archive, window="all", order=order)
        assert (first, set(others)) == (WATER, {BRIDGE, UNDATED})


def test_undated_rows_say_so_and_are_in_no_period_but_in_the_api_and_the_export(archive):
    page = look(archive, "/claims", source="rows.csv")
    assert texts(page, ".ranking .meta") == ["2 posts Undated"]
    own = look(archive, page.css_first("[data-row]").attributes["href"])
    assert own.css("#posts time, .figures time, .plot") == []
    day = look(archive, "/claims", window="24h")
    assert texts(day, "[data-row]") == [WATER]
    assert UNDATED not in archive.get(day.css_first(".actions a").attributes["href"]).text
    assert UNDATED in archive.get("/v1/claims?window=24h").text
    assert UNDATED in archive.get("/v1/export?since=2020-01-01T00:00:00Z").text


def test_a_range_of_days_includes_both_ends(archive):
    assert listed(archive, since="2016-01-05", until="2016-01-05", window="1h") == [BRIDGE]
    assert listed(archive, since="", until="2016-01-04") == []
    assert listed(archive, since="2016-01-06", until="", window="") == [WATER]
    for query in ("since=2016-02-01&until=2016-01-01", "until=9999-12-31"):
        assert archive.get(f"/v1/claims?{query}").status_code == 422


def test_a_claims_page_lists_who_posts_it_and_charts_give_counts(either_site):
    site = either_site
    spread(site.ledger, BRIDGE, 1)
    page = look(site, f"/claims/{spread(site.ledger, BRIDGE, 2, first=1, author='ida')}")
    assert texts(page, ".posters li") == ["ida 2 posts", "account 0 1 post"]
    assert texts(page, "figcaption span") == ["Posts 3"]
    overview = look(site, "/", window="30d")
    assert "Refuted 3" in texts(overview, "#verdicts figcaption span")
    assert any("Refuted: 3 (" in bar.attributes["data-readout"] for bar in overview.css("#verdicts g"))


def test_looking_a_post_up_adds_nothing_to_its_spread(site):
    claim_id = spread(site.ledger, BRIDGE)
    pending = site.post("/check", data={"text": BRIDGE})
    drain(site.ledger, lambda post: checked(post, claim(BRIDGE)))
    assert "The post asserts it" in texts(look(site, str(pending.url)), ".standing")[0]
    counted = site.get(f"/v1/claims/{claim_id}").json()
    assert (counted["spread"], counted["posts"]) == (1, 1)


@pytest.mark.parametrize("link", [" https://social.test/ida/1\r\n", "social.test/ida/1"])
def test_a_pasted_link_is_not_taken_for_a_post_with_no_claim(site, link):
    answer = site.post("/check", data={"text": link})
    assert (answer.status_code, "only a link" in answer.text, site.ledger.status().accepted) == (422, True, 0)
