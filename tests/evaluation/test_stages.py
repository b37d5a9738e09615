"""The shipped models, scored on generated rows with invented names that they have not seen."""

import json

from claimstream import Settings
from claimstream.evaluation.ablation import ablate_verdicts
from claimstream.evaluation.detection import evaluate_detection
from claimstream.evaluation.reranking import evaluate_reranking
from claimstream.evaluation.stance import evaluate_stance
from claimstream.evaluation.verdicts import evaluate_verdicts


def test_verdicts_beat_both_controls_and_the_report_has_its_plots(claimstream, labelled, tmp_path):
    page = tmp_path / "report.html"
    done = claimstream("evaluate", "verdicts", labelled["verdicts"], "--pooled", "--json", "--report", page)
    report = json.loads(done.stdout)
    low, high = report["intervals"]["macro_f1"]
    assert low <= report["macro_f1"] <= high
    for control in ("the claim alone", "other claims' evidence"):
        assert report["baselines"][control]["macro_f1"] < low
    assert sum(sum(row.values()) for row in report["confusion"].values()) == report["rows"] == 40
    assert page.read_text().count("<svg") == 4


def test_three_way_never_abstains(labelled):
    report = evaluate_verdicts(labelled["verdicts"], Settings(), three_way=True).as_json()
    assert report["abstained"] == report["baselines"]["the claim alone"]["abstained"] == 0


def test_the_ablation_changes_retriever_reranker_and_pooling(labelled, tmp_path):
    few = tmp_path / "few.jsonl"
    few.write_text("\n".join(labelled["verdicts"].read_text().splitlines()[:4]))
    systems = ablate_verdicts(few, Settings(), three_way=False, corpus=[], classifiers=[]).systems
    assert {"bm25 retriever", "no reranking", "max pooling", "concatenation pooling"} <= set(systems)


def test_detection_beats_keeping_every_post(labelled):
    report = evaluate_detection(labelled["detection"], Settings()).as_json()
    assert report["accuracy"] > 0.9 > report["baselines"]["keep every post"]["accuracy"]


def test_reranking_finds_each_claims_evidence(labelled):
    report = evaluate_reranking(labelled["reranking"], Settings()).as_json()
    assert report["bag_has_gold"] > 0.7
    assert set(report["baselines"]) == {"dense alone", "bm25 alone", "fused alone"}


def test_stance_beats_taking_every_post_for_an_assertion(labelled):
    report = evaluate_stance(labelled["stance"], Settings()).as_json()
    assert report["right_on_assertions"] > 0.9
    assert (
        report["others_let_through"] < 0.1 < report["baselines"]["every post asserts"]["others_let_through"]
    )
