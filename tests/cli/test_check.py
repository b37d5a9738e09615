import json

from claimstream import Checker, Settings
from claimstream.demo import EVIDENCE


def test_check_gives_one_cited_result_for_each_input_in_order_and_stores_nothing(claimstream, tmp_path):
    claimstream("evidence", "add", EVIDENCE)
    file = tmp_path / "posts.csv"
    file.write_text(
        "ID;Text\r\na;I love Mondays\r\nb;Wrenhaven General Hospital is closing its maternity ward.\r\n"
    )
    done = claimstream(
        "check", "Parking in Wrenhaven's town centre is free on Sundays.", "--input", file, "--json"
    )
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (second["post_id"], second["status"], second["claims"]) == ("a", "no_claim", [])
    decided = [
        (claim["verdict"], claim["evidence"][0]["id"])
        for result in (first, third)
        for claim in result["claims"]
    ]
    assert decided == [("supported", "e9"), ("refuted", "e7")]
    assert json.loads(claimstream("status", "--json").stdout)["accepted"] == 0


def test_a_passage_on_something_else_is_neither_read_nor_cited():
    evidence = [
        "What page does the link refer to? A blog.",
        "The Wrenhaven ferry does not run on Sundays.",
        "Wrenhaven collects garden waste every second week.",
    ]
    with Checker(evidence=evidence) as checker:
        posts = ["TheCourier.example is closing down.", "The Wrenhaven ferry runs on Sundays."]
        unrelated, related = (result.claims[0] for result in checker.check(posts, as_claims=True))
    assert (unrelated.verdict, unrelated.evidence) == ("not_enough_evidence", ())
    assert [citation.text for citation in related.evidence] == [evidence[1]]


def test_one_word_is_no_claim_however_the_detector_scores_it():
    with Checker(Settings(min_claim_score=0), evidence=[]) as checker:
        results = checker.check(["True?", "Biden resigned."])
    assert [result.status for result in results] == ["no_claim", "checked"]


def test_with_no_evidence_check_warns_and_abstains(claimstream):
    done = claimstream("check", "--as-claims", "[bold]The dam\x1b[2J has burst.")
    assert "there is no evidence" in done.stderr
    assert "not enough" in done.stdout
    assert "[bold]The dam\ufffd[2J" in done.stdout


def test_a_wrong_call_exits_2_before_any_model_loads(claimstream, tmp_path):
    (tmp_path / "posts.csv").write_text("id,body_html\n1,x\n")
    assert (
        "found: id, body_html" in claimstream("check", "--input", tmp_path / "posts.csv", exit_code=2).stderr
    )
    assert "Give a post" in claimstream("check", exit_code=2).stderr


def test_results_are_written_as_utf8_whatever_the_locale(claimstream):
    done = claimstream("check", "--json", "Rents rose in Málaga.", env={"PYTHONIOENCODING": "ascii"})
    assert json.loads(done.stdout)["text"] == "Rents rose in Málaga."
