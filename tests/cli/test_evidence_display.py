import json

from claimstream.cli.display import grounds_cell
from claimstream.cli.evidence_forecast import print_forecast
from claimstream.cli.evidence_listing import print_items, print_origins
from claimstream.evidence.wiki import Forecast
from claimstream.schemas.evidence import EvidenceCounts, Origin, Passage
from claimstream.schemas.results import Citation, Claim
from claimstream.settings import Settings
from tests.evidence.samples import BRIDGE, FERRY, RUMOUR


def test_an_item_is_listed_with_its_title_and_what_it_only_reports(capsys):
    passage = Passage(id="1", text=RUMOUR, title="Town news", section="Myths", reported=(RUMOUR,))
    print_items([passage], as_json=False)
    assert capsys.readouterr().out == f"1\t\t\t{RUMOUR}\tTown news > Myths\tOnly reported: “{RUMOUR}”\n"


def test_the_files_to_add_again_are_named(capsys):
    origins = [Origin(name=name, passages=1, fact_checks=0, added_at=None) for name in ("[old].md", "new.md")]
    print_origins(origins, {"[old].md"}, EvidenceCounts(2, 0, 0), as_json=False)
    assert capsys.readouterr().out.endswith("sections and tables:\n  [old].md\n")
    print_origins(origins, {"[old].md"}, EvidenceCounts(2, 0, 0), as_json=True)
    assert [json.loads(line)["outdated"] for line in capsys.readouterr().out.splitlines()] == [True, False]


def test_a_citation_shows_its_title_and_the_words_that_decide():
    cited = Citation(id="1", text=f"{FERRY} {BRIDGE}", title="Town news", quote=BRIDGE, relevance=1, weight=1)
    claim = Claim.model_construct(verdict="supported", evidence=(cited,))
    assert grounds_cell(claim).plain == f"Town news: {BRIDGE} (1)"


def test_a_forecast_gives_the_size_and_the_time(capsys):
    print_forecast(Forecast("wiki.xml", 812_345, 1200, []), Settings(redis_url="redis://broker.invalid"))
    assert "roughly 812,300 passages. Reading them will take about 20 min" in capsys.readouterr().err


def test_evidence_that_cannot_be_searched_yet_waits_to_be_indexed(capsys):
    origin = Origin(name="new.md", passages=2, fact_checks=0, added_at=None)
    print_origins([origin], set(), EvidenceCounts(2, 0, 2), as_json=False)
    assert "2 of them wait to be indexed." in capsys.readouterr().out
