import bz2
from datetime import date
from xml.sax.saxutils import escape

import pytest

from claimstream.errors import InputError
from claimstream.evidence import library
from claimstream.evidence.intake import Listener
from claimstream.formats.wikitext import read_wikitext
from tests.evidence.samples import BRIDGE, FERRY, RUMOUR

ARTICLE = """{{Short description|A town}}
{{Infobox settlement
| image_skyline = Oak.jpg
| population_total = 4,200<ref>Census</ref>
| twins = [[Elm Bay]]<br />[[Ash Hill]]
| mayor =
}}
[[File:Oak.jpg|thumb|The [[bridge]] at night]]
'''Oak End''' ({{IPA|oʊk}}) is a [[market town|town]] on the
[[Alder]].<ref name=a>{{cite web|title=Oak}}</ref><!-- check this -->

== Crime ==
{| class="wikitable"
|+ Thefts
! Ward !! colspan=2 | Year
|-
| rowspan="2" | North || 2024 || style="color:red" | 2025
|-
| colspan=2 | none
|}
=== Causes ===
Police blame:
* poor lighting
* open gates
Both were mended in 2020.

== References ==
* A book.
[[Category:Towns]]"""


def page(title, *texts, namespace=0):
    revisions = "".join(
        f"<revision><timestamp>2026-05-0{day}T10:00:00Z</timestamp><text>{escape(text)}</text></revision>"
        for day, text in enumerate(texts, 1)
    )
    return f"<page><title>{title}</title><ns>{namespace}</ns>{revisions}</page>\n"


def export(*pages):
    site = (
        "<siteinfo><sitename>Townpedia</sitename><base>https://wiki.example/wiki/Main_Page</base></siteinfo>"
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{site}{"".join(pages)}</mediawiki>'


def test_an_export_gives_each_articles_last_revision_with_its_title_sections_and_url(shelf):
    pages = (
        page("Oak End", RUMOUR, ARTICLE),
        page("Oak", "#REDIRECT [[Oak End]]"),
        page("Talk:Oak", RUMOUR, namespace=1),
    )
    shelf.add("wiki.xml.bz2", bz2.compress(export(*pages).encode()))
    assert {(item.title, item.url, item.publisher, item.published_at) for item in shelf.items} == {
        ("Oak End", "https://wiki.example/wiki/Oak_End", "Townpedia", date(2026, 5, 2))
    }
    assert [(item.section, item.text) for item in shelf.items] == [
        (None, "population total: 4,200\ntwins: Elm Bay, Ash Hill"),
        (None, "Oak End is a town on the Alder."),
        ("Crime > Thefts", "Ward: North; Year: 2024; Year: 2025."),
        ("Crime > Thefts", "Ward: North; Year: none."),
        ("Crime", "Causes\nPolice blame:\npoor lighting\nopen gates"),
        ("Crime > Causes", "Both were mended in 2020."),
    ]


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("{{convert|12|km2|sqmi}}", "12 km²"),
        ("{{cvt|3|to|5|m|ft}}", "3 to 5 m"),
        ("{{convert|6|ft|2|in|m}}", "6 ft 2 in"),
        ("{{birth date and age|df=yes|1950|3|09}}", "9 March 1950"),
        ("{{As of|2020}}, {{formatnum:4200}}", "As of 2020, 4200"),
        ("{{frac|2|1|2}} {{lang|fr|ponts}}{{citation needed|date=May}}", "2 1/2 ponts"),
        ("{{won}}, {{nom}}", "Won, Nominated"),
        ("1 &lt; 2 <nowiki><b></nowiki> [https://a.example here]", "1 < 2 <b> here"),
    ],
)
def test_a_template_that_holds_a_fact_gives_its_words(markup, words):
    assert [block.text for block in read_wikitext(markup)] == [words]


def test_a_large_dump_is_foretold_before_most_of_it_is_read(shelf, monkeypatch):
    monkeypatch.setattr("claimstream.evidence.wiki.SAMPLE_CHARACTERS", 200_000)
    padding = f"<!--{'x' * 2000}-->"
    path = shelf.write("wiki.xml", export(*(page(f"Town {n}", BRIDGE + padding) for n in range(1000))))
    heard = []
    library.add(shelf.database, path, Listener(progress=heard.append, forecast=heard.append))
    forecast, *progress = heard
    assert 700 < forecast.passages <= 1000
    assert {passage.text for passage in forecast.sample} == {BRIDGE}
    assert progress == ["Reading wiki.xml: 500 so far", "Reading wiki.xml: 1,000 so far"]


@pytest.mark.parametrize(
    ("spoilt", "message"),
    [
        (export(page("Roads", BRIDGE))[:-5], "cut short"),
        (export(page("Roads", "x" * 10**5)), "CLAIMSTREAM_MAX_DOCUMENT_BYTES"),
        ('<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + export(), "not a usable MediaWiki export"),
    ],
    ids=["cut", "large", "entity"],
)
def test_a_spoilt_export_says_why_and_removes_nothing(shelf_with, spoilt, message):
    shelf = shelf_with(max_document_bytes=20_000)
    shelf.add("wiki.xml", export(page("Boats", FERRY)))
    with pytest.raises(InputError, match=message):
        shelf.add("wiki.xml", spoilt)
    assert shelf.texts == [f"Boats\n{FERRY}"]
