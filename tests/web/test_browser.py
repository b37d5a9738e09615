"""The dashboard in real Chromium."""

import json
import signal

import httpx
from playwright.sync_api import expect

from claimstream.schemas.results import Verdict
from scripts.deployment import Deployment
from tests.narratives.stories import join_all
from tests.web.rumours import BRIDGE, MARKUP, WATER, spread, spread_markup
from tests.web.serving import dashboard_address, serving


def go_by(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_post_is_checked_by_the_real_models_corrected_and_found_in_the_export(page, tmp_path):
    passage = f"The Harlow Bridge reopened to all traffic on 2 May 2024 after six weeks of repairs. {MARKUP}"
    post = (
        "The Harlow Bridge was closed to all traffic for nine months in 2024, and repairs cost $40 million."
    )
    with Deployment(tmp_path, api_token="s3cret", threads=1) as deployment:
        server = deployment.start("serve", "--port", 0)
        address = dashboard_address(deployment, server)
        with httpx.Client(base_url=address, headers={"Authorization": "Bearer s3cret"}, timeout=120) as api:
            api.post("/v1/evidence", json=[{"text": passage, "publisher": MARKUP}]).raise_for_status()
            deployment.wait_until_ready(server)
            assert "claimstream_accepted_posts_total 0.0" in api.get("/metrics").text

        page.goto(f"{address}/check")
        page.get_by_label("Token").fill("s3cret")
        go_by(page, "Enter")
        page.get_by_label("The post").fill(f"{post}\n\n{MARKUP}")
        go_by(page, "Control+Enter")
        expect(page.locator("#result .standing").first).to_contain_text("Machine verdict")
        claim = page.locator("#result h2").first.inner_text()
        go_by(page, "o")
        for place in ("blockquote", ".publisher", "#posts .written"):
            expect(page.locator(place).first).to_contain_text(MARKUP)
        assert page.locator("main img, main b").count() == 0

        page.get_by_role("checkbox").first.check()
        other = page.get_by_role("radio", checked=False).first
        verdict = other.get_attribute("value")
        page.locator(f"[value={verdict}]").check()
        page.get_by_label("Note").fill("The council's minutes say otherwise.")
        page.get_by_label("Your name").fill("Ana")
        go_by(page, "Control+Enter")
        expect(page.locator(".standing")).to_contain_text("Reviewed by Ana")

        page.get_by_role("link", name="Review", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Training data").click()
        row = json.loads(download.value.path().read_text())
        assert (row["claim"], row["label"], row["evidence"]) == (claim, verdict, [passage])

        server.send_signal(signal.SIGINT)
        assert server.wait(120) == 0
        assert "Traceback" not in deployment.log(server)


def test_the_queue_is_worked_without_a_mouse(page, site):
    shut = "The bridge is shut."
    for text, accounts in [(BRIDGE, 5), (WATER, 4), ("Fares rose.", 3), (shut, 2)]:
        spread(site.ledger, text, accounts)
    heading = page.locator(".statement :is(h1, h2)")
    with serving(site.ledger.database) as address:
        page.goto(f"{address}/review")
        for key, shown in [("Alt+j", WATER), ("Alt+k", BRIDGE), ("Control+Enter", WATER)]:
            go_by(page, key)
            expect(heading).to_have_text(shown)
        expect(page.get_by_role("button", name="Confirm: refuted")).to_be_visible()
        page.keyboard.press("Alt+4")
        expect(page.get_by_role("button", name="Correct to: supported")).to_be_visible()
        page.keyboard.type("Checks show so.")
        go_by(page, "Control+Enter")
        expect(heading).to_have_text("Fares rose.")

        go_by(page, "Alt+s")
        expect(page.get_by_role("checkbox").first).to_be_focused()
        for key in ("Alt+j", "Space", "Alt+n"):
            page.keyboard.press(key)
        page.keyboard.type("Fares fell.")
        go_by(page, "Control+Enter")
        expect(page.locator("#posts .written")).to_have_text("Fares rose. Copy 1.")

        page.goto(f"{address}/review?claim={spread(site.ledger, shut)}")
        go_by(page, "Alt+m")
        expect(page.get_by_role("radio").first).to_be_focused()
        page.keyboard.press("Space")
        go_by(page, "Control+Enter")
        expect(heading).to_have_text(BRIDGE)

    acts = reversed(site.get("/v1/reviews").json()["items"])
    assert [(act["action"], act["verdict"], act["note"]) for act in acts] == [
        ("confirm", "refuted", None),
        ("correct", "supported", "Checks show so."),
        ("split", None, None),
        ("merge", None, None),
    ]


def test_stray_typing_goes_into_the_note_and_rules_on_nothing(page, site):
    typed = "Checked 4 sources, just so: most back it"
    bridge, _ = spread(site.ledger, BRIDGE, 2), spread(site.ledger, "The bridge is shut.")
    with serving(site.ledger.database) as address:
        for path in ("/review", f"/claims/{bridge}", f"/claims/{bridge}/split", f"/claims/{bridge}/merge"):
            page.goto(address + path)
            for key in ("Space", "Enter"):
                page.keyboard.press(key)
            page.keyboard.type(f"{typed}\n")
            expect(page.get_by_label("Note")).to_have_value(f"{typed}\n")
    assert site.get("/v1/reviews").json()["items"] == []


def test_of_two_reviewers_at_once_the_second_sees_the_firsts_ruling_and_keeps_the_note(page, site):
    claim_id = spread(site.ledger, BRIDGE)
    ana, bo = page, page.context.new_page()
    with serving(site.ledger.database) as address:
        for reviewer in (ana, bo):
            reviewer.goto(f"{address}/review")
        ana.keyboard.press("Alt+4")
        ana.keyboard.type("It shut again.")
        go_by(ana, "Control+Enter")
        bo.keyboard.type("Looks right.")
        go_by(bo, "Control+Enter")
        expect(bo.get_by_role("alert")).to_contain_text("It shut again.")
        expect(bo.get_by_label("Note")).to_have_value("Looks right.")
        expect(bo.get_by_role("button", name="Choose a verdict")).to_be_visible()
    assert site.get(f"/v1/claims/{claim_id}").json()["verdict"] == "supported"


def test_back_leaves_the_filters_in_step_with_the_list(page, site):
    spread(site.ledger, BRIDGE)
    with serving(site.ledger.database) as address:
        page.goto(f"{address}/claims")
        with page.expect_navigation():
            page.get_by_label("Supported").check()
        page.go_back()
        expect(page.locator("[data-row]")).to_have_text(BRIDGE)
        expect(page.get_by_label("Supported")).not_to_be_checked()


def test_the_overview_moves_by_itself_and_no_page_is_wider_than_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    with serving(site.ledger.database) as address:
        page.goto(address)
        expect(page.get_by_text("No posts yet")).to_be_visible()
        spread_markup(site.ledger)
        long = spread(site.ledger, "Water" + "W" * 300, 3, Verdict.NOT_ENOUGH_EVIDENCE)
        join_all(site.ledger.database)
        expect(page.locator("#spreading [data-row]").last).to_have_text(MARKUP)
        assert page.locator("main img, main b").count() == 0
        for path in ("/", "/narratives", "/claims", f"/claims/{long}", "/review?q=w", "/evidence", "/docs"):
            page.goto(address + path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        page.goto(address)
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
