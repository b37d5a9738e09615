import pytest

from claimstream.evidence.splitting import split_blocks
from claimstream.formats.claimreview import reviews_in
from claimstream.formats.pages import read_page
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, RUMOUR

# Enough for the page not to count as a short one, of which everything is kept.
OPENING = " ".join([LIBRARY] * 8)


def read(body, head=""):
    return read_page(f"<!doctype html><html><head>{head}</head><body>{body}</body></html>".encode())


def texts(body):
    """Those that follow the opening paragraph."""
    opening, *rest = split_blocks(read(f"<h1>Town news</h1><p>{OPENING}</p>{body}").article.blocks)
    assert opening.text == OPENING
    return [piece.text for piece in rest]


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("<title>Other | Herald</title>", "<header><h1>Town news</h1></header>"),
        ("<title>Town news | Herald</title>", "<header><h1><a href=/>Herald</a></h1></header>"),
        ("<meta property=og:title content='Town news'>", "<h2>Town news</h2>"),
    ],
)
def test_a_short_page_has_its_headline_as_its_title_and_not_in_its_text(head, body):
    article = read(f"{body}<p>{BRIDGE}</p>", head).article
    assert (article.about["title"], [block.text for block in article.blocks]) == ("Town news", [BRIDGE])


def test_boilerplate_goes_even_where_no_tag_marks_it():
    rest = """<div class=newsletter-box><p>Sign up now to get our newsletter every morning.</p></div>
        <div id=site-footer><p>All rights are reserved by the Town Herald company.</p></div>"""
    assert texts(f"<p><a href=/b>{RUMOUR}</a></p><p>{BRIDGE}</p>{rest}") == [BRIDGE]


@pytest.mark.parametrize(
    "part",
    [
        "<article><p>{}</p></article>",
        "<div class='article-body share'><p>{}</p></div><p class=ad>Buy boats.</p>",
    ],
)
def test_an_article_in_several_containers_is_kept_whole(part):
    share = "<div class=share><a href=#>Share by email</a></div>"
    assert texts(part.format(BRIDGE) + part.format(FERRY) + share) == [BRIDGE, FERRY]


@pytest.mark.parametrize(
    "pair",
    [
        "<details><summary>Is it open?</summary><p>Yes, it is.</p></details>",
        "<dl><dt>Is it open?</dt><dd>Yes, it is.</dd></dl>",
        "<h3><button aria-controls=a>Is it open?</button></h3><p></p><div id=a hidden>Yes, it is.</div>",
        "<button>Is it open?</button> <div hidden>Yes, it is.</div>",
    ],
)
def test_a_folded_answer_stays_with_its_question(pair):
    assert texts(pair * 2 + f"<p hidden>{RUMOUR}</p>") == ["Is it open?\nYes, it is."] * 2


@pytest.mark.parametrize("label", ["<h4>Myth:</h4>", ""])
def test_a_myth_box_has_its_label_and_stays_with_its_fact(label):
    boxes = f"<div class=myth>{label}<p>{RUMOUR}</p></div><aside class=fact-banner><p>{BRIDGE}</p></aside>"
    assert texts(boxes) == [f"Myth:\n{RUMOUR}\n{BRIDGE}"]


def test_a_boxs_heading_ends_with_the_box():
    body = f"<h3>Roads</h3><p>{OPENING}</p><aside class=factbox><h2>Boats</h2>{FERRY}</aside><p>{BRIDGE}</p>"
    pieces = split_blocks(read(f"<h1>Town news</h1>{body}").article.blocks)
    assert [piece.section for piece in pieces] == [None, "Roads", "Roads"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("4,200<sup>3</sup> people", "4,200 people"),
        ("4,200³ people", "4,200 people"),
        ("4,200<sup>3,4</sup> people<sup>[citation needed]</sup>", "4,200 people"),
        ("4,200<a href=#_ftn1>[1]</a> people", "4,200 people"),
        ("9 km<sup><a href=#n>2</a></sup>", "9 km"),
        ("9 km<a href=#n><sup>2</sup></a>", "9 km"),
        ("9 km<sup>2</sup>", "9 km²"),
        ("3 × 10<sup>-6</sup> tonnes", "3 × 10⁻⁶ tonnes"),
        ("its 4<sup>th</sup> tonne of CO<sub>2</sub>", "its 4th tonne of CO2"),
        ("<a href=#table>240</a> people", "240 people"),
    ],
)
def test_a_footnote_mark_goes_and_a_power_stays(written, expected):
    assert [block.text for block in read(f"<p>It has {written}.</p>").article.blocks] == [
        f"It has {expected}."
    ]


def test_a_table_that_lays_the_page_out_is_not_read_as_data():
    assert texts(f"<table><tr><td><a href=/>Home</a><td><p>{BRIDGE}</p><p>{FERRY}</p></table>") == [
        BRIDGE,
        FERRY,
    ]


def test_a_table_of_pairs_needs_no_header():
    assert texts("<table><tr><th>Opened<td>2019<tr><th>Lanes<td>4</table>") == ["Opened: 2019.", "Lanes: 4."]


@pytest.mark.parametrize(("kind", "name"), [("itemscope itemtype", "itemprop"), ("typeof", "property")])
def test_a_review_in_attributes_is_read_without_what_describes_its_parts(kind, name):
    page = read(f"""<div {kind}="https://schema.org/ClaimReview">
        <div {name}=itemReviewed {kind}=Claim><meta {name}=datePublished content=2020-01-01></div>
        <time {name}=datePublished datetime=2026-05-30>Saturday</time>
        <p><q {name}=claimReviewed>{RUMOUR}</q></p>
        <p {name}=author {kind}=Organization><a {name}=url href=/><b {name}=name>Town Checks</b></a></p>
        <p {name}=reviewRating {kind}=Rating><b {name}=alternateName>False</b></p></div>""")
    [review] = reviews_in(page.linked_data)
    assert {name: value for name, value in review.items() if value} == {
        "claim": RUMOUR,
        "rating": "False",
        "publisher": "Town Checks",
        "published_at": "2026-05-30",
    }
