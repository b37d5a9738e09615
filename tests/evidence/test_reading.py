import gzip
import json
from datetime import date

import pytest

from claimstream.errors import InputError
from claimstream.evidence.reading import EvidenceFile
from claimstream.evidence.rows import Caveat
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import FactCheck, Passage, Place
from claimstream.settings import Settings
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, RUMOUR, data_feed, jsonl, page, pdf, review, script


@pytest.fixture
def read(tmp_path):
    def read(name, content, text_field=None, **settings):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(EvidenceFile(path, name, Settings(**settings), text_field).read())

    return read


def texts(found):
    return [item.text for item in found]


ROW = {
    "id": "p1",
    "text": BRIDGE,
    "url": "https://town.example/a",
    "publisher": "Town",
    "published_at": "2024-02-13",
}
ROW_FILES = {
    "a.jsonl": jsonl(ROW),
    "markup.jsonl": jsonl(ROW | {"text": f"<p>{BRIDGE}</p>"}),
    "a.json": json.dumps({"passages": [ROW]}, indent=2),
    "a.jsonl.gz": gzip.compress(jsonl(ROW).encode(), mtime=0),
    "a.csv": ",".join(ROW) + "\n" + ",".join(ROW.values()),
    "saved.CSV": f"\ufeffOur evidence;;;;\r\n\r\nID;Text;Link;Publisher;Published At\r\n"
    f"p1;{BRIDGE};https://town.example/a;Town;13.02.2024\r\n;;;;\r\n",
    "tabs.txt": f"Text\tid\tURL\tpublisher\tDate\n{BRIDGE}\tp1\thttps://town.example/a\tTown\tFeb 13, 2024\n",
}


@pytest.mark.parametrize("name", ROW_FILES)
def test_a_row_is_one_passage_with_its_id_however_it_was_saved(read, name):
    assert read(name, ROW_FILES[name]) == [Passage(**ROW)]


def test_a_long_row_is_split_at_sentence_ends_into_numbered_pieces(read):
    found = read("a.jsonl", jsonl({"id": "p1", "text": " ".join([BRIDGE] * 30)}))
    assert [item.id for item in found] == ["p1#1", "p1#2", "p1#3"]
    assert " ".join(texts(found)) == " ".join([BRIDGE] * 30)
    assert [item.place for item in found] == [Place(found[0].place.document, number) for number in range(3)]


def test_a_row_keeps_its_title(read):
    assert read("a.csv", f"id,Title,text\n7,Roads,{BRIDGE}") == [Passage(id="7", title="Roads", text=BRIDGE)]


def test_a_date_that_could_go_either_way_is_settled_by_the_file_or_the_setting_and_never_guessed(read):
    table = f"text,date\n{BRIDGE},01/02/2024\n"
    assert read("a.csv", f"{table}{FERRY},25/02/2024\n")[0].published_at == date(2024, 2, 1)
    assert read("a.csv", table, date_order="mdy")[0].published_at == date(2024, 1, 2)
    with pytest.raises(InputError, match=r"a\.csv, line 2: 01/02/2024 .* --date-order"):
        read("a.csv", table)


def test_a_row_with_an_unreadable_date_is_kept_undated_with_a_note(read):
    passage, caveat = read("a.csv", f"text,date\n{BRIDGE},March 2024\n")
    assert (passage.text, passage.published_at) == (BRIDGE, None)
    assert caveat == Caveat("a.csv", 2, "kept without a date, as March 2024 does not name one day")


def test_a_bad_row_is_a_reject_with_its_line_and_the_rest_is_read(read):
    found = read("a.jsonl", jsonl({"text": BRIDGE}) + "{broken\n" + jsonl({"text": " "}, {"text": FERRY}))
    assert [item.line if isinstance(item, Reject) else item.text for item in found] == [BRIDGE, 2, 3, FERRY]


def test_what_a_spreadsheet_has_spoilt_is_never_passed_over_in_silence(read):
    formula, passage, short = read("a.csv", f"id,text,publisher\n1,#NAME?,Town\n2,{BRIDGE}\n")
    assert formula == Reject("a.csv", 2, "a spreadsheet has left #NAME? in place of the text")
    assert (passage.text, type(short), short.line) == (BRIDGE, Caveat, 3)


def test_a_missing_text_column_is_named_with_the_way_out(read):
    table = f"id,words\n1,{BRIDGE}\n"
    with pytest.raises(InputError, match=r"no text column \(found: id, words\)\. Name one with --text-field"):
        read("a.csv", table)
    assert texts(read("a.csv", table, "Words")) == [BRIDGE]


def test_a_rated_text_is_a_fact_check_unless_it_is_named_as_the_text(read):
    table = f"text,rating\n{RUMOUR},False\n"
    assert [type(read("a.csv", table, field)[0]) for field in (None, "text")] == [FactCheck, Passage]


def test_claims_without_ratings_never_become_passages(read):
    with pytest.raises(InputError, match="claims but no rating"):
        read("a.csv", f"id,claim\n1,{RUMOUR}\n")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Town", (None, "Town")),
        ("https://www.town.example/a", ("https://www.town.example/a", "town.example")),
    ],
)
def test_a_source_column_holds_a_publisher_or_a_url(read, source, expected):
    [passage] = read("a.csv", f"text,source\n{BRIDGE},{source}\n")
    assert (passage.url, passage.publisher) == expected


def test_wrapped_text_is_unwrapped_and_a_heading_stays_with_its_paragraph(read):
    text = "Roads\r\nThe bridge over the Alder was paid for by the U.S.\r\nArmy, and it opened\r\n"
    assert texts(read("a.txt", f"{text}in 2019.\r\n{FERRY}")) == [
        "Roads\nThe bridge over the Alder was paid for by the U.S. Army, and it opened in 2019.",
        FERRY,
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_a_documents_byte_order_mark_names_its_encoding(read, name):
    assert texts(read(name, "The café opened.".encode("utf-16"))) == ["The café opened."]


def test_markdown_loses_its_marks_and_gives_its_front_matter(read):
    text = "---\nPublisher: 'Town'\ndate: 2024-02-13\n---\n"
    text += "The **Alder** [bridge](x) opened to\ntraffic in ~~2009~~ 2019."
    [passage] = read("a.md", text)
    assert (passage.text, passage.publisher, passage.published_at) == (BRIDGE, "Town", date(2024, 2, 13))
    assert passage.id.startswith("a.md#")


def test_a_page_gives_its_article_in_its_own_encoding_without_menus_or_comments(read):
    html = f"""<html><head><meta charset=windows-1252><link rel=canonical href="https://town.example/a">
        <meta property="og:site_name" content="Town">
        <meta property="article:published_time" content="2024-02-13">
        </head><body><header>Subscribe</header><main><article><p>The café on the bridge opened in 2019.
        <aside>{FERRY}</aside><div id=comments><p>{RUMOUR}</div></article></main>
        <script>x</script></body></html>"""
    [passage] = read("a.html", html.encode("cp1252"))
    assert passage == Passage(
        **ROW | {"id": passage.id, "text": "The café on the bridge opened in 2019."}, place=passage.place
    )


def test_a_page_is_refused_for_its_depth_and_not_for_its_length(read):
    assert len(read("a.html", "<div><p>a<br></div>" * 6000)) > 1
    with pytest.raises(InputError, match="nested more than 5,000 deep"):
        read("a.html", "<div></span>" * 6000)


def test_a_pdf_sentence_runs_across_lines_and_pages(read):
    first = ["Town report", LIBRARY, "The Alder bridge opened to traf-", "Page 1"]
    assert texts(read("a.pdf", pdf(first, ["Town report", "fic in 2019.", "Page 2"]))) == [LIBRARY, BRIDGE]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", pdf([]), "OCR"),
        ("cut.pdf", pdf([BRIDGE])[:200], "damaged"),
        ("old.txt", "A café.".encode("cp1252"), "--encoding"),
        ("large.md", "a " * 1000, "CLAIMSTREAM_MAX_DOCUMENT_BYTES"),
        ("other.xml", "<a>b</a>", "not an RSS or Atom feed"),
    ],
    ids=lambda value: "" if len(value) > 30 else None,
)
def test_an_unusable_document_is_refused_with_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content, max_document_bytes=1999)


API_REVIEW = {
    "publisher": {"name": "Town Checks"},
    "url": "https://checks.example/bridge",
    "reviewDate": "2026-05-30T10:00:00Z",
    "textualRating": "False",
}
REVIEW_FILES = {
    "one.json": json.dumps(review(text="An article."), indent=1),
    "list.json": json.dumps([review(author=[{"@type": "Person", "name": "Ann"}, "Town Checks"])]),
    "lines.jsonl": jsonl(review()),
    "graph.jsonld": json.dumps({"@graph": [review()]}),
    "feed.json": json.dumps(data_feed([review()]), indent=1),
    "feed-in-one-line.json": json.dumps(data_feed([review()])),
    "api.json": json.dumps({"claims": [{"text": RUMOUR, "claimReview": [API_REVIEW]}], "nextPageToken": "a"}),
    "dump.txt": script(review()),
    "page.html": page(f"Posts say: {RUMOUR}", head=script({"@graph": [{"@type": "WebPage"}, review()]})),
    "table.csv": "Claim,Rating,URL,Publisher,Date\n"
    f"{RUMOUR},False,{API_REVIEW['url']},Town Checks,30 May 2026",
}


@pytest.mark.parametrize("name", REVIEW_FILES)
def test_every_form_of_claimreview_gives_the_same_fact_check_and_no_passage(read, name):
    [found] = read(name, REVIEW_FILES[name])
    assert found == FactCheck(
        id=found.id,
        claim=RUMOUR,
        rating="False",
        url="https://checks.example/bridge",
        publisher="Town Checks",
        published_at=date(2026, 5, 30),
    )


@pytest.mark.parametrize(
    "wrap",
    [lambda reviews: json.dumps(data_feed(reviews)), lambda reviews: "\n".join(map(script, reviews))],
    ids=["feed", "scripts"],
)
def test_a_broken_review_is_a_reject_with_its_reason(read, wrap):
    reviews = [review(), review(claim=None), review(reviewRating=[]), review("Another claim, same URL.")]
    first, no_claim, no_rating, last = read("a.txt", wrap(reviews))
    assert no_claim.reason == "the fact-check at https://checks.example/bridge has no claim (claimReviewed)"
    assert no_rating.reason == "the fact-check at https://checks.example/bridge has no rating (reviewRating)"
    assert first.id != last.id


def test_one_publishers_doubtful_date_neither_stops_a_feed_nor_is_settled_by_anothers(read):
    reviews = [review(datePublished="01/02/2024"), review(datePublished="25/02/2024")]
    doubtful, caveat, plain = read("a.json", json.dumps(data_feed(reviews)))
    assert (doubtful.published_at, type(caveat), plain.published_at) == (None, Caveat, date(2024, 2, 25))


def test_a_rating_that_is_only_a_number_is_kept_as_it_is(read):
    [found] = read("a.jsonl", jsonl(review(reviewRating={"ratingValue": 1, "bestRating": "5"})))
    assert found.rating == "1/5"


def test_a_page_whose_review_is_broken_gives_no_passage(read):
    [found] = read("a.html", page(RUMOUR, head=script(review()).replace("}<", "<")))
    assert found.reason == "a ClaimReview script is not valid JSON"


def test_the_published_samples_are_read_whole(shared_data):
    counts = {
        path.name: [type(item) for item in EvidenceFile(path, path.name, Settings()).read()]
        for path in (shared_data / "formats" / "claimreview").iterdir()
    }
    assert counts == {
        "datacommons_2019_jsonld.txt": [FactCheck] * 3,
        "datacommons_feed_excerpt.json": [FactCheck] * 4,
        "google_api_search_climate.json": [FactCheck] * 11,
    }
