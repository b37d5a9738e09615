"""The real models and the ledger, with a stand-in for the LLM."""

import subprocess
import sys

from claimstream.checker import Checker
from claimstream.cli.embedded import embedded_runner
from claimstream.evaluation.normalization import evaluate_normalization
from claimstream.monitoring.metrics import REGISTRY
from claimstream.schemas.events import Lane
from claimstream.schemas.faults import Fault
from claimstream.schemas.results import Status
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from scripts.servers import wait_for
from tests.fixtures.labelled import write_rows
from tests.fixtures.llm import Reply
from tests.store.scenes import arrival

POST = "The government shut 12 hospitals in Dunmore in 2023."
CLAIM = "The government closed 12 hospitals in Dunmore in 2023."
MISREAD = "The government raised the fuel tax by 15% in 2022."
SPANISH = "El gobierno cerró 12 hospitales en Dunmore en 2023."
GARBLED = "El gobierno subió el impuesto un 15% en 2022."


def answer(call):
    """Right about hospitals, and wrong about taxes."""
    return MISREAD.replace("15", "50") if "15%" in (call.tagged("post") or "") else CLAIM


def test_a_foreign_post_is_checked_in_english_and_a_fallback_shows_in_the_result(llm):
    llm.answer = answer
    with Checker(llm.settings(normalizer="zero_shot", llm_translate=True), evidence=[]) as checker:
        results = checker.check([POST, MISREAD, SPANISH, GARBLED])
    assert [(one.language, one.status, one.fallback, [c.text for c in one.claims]) for one in results] == [
        ("en", Status.CHECKED, None, [CLAIM]),
        ("en", Status.CHECKED, Fault.ADDS_NUMBER, [MISREAD]),
        ("es", Status.CHECKED, None, [CLAIM]),
        ("es", Status.UNSUPPORTED_LANGUAGE, Fault.ADDS_NUMBER, []),
    ]


def test_an_outage_holds_posts_back_and_loses_none(llm):
    def fallbacks():
        return REGISTRY.get_sample_value("claimstream_fallbacks_total", {"reason": "adds_number"})

    def finish(count):
        wait_for(lambda: ledger.status().states[Status.CHECKED] == count, "the posts to be checked", 300)

    llm.answer, settings, before = answer, llm.settings(normalizer="few_shot"), fallbacks()
    with open_database(settings) as database, embedded_runner(settings):
        ledger = Ledger(database)
        ledger.accept([arrival("1", POST)], Lane.LIVE)
        finish(1)

        llm.answer, asked = lambda _: Reply(status=503), len(llm.calls)
        ledger.accept([arrival("2", MISREAD)], Lane.LIVE)
        wait_for(lambda: len(llm.calls) > asked + 3, "the batch to be run again")
        assert ledger.pending()[Lane.LIVE] == 1

        llm.answer = answer
        finish(2)
        stored = [(one.claims[0].text, one.fallback) for one in Results(database).stream()]
    assert stored == [(CLAIM, None), (MISREAD, Fault.ADDS_NUMBER)]
    assert fallbacks() == before + 1


def test_a_prompted_method_is_evaluated_beside_the_paper_s_baselines(llm, tmp_path):
    llm.answer = answer
    chatty = f"{POST} Wow, please share this with all your friends before they delete it!"
    rows = [{"post": chatty, "claim": CLAIM}, {"post": MISREAD, "claim": MISREAD}]
    file = write_rows(tmp_path / "posts.jsonl", rows)
    report = evaluate_normalization(file, llm.settings(normalizer="subclaims")).as_json()
    assert (report["normalizer"], report["fallbacks"]) == ("subclaims", {"adds_number": 1})
    assert report["invented"] == 0
    assert report["meteor"] > report["baselines"]["the whole post"]["meteor"]
    assert "the first 100 characters" in report["baselines"]


def test_nothing_of_it_is_imported_when_it_is_off():
    program = """
import sys
import claimstream.checker
from claimstream.pipeline.find.normalizers import load_normalizer
from claimstream.pipeline.clean import Cleaner
from claimstream.settings import Settings
load_normalizer(Settings(normalizer="extractive")), Cleaner(Settings())
assert not {"claimstream.llm", "anyascii"} & {*sys.modules}
"""
    subprocess.run([sys.executable, "-c", program], check=True)
