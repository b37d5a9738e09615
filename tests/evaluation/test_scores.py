import json
import random

import pytest
from sklearn.metrics import f1_score

from claimstream import ClaimstreamError, Settings, Verdict
from claimstream.evaluation.datasets import read_labelled_claims
from claimstream.evaluation.posts import read_labelled_posts
from claimstream.evaluation.report import estimate_means
from claimstream.evaluation.verdict_scores import Answers

S, R, C, N = Verdict


def test_f1_is_scikit_learns():
    chance = random.Random(0)
    truth, given = (chance.choices(list(Verdict), k=200) for _ in range(2))
    scores = Answers.of(truth, [(verdict, 0.5) for verdict in given]).estimates()
    for average in ("macro", "weighted"):
        assert scores[f"{average}_f1"].value == pytest.approx(
            f1_score(truth, given, average=average), abs=1e-4
        )


def test_coverage_precision_and_calibration_are_as_defined():
    scores = Answers.of([S, S, R, R, C], [(S, 0.9), (R, 0.9), (R, 0.9), (R, 0.9), (N, 0.2)]).estimates()
    expected = {
        "coverage": 0.8,
        "precision": 0.75,
        "true_claims_refuted": 0.5,
        "refuted_precision_at_5_percent_false": 0.05 / (0.05 + 0.95 * 0.5),
        "calibration_error": (4 * 0.15 + 0.2) / 5,
    }
    assert {name: scores[name].value for name in expected} == pytest.approx(expected, abs=1e-4)


def test_an_interval_narrows_with_more_rows():
    few, many = (estimate_means({"mean": [0, 1] * size})["mean"] for size in (10, 1000))
    assert few.low < many.low < 0.5 < many.high < few.high


def test_the_official_formats_are_read_and_quantemps_article_is_not_evidence(tmp_path):
    (tmp_path / "q.json").write_text(
        json.dumps([{"claim": "Taxes rose.", "label": "False", "doc": "We rate it false."}])
    )
    [claim] = read_labelled_claims(tmp_path / "q.json", Settings())
    assert (claim.verdict, claim.evidence, claim.article) == (R, (), "We rate it false.")
    (tmp_path / "t.tsv").write_text(
        "topic\ttweet_id\ttweet_text\tclass_label\nx\t1\tTaxes rose.\t1\nx\t2\tHello\t0\n"
    )
    assert [post.has_claim for post in read_labelled_posts(tmp_path / "t.tsv", Settings())] == [True, False]


def test_an_unknown_label_is_named_with_its_record(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"claim": "Taxes rose.", "label": "maybe"}\n')
    with pytest.raises(ClaimstreamError, match=r"a.jsonl, record 1: the label 'maybe'"):
        read_labelled_claims(tmp_path / "a.jsonl", Settings())
