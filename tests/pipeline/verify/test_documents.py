"""Whole documents, from `evidence add` to a verdict, with the default profile's large decider."""

import pytest

from claimstream import Checker, ClaimstreamError, Settings, Verdict
from claimstream.evidence import library
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.store.database import open_database
from claimstream.store.evidence.origins import list_items

DOCUMENTS = {
    "fire.md": """---
date: 2026-03-02
---
# Fire at the Kestle tyre depot

Firefighters were called to the depot on Sunday. So far 14 families have been moved from their homes.

A message shared thousands of times claims that the smoke has poisoned Kestle's tap water.

None of that is true. The town's water comes from a sealed borehole, and every test has been clean.

"We have closed both primary schools until Friday," said the mayor, Oda Lind.
""",
    "later.md": """---
date: 2026-04-20
---
# Kestle tyre fire: seven weeks on

The number of families moved from their homes has risen to 52.

Councillor Piet Marr alleges that the depot's owner bribed a safety inspector. An inquiry opens in June.

## Claims paid, by district

| District | Claims made | Claims paid |
|---|---|---|
| Northfield | 210 | 85 |
| Millbank | 340 | 120 |
""",
}
S, R, N = Verdict.SUPPORTED, Verdict.REFUTED, Verdict.NOT_ENOUGH_EVIDENCE
CLAIMS = {
    "Smoke from the tyre fire poisoned the tap water in Kestle.": R,
    "The owner of the Kestle tyre depot bribed a safety inspector.": N,
    "Piet Marr accused the owner of the Kestle depot of bribing an inspector.": S,
    "Kestle's primary schools were closed after the tyre fire.": S,
    "Only 14 families have had to leave their homes because of the Kestle tyre fire.": R,
    "In Millbank, 120 claims were paid after the Kestle fire.": S,
    "In Millbank, 900 claims were paid after the Kestle fire.": R,
    "A fire in Tarnby forced 300 families from their homes.": N,
}


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    settings, folder = (
        Settings(home=tmp_path_factory.mktemp("home"), decider=True),
        tmp_path_factory.mktemp("docs"),
    )
    for name, text in DOCUMENTS.items():
        (folder / name).write_text(text)
    with open_database(settings) as database:
        library.add(database, folder)
        embed_pending(database, Embedder(settings), 100)
    return settings


@pytest.fixture(scope="module")
def claims(settings):
    with Checker(settings) as checker:
        return {result.text: result.claims[0] for result in checker.check(list(CLAIMS), as_claims=True)}


def test_the_rumour_and_the_charge_are_marked_and_the_mayors_own_business_is_not(settings):
    with open_database(settings) as database:
        marked = [stretch for passage in list_items(database) for stretch in passage.reported]

    assert [stretch.split()[1] for stretch in marked] == ["message", "Piet"]


@pytest.mark.parametrize("text", CLAIMS)
def test_a_claim_gets_the_verdict_that_its_documents_give(claims, text):
    assert claims[text].verdict is CLAIMS[text]


def test_a_firm_verdict_quotes_a_passage_of_a_titled_document(claims):
    for claim in claims.values():
        if claim.verdict is not N:
            lead = claim.evidence[0]
            assert "Kestle tyre" in lead.title
            assert lead.quote in lead.text
            assert (lead.quote in lead.reported) is ("accused" in claim.text)


@pytest.mark.parametrize(
    ("chosen", "decides"),
    [
        ({}, True),
        ({"profile": "accurate"}, True),
        ({"profile": "reference"}, False),
        ({"decider": False}, False),
        ({"verdicts_model": "mine"}, False),
        ({"verdicts_model": "mine", "decider": True}, True),
    ],
)
def test_the_decider_is_on_unless_it_is_turned_off_or_the_user_brings_a_classifier(chosen, decides):
    assert bool(Settings(**{"decider": None} | chosen).models.decider_model) is decides


def test_an_offline_machine_is_told_which_model_it_lacks_and_how_to_go_without(monkeypatch):
    def offline(*_, **__):
        raise OSError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)

    with pytest.raises(ClaimstreamError, match=r"maker/large-model is not on this machine.*DECIDER=false"):
        Checker(Settings(decider=True, decider_model="maker/large-model"), evidence=[])
