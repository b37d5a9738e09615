"""The review forms, as two people use them at once."""

import csv
import io

import pytest
from selectolax.lexbor import LexborHTMLParser

from claimstream.schemas.results import Basis, Citation, FactCheckMatch, Stance
from tests.web.rumours import BRIDGE, WATER, spread
from tests.web.test_pages import look, texts
from tests.web.test_reviews import review

SHUT = "The bridge is shut."


def send(site, page, selector, **typed):
    """Submit a form as a browser would, with some fields changed."""
    form, fields = page.css_first(selector), {}
    for field in form.css("input[type=hidden], input[checked], button[name]"):
        fields.setdefault(field.attributes["name"], []).append(field.attributes.get("value") or "")
    answer = site.post(form.attributes["action"], data=fields | typed)
    return answer.status_code, LexborHTMLParser(answer.text)


def acts(site):
    return [act["action"] for act in reversed(site.get("/v1/reviews").json()["items"])]


@pytest.mark.parametrize("change", ["correct", "merge"])
def test_a_review_of_a_claim_that_has_changed_is_refused_with_the_change_and_the_note(either_site, change):
    site = either_site
    shut, bridge = spread(site.ledger, SHUT), spread(site.ledger, BRIDGE)
    mine = look(site, "/review", claim=shut)
    if change == "correct":
        review(site, shut, "supported", note="I saw it.", reviewer="Ana")
    else:
        site.post(f"/v1/claims/{shut}/merge", json={"into": bridge, "note": "I saw it.", "reviewer": "Ana"})

    status, page = send(site, mine, "#review", note="My note.")

    assert (status, acts(site), texts(page, "#note")) == (409, [change], ["My note."])
    assert all(
        part in texts(page, "[role=alert]")[0] for part in ("nothing was recorded", "Ana", "I saw it.")
    )
    assert page.css("[name=verdict][checked]") == []
    assert send(site, page, "#review", note="My note.", verdict="conflicting")[0] == 200


def test_the_api_refuses_every_act_with_an_old_revision(site):
    bridge, shut = spread(site.ledger, BRIDGE, 2), spread(site.ledger, SHUT)
    old = site.get(f"/v1/claims/{bridge}").json()["revision"]
    act = review(site, bridge, "refuted", revision=old).json()
    assert act["revision"] == site.get(f"/v1/claims/{bridge}").json()["revision"]
    for path, body in {
        f"{bridge}/reviews": {"verdict": "refuted", "revision": old},
        f"{bridge}/split": {"post_ids": [f"{BRIDGE} 1"], "revision": old},
        f"{bridge}/merge": {"into": shut, "revision": old},
        f"{shut}/merge": {"into": bridge, "into_revision": old},
        f"{bridge}/undo": {"review_id": act["id"], "revision": old},
    }.items():
        assert site.post(f"/v1/claims/{path}", json=body).status_code == 409, path
    assert site.post(f"/v1/claims/{bridge}/undo", json={"review_id": act["id"]}).status_code == 201
    assert (acts(site), site.get(f"/v1/claims/{bridge}").json()["basis"]) == (["confirm", "undo"], "evidence")


def test_a_split_and_a_merge_of_a_claim_that_has_changed_are_refused_too(site):
    bridge, _ = spread(site.ledger, BRIDGE, 2), spread(site.ledger, SHUT)
    splitting, merging = (look(site, f"/claims/{bridge}/{act}") for act in ("split", "merge"))
    review(site, bridge, "refuted")
    into = merging.css_first("[name=into]").attributes["value"]
    for form, selector, choice in [
        (splitting, "main form", {"post": 1}),
        (merging, "#merge", {"into": into}),
    ]:
        status, page = send(site, form, selector, note="My note.", **choice)
        assert (status, texts(page, "#note")) == (409, ["My note."])
    assert acts(site) == ["confirm"]


def test_a_correction_with_no_note_comes_back_as_it_was_typed(site):
    form = look(site, f"/claims/{spread(site.ledger, BRIDGE)}")
    status, page = send(site, form, "#review", verdict="supported", quotation="It shut.")
    assert (status, texts(page, "[name=quotation]")) == (422, ["It shut."])
    assert page.css_first("[name=verdict][checked]").attributes["value"] == "supported"


def test_merging_a_reviewed_claim_shows_both_verdicts_asks_which_stands_and_can_be_undone(site):
    shut, bridge = spread(site.ledger, SHUT), spread(site.ledger, BRIDGE)
    review(site, shut, "supported", note="It is.", reviewer="Ana")
    review(site, bridge, "refuted", reviewer="Bo")
    form = look(site, f"/claims/{shut}/merge")
    _, choice = send(site, form, "#merge", into=form.css_first("[name=into]").attributes["value"])
    assert [text.partition(" ,")[0] for text in texts(choice, ".options .standing")] == [
        "Supported Reviewed by Ana",
        "Refuted Reviewed by Bo",
    ]
    _, merged = send(site, choice, "main form", keep="this")
    assert texts(merged, "h1, .reason") == [BRIDGE, "It is."]
    _, undone = send(site, merged, ".undo")
    assert (texts(undone, "h1"), acts(site)[2:]) == ([SHUT], ["merge", "undo"])
    assert texts(undone, ".history .undone") == ["Merged with another claim"]


def test_the_form_lists_what_will_be_cited_and_only_ticked_passages_are(site):
    evidence = tuple(
        Citation(id=stance, text=f"It {stance}.", stance=stance, relevance=1, weight=1) for stance in Stance
    )
    claim_id = spread(site.ledger, BRIDGE, cites={"evidence": evidence})
    page = look(site, f"/claims/{claim_id}")
    assert len(page.css("#review [name=cite]")) == 3
    send(site, page, "#review")
    assert [one["id"] for one in site.get(f"/v1/claims/{claim_id}").json()["evidence"]] == [
        "supports",
        "refutes",
    ]


def test_the_queue_keeps_its_filters_from_one_review_to_the_next(site):
    for text, source in [(BRIDGE, "a"), (SHUT, "a"), (WATER, "a"), ("The bridge fell.", "b")]:
        spread(site.ledger, text, source=source)
    page = look(site, "/review", q="bridge", source="a")
    assert sorted(texts(page, ".queue [dir]")) == [BRIDGE, SHUT]
    [left] = texts(page, ".queue a:not([aria-current]) [dir]")
    _, page = send(site, page, "#review", note="Seen.")
    assert texts(page, ".queue [dir]") == [left]
    send(site, page, ".notice .undo")
    assert acts(site) == ["confirm", "undo"]


@pytest.mark.parametrize("path", ["/v1/claims/export?format=csv", "/v1/export?format=csv&per=claim"])
def test_a_claims_row_has_the_fact_check_that_was_confirmed_and_the_note(site, path):
    match = FactCheckMatch(
        id="f", claim=BRIDGE, rating="False", publisher="Checkers", url="https://c.test/1", score=1
    )
    claim_id = spread(
        site.ledger, BRIDGE, cites={"basis": Basis.FACT_CHECK, "evidence": (), "fact_checks": (match,)}
    )
    review(site, claim_id, "refuted", note="They are right.")
    [row] = csv.DictReader(io.StringIO(site.get(path).text))
    cells = [row[name] for name in ("fact_check_publisher", "fact_check_url", "review_note")]
    assert cells == ["Checkers", "https://c.test/1", "They are right."]
