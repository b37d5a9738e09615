import json
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest

from claimstream.evidence.web.search import search_web
from claimstream.settings import Settings
from tests.evidence.samples import BRIDGE, FERRY, RUMOUR, page, review, script

EXCERPT = "A short excerpt about the bridge."


@pytest.fixture
def search(website):
    def search(*urls, claim=RUMOUR, as_of=None, reply=None, shown=lambda passage: passage.text, **settings):
        results = [
            {"url": url, "title": "Roads", "content": EXCERPT, "publishedDate": "2026-05-01T00:00:00"}
            for url in urls
        ]
        website.put("/search", **reply or {"body": json.dumps({"results": results})})
        defaults = {"search_url": website.url, "trusted_hosts": "127.0.0.1", "search_seconds": 60}
        [found] = search_web([claim], Settings(fetch_pause_seconds=0, **defaults | settings), 5, as_of)
        return list(map(shown, found))

    return search


def test_nothing_is_sent_unless_a_service_is_set(search, website):
    assert search(website.put("/a", page(BRIDGE)), search_url=None) == []
    assert website.requests == []


def test_a_results_page_gives_the_passages_that_bear_on_the_claim(search, website):
    url = website.put("/a", page(FERRY, BRIDGE))
    assert search(url, claim="!g bridge &x=1") == [BRIDGE]
    assert parse_qs(urlsplit(website.requests[0]).query) == {"q": ["g bridge &x=1"], "format": ["json"]}
    assert search(url, as_of=date(2026, 4, 30)) == []
    assert search(url, excluded_publishers="127.0.0.1") == []


def test_the_excerpt_stands_in_for_a_page_that_cannot_be_read(search, website):
    assert search(f"{website.url}/gone") == [EXCERPT]


def test_a_passage_has_its_pages_title_or_else_the_results(search, website):
    urls = website.put("/a", page(FERRY, BRIDGE, head="<title>Town news</title>")), f"{website.url}/gone"
    found = search(*urls, claim="bridge", shown=lambda passage: (passage.title, passage.place.number))
    assert sorted(found) == [("Roads", 0), ("Town news", 1)]


def test_a_fact_checkers_page_gives_no_passage(search, website):
    assert search(website.put("/a", page(RUMOUR, head=script(review())))) == []


def test_results_on_private_addresses_are_not_followed_even_on_the_services_own_host(search, website):
    inside = website.put("/inside", page(BRIDGE))
    moved = website.put("/moved", status=302, Location=f"{website.other_url}/inside")
    assert search(inside, trusted_hosts="") == search(moved) == []
    assert website.count("/inside") == 0


@pytest.mark.parametrize("reply", [{"status": 403}, {"status": 429}, {"body": "<html>"}, {"body": None}])
def test_a_service_that_fails_or_hangs_gives_no_passages(search, reply):
    assert search(reply=reply, search_seconds=0.5) == []
