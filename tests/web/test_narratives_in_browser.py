"""A narrative's page and its edits, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.narratives.stories import BROWN, CLOSED, CRACKED, LEAD, OPEN, SHUT, tell, tell_of_the_bridge
from tests.web.serving import serving


@pytest.fixture
def opened(page, site):
    tell_of_the_bridge(site.ledger)
    tell(site.ledger, LEAD, "ann")
    with serving(site.ledger.database) as address:
        page.goto(address)
        page.locator("#spreading").get_by_role("link", name=CLOSED).click()
        yield page


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_the_page_shows_the_timeline_the_claims_the_accounts_and_the_first_post(opened):
    expect(opened.locator("h1")).to_have_text(CLOSED)
    expect(opened.locator("#spread dd")).to_have_text(["4", "8", "2", "1"])
    expect(opened.locator("#spread figcaption > span")).to_have_text(["Posts 5", "Denials 2", "Questions 1"])
    for section, texts in {"claims": [CLOSED, SHUT], "denials": [OPEN], "questions": [CRACKED]}.items():
        expect(opened.locator(f"#{section} a")).to_have_text(texts)
    expect(opened.locator("#posters li").first).to_have_text("ann2 posts")
    expect(opened.locator("#first .written")).to_have_text(SHUT)

    opened.set_viewport_size({"width": 390, "height": 800})
    assert opened.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_reviewer_renames_moves_and_merges(opened, site):
    opened.get_by_label("Title").fill("The bridge scare")
    press(opened, "Rename")
    expect(opened.locator("h1")).to_have_text("The bridge scare")

    press(opened, "Move ticked claims")
    expect(opened.get_by_role("alert")).to_contain_text("Tick the claims")
    opened.get_by_label(SHUT).check()
    press(opened, "Move ticked claims")
    opened.get_by_label("A new narrative").check()
    press(opened, "Move them")
    expect(opened.locator("h1")).to_have_text(SHUT)

    opened.get_by_role("link", name="Merge").click()
    opened.get_by_label("Search narratives").fill("lead")
    press(opened, "Search")
    opened.get_by_label(LEAD).check()
    press(opened, "Merge them")
    expect(opened.get_by_role("status").last).to_contain_text("Merged into this narrative")
    tell(site.ledger, BROWN, "zed")
    opened.get_by_role("link", name="Narratives").click()
    expect(opened.locator("#ranking tbody tr")).to_have_count(2)
    expect(opened.locator("#ranking tr", has_text=SHUT)).to_contain_text("3 claims")


def test_a_ruling_is_shown_beside_the_other_claims_and_applied_to_those_that_are_ticked(opened):
    narrative = opened.url
    opened.locator("#claims").get_by_role("link", name=CLOSED).click()
    press(opened, "Confirm")
    expect(opened.locator(".standing")).to_contain_text("Reviewed by")
    opened.goto(narrative)
    opened.get_by_role("link", name=SHUT).click()
    expect(opened.locator(".standing")).to_contain_text("Not enough evidence")
    opened.locator("#narrative").get_by_role("link", name="Apply to others").click()

    expect(opened.locator("form section").first).to_contain_text(OPEN)
    expect(opened.locator("#opposed header")).to_contain_text(
        "inverted: each that you tick becomes Supported"
    )
    expect(opened.get_by_role("checkbox", checked=True)).to_have_count(0)
    for text in (OPEN, SHUT):
        opened.get_by_label(text).check()
    press(opened, "Apply to ticked claims")
    expect(opened.locator("#claims .badge")).to_have_text(["Refuted", "Refuted"])
    expect(opened.locator("#denials .badge")).to_have_text("Supported")
    expect(opened.locator("#questions .basis")).to_have_text("Machine verdict")
