import json

import pytest

from claimstream import ClaimstreamError, Post, Settings, Verdict
from claimstream.evaluation.desk import DeskPost, Outcome, evaluate_desk, score_desk
from claimstream.evaluation.narratives import score_narratives
from tests.fixtures.labelled import write_rows
from tests.store.scenes import claim

S, R, C, N = Verdict


def outcome(expected, given, stance="asserts", tolerated=(), kind="plain"):
    labelled = DeskPost(Post(id="1", text=""), "", expected, tolerated, stance, kind)
    return Outcome(labelled, given and claim("A claim.", given), as_claim=False)


def test_recall_precision_and_endorsement_are_as_defined():
    outcomes = [
        outcome(S, S),
        outcome(R, S, "denies"),
        outcome(C, R, tolerated=(R,)),
        outcome(R, S, kind="quoted"),
        outcome(S, None),
        outcome(N, N),
        outcome(None, R, "none"),
    ]

    report = score_desk(outcomes).as_json()

    assert [report[name] for name in ("recall", "precision", "endorsed")] == [3 / 5, 3 / 5, 1 / 2]
    assert report["kinds"]["quoted"]["endorsed"] == 1


def test_a_desk_runs_from_its_files_and_leaves_the_users_database_alone(claimstream, tmp_path, home):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "ferry.md").write_text("# The Orvale ferry\n\nIt carried 90,000 passengers in 2023.")
    said = "The Orvale ferry carried 90,000 passengers in 2023."
    rows = [
        {"id": "1", "text": f"wow, {said}", "claim": said, "expected": "supported", "kind": "casual"},
        {"id": "2", "text": "good morning all", "claim": None, "expected": "no_claim", "kind": "no_claim"},
        {"id": "3", "text": "El ferry no navega.", "claim": said, "expected": "refuted", "language": "es"},
    ]
    write_rows(tmp_path / "posts.jsonl", rows)

    report = json.loads(claimstream("evaluate", "desk", tmp_path, "--json").stdout)

    assert (report["rows"], report["recall"], report["precision"]) == (2, 1, 1)
    assert evaluate_desk([tmp_path], Settings(), as_claims=True).rows == 1
    assert not home.exists()


def test_a_folder_that_is_no_desk_is_named(tmp_path):
    with pytest.raises(ClaimstreamError, match="needs a folder `docs`"):
        evaluate_desk([tmp_path], Settings())


def test_narratives_are_scored_by_pairs_and_by_the_other_posts_that_they_take():
    scores = score_narratives(["a", "a", "a", "b", None, None], [1, 1, None, 1, 1, 2])

    assert scores == {"joined": 0.3333, "right": 0.3333, "swallowed": 0.5}
