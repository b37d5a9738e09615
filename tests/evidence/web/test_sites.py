import gzip
import json
from datetime import date

import pytest

from claimstream.errors import InputError, UnavailableError
from claimstream.evidence import library
from claimstream.evidence.web.fetching import parse_url
from claimstream.evidence.web.following import starter_feeds
from claimstream.schemas.evidence import Tally
from claimstream.store.evidence.origins import list_origins
from claimstream.store.tables import evidence_origins
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, RUMOUR, data_feed, page, pdf, review, script


def rss(*links, summary=""):
    items = "".join(
        f"<item><title>{RUMOUR}</title><link>{link}</link><description>{summary}</description>"
        f"<pubDate>{day} Jun 2026 10:00:00 GMT</pubDate></item>"
        for day, link in enumerate(links, 1)
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Town</title>{items}</channel></rss>'


def sitemap(*urls, root="urlset", tag="url", changed="2020-01-01"):
    entries = "".join(f"<{tag}><loc>{url}</loc><lastmod>{changed}</lastmod></{tag}>" for url in urls)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def test_a_page_is_cited_by_its_url_fetched_again_only_if_changed_and_then_replaced(shelf, website):
    url = website.put("/news", page(BRIDGE))
    assert [shelf.add(url), shelf.add(url)] == [Tally(passages=1), Tally()]
    assert website.answers[-1] == ("/news", 304)
    website.put("/news", page("Un café a ouvert.").encode("cp1252"), media_type="text/html; charset=cp1252")
    shelf.add(url)
    assert [(item.text, item.url, item.publisher) for item in shelf.items] == [
        ("Un café a ouvert.", url, "127.0.0.1")
    ]


def test_data_files_and_pdfs_are_read_from_urls(shelf, website):
    shelf.add(
        website.put(
            "/data.json", gzip.compress(json.dumps(data_feed([review()])).encode()), Content_Encoding="gzip"
        )
    )
    shelf.add(website.put("/export", f"text\n{FERRY}", media_type="text/csv"))
    shelf.add(website.put("/report", pdf([BRIDGE]), media_type="application/pdf"))
    assert shelf.texts == [RUMOUR, FERRY, BRIDGE]


def test_a_feed_gives_its_pages_once_and_they_outlast_their_entries(shelf_with, database_url, website):
    shelf = shelf_with(database_url=database_url)
    website.put("/bridge", page(BRIDGE))
    website.put("/check", page(RUMOUR, head=script(review())))
    website.put("/ferry", page(FERRY))
    url = website.put("/feed", rss("/bridge", "/check"))
    assert shelf.add(url) == Tally(passages=1, fact_checks=1)
    assert shelf.items[1].published_at == date(2026, 6, 1)

    website.put("/feed", rss("/check", "/ferry"))
    assert shelf.add(url) == Tally(passages=1)
    assert website.count("/check") == 1
    assert [
        (origin.name, origin.passages, origin.fact_checks) for origin in list_origins(shelf.database)
    ] == [(url, 2, 1)]
    assert library.remove(shelf.database, url) == 3
    assert shelf.add(url) == Tally(passages=1, fact_checks=1)


def test_what_an_older_reader_read_is_fetched_again_and_kept_if_that_fails(shelf_with, database_url, website):
    shelf = shelf_with(database_url=database_url)
    pages = website.put("/bridge", page(BRIDGE)), website.put("/ferry", page(FERRY))
    url = website.put("/feed", rss(*pages, summary=LIBRARY))
    shelf.add(url)
    with shelf.database.write() as transaction:
        transaction.execute(evidence_origins.update().values(reader=None))
    assert library.outdated(shelf.database) == {url}

    website.put("/ferry", status=404)
    shelf.add(url)
    assert sorted(website.answers[-2:]) == [("/bridge", 200), ("/ferry", 404)]
    assert sorted(shelf.texts) == [BRIDGE, FERRY]
    assert library.outdated(shelf.database) == set()
    assert shelf.add(url) == Tally()
    assert website.answers[-1] == ("/feed", 304)


def test_a_summary_but_never_a_headline_stands_in_until_the_page_is_back(shelf, website):
    url = website.put("/feed", rss(website.put("/bridge", status=503), summary=LIBRARY))
    shelf.add(url)
    assert shelf.texts == [LIBRARY]
    assert "503" in shelf.notices[0].reason
    website.put("/bridge", page(BRIDGE))
    shelf.add(url)
    assert shelf.texts == [BRIDGE]


def test_a_large_sitemap_is_read_in_instalments_and_a_changed_page_again(shelf_with, website):
    shelf = shelf_with(max_linked_pages=3)
    pages = [website.put(f"/{number}", page(f"The bridge has {number} lanes.")) for number in range(4)]
    inner = website.put("/pages.xml.gz", gzip.compress(sitemap(*pages).encode()))
    url = website.put("/sitemap.xml", sitemap(inner, root="sitemapindex", tag="sitemap", changed=""))
    assert [shelf.add(url).passages for _ in range(3)] == [2, 2, 0]
    assert "more pages wait" in shelf.notices[0].reason

    website.put("/0", page(FERRY))
    website.put("/pages.xml.gz", sitemap(pages[0], changed="2099-01-01"))
    assert shelf.add(url) == Tally(passages=1, removed=1)


def test_robots_txt_is_obeyed_also_after_a_redirect(shelf, website):
    website.put("/robots.txt", "User-agent: claimstream\nDisallow: /private")
    website.put("/private", page(BRIDGE))
    with pytest.raises(InputError, match=r"robots\.txt forbids"):
        shelf.add(website.put("/moved", status=302, Location="/private"))
    assert website.count("/private") == 0


def test_links_and_redirects_to_another_private_host_are_not_followed(shelf, shelf_with, website):
    website.put("/inside", page(BRIDGE))
    moved = website.put("/moved", status=302, Location=f"{website.other_url}/inside")
    assert shelf.add(website.put("/feed", rss(moved, f"{website.other_url}/inside"))) == Tally(rejects=2)
    assert all("private address" in notice.reason for notice in shelf.notices)
    assert website.count("/inside") == 0
    assert (
        shelf_with(trusted_hosts="localhost").add(website.put("/again", status=302, Location=moved)).passages
    )


def test_a_name_that_turns_private_after_its_look_up_is_sent_nothing(shelf, website, monkeypatch):
    monkeypatch.setattr("claimstream.evidence.web.fetching.is_public_host", lambda _: True)
    with pytest.raises(InputError, match="private address"):
        shelf.add(website.put("/moved", status=302, Location=f"{website.other_url}/inside"))
    assert website.requests == ["/robots.txt", "/moved"]


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        ({"status": 404}, InputError, "404 Not Found"),
        ({"status": 503}, UnavailableError, "503"),
        ({"status": 302, "Location": "/a"}, InputError, "redirects more than"),
        ({"status": 302, "Location": "file:///a"}, InputError, "not an http"),
        ({"body": None}, UnavailableError, "timed out"),
        ({"body": page(BRIDGE), "Content-Length": 900}, UnavailableError, "Cannot fetch"),
        (
            {"body": gzip.compress(b" " * 10**5), "Content_Encoding": "gzip", "media_type": "text/csv"},
            InputError,
            "MAX_DOWNLOAD_BYTES",
        ),
        ({"body": "a", "media_type": "image/png"}, InputError, "not text"),
        (
            {"body": '<!DOCTYPE urlset [<!ENTITY a "b">]><urlset>&a;</urlset>'},
            InputError,
            "not a usable sitemap",
        ),
    ],
)
def test_a_url_that_fails_says_why_and_keeps_its_evidence(shelf, shelf_with, website, answer, error, message):
    shelf.add(website.put("/a", page(FERRY)))
    patience = 1 if message == "timed out" else 20
    with pytest.raises(error, match=message):
        shelf_with(fetch_timeout_seconds=patience, max_download_bytes=1000).add(website.put("/a", **answer))
    assert shelf.texts == [FERRY]


def test_the_starter_list_holds_distinct_web_addresses():
    assert len({parse_url(url).host for url in starter_feeds()}) == len(starter_feeds()) >= 10
