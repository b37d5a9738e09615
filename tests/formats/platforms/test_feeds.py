from datetime import UTC, datetime

import pytest

from claimstream.formats.platforms.feeds import read_feed


def rss(items, encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?><rss version="2.0"><channel><title>News</title>'
    return f"{head}{items}</channel></rss>".encode(encoding)


def test_a_post_is_the_headline_and_the_summary_in_plain_text():
    item = (
        "<item><title>Café shuts</title><description>&lt;p&gt;Rent rose &lt;b&gt;40%&lt;/b&gt;.&lt;/p&gt;"
        "</description><link>/cafe</link><pubDate>Mon, 01 Jun 2026 12:00:00 +0200</pubDate></item>"
    )

    [entry] = read_feed(rss(item, "iso-8859-1"), "https://news.example/feed").entries

    post = entry.post("news")
    assert post.text == "Café shuts\n\nRent rose 40%."
    assert post.id == post.url == "https://news.example/cafe"
    assert post.created_at == datetime(2026, 6, 1, 10, tzinfo=UTC)


def test_an_atom_entry_with_no_summary_gives_its_content():
    atom = (
        b'<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><title>1 &lt; 2</title>'
        b'<updated>2026-06-01T10:00:00Z</updated><content type="html">&lt;p&gt;Body&lt;/p&gt;</content>'
        b"</entry></feed>"
    )

    [entry] = read_feed(atom).entries

    assert entry.post("news").text == "1 < 2\n\nBody"
    assert entry.published_at == datetime(2026, 6, 1, 10, tzinfo=UTC)


def test_entries_that_share_an_id_or_have_none_stay_apart():
    items = "".join(
        f"<item><guid>1</guid><title>{n}</title></item><item><title>{n}</title></item>" for n in "ab"
    )

    assert len({entry.post("news").key for entry in read_feed(rss(items)).entries}) == 4


def test_broken_xml_gives_what_can_be_read_and_says_so():
    feed = read_feed(rss("<item><title>Fish & chips</title></item>"))

    assert [entry.title for entry in feed.entries] == ["Fish & chips"]
    assert "broken XML" in feed.fault


@pytest.mark.parametrize("reference", ["&#xd83d;", "&#55357;", "&#0;", "&#x110000;", f"&#{'9' * 20};"])
def test_an_impossible_character_or_a_broken_link_costs_no_entry(reference):
    item = f"<item><title>a{reference}&#233;</title><link>http://[</link></item>"

    [entry] = read_feed(rss(item), "https://news.example/").entries

    assert (entry.title, entry.url) == ("a\ufffdé", "http://[")


def test_a_web_page_or_a_file_name_is_not_a_feed(tmp_path):
    (tmp_path / "feed.xml").write_bytes(rss(""))

    for data in (b"<html><body>Hello</body></html>", b"", bytes(tmp_path / "feed.xml")):
        with pytest.raises(ValueError, match="not an RSS or Atom feed"):
            read_feed(data)


@pytest.mark.parametrize(
    ("name", "count", "first_id", "words"),
    [
        ("atom_mediarss_reddit_1.xml", 25, "t3_157kyrd", "I recently acquired a 40G switch"),
        ("rss_1.0_iso8859.xml", 1, "https://www.golem.de/news/", "Glasfaserförderung"),
        ("rss_2.0_bbc.xml", 1, "urn:bbc:podcast:m000sjxt", "Melvyn Bragg and guests"),
        ("rss_2.0_cloudflare.xml", 1, "6166e7e065133e02a961145d", "Announcing a public demo"),
    ],
)
def test_real_feeds_open(shared_data, name, count, first_id, words):
    feed = read_feed((shared_data / "formats/feeds" / name).read_bytes())

    post = feed.entries[0].post(name)
    assert (len(feed.entries), feed.fault) == (count, None)
    assert post.id.startswith(first_id)
    assert words in post.text
    assert post.created_at


def test_the_context_is_the_entry_that_a_comment_answers_or_a_related_pages_title():
    atom = (
        b'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:thr="http://purl.org/syndication/thread/1.0">'
        b'<entry><id>tag:a</id><title>Wow</title><link rel="related" href="/a" title="Pay rises"/></entry>'
        b'<entry><id>tag:b</id><title>She earns 90,000</title><thr:in-reply-to ref="tag:a"/></entry></feed>'
    )

    first, comment = (entry.post("blog") for entry in read_feed(atom).entries)

    assert (first.context, first.context_id) == ("Pay rises", None)
    assert (comment.context, comment.context_id) == (None, first.id)
