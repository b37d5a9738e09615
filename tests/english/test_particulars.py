from datetime import date

import pytest

from claimstream.english.particulars import may_be_same, unsaid_in
from claimstream.english.rumours import gist, may_repeat

DAY = date(2026, 6, 1)


@pytest.mark.parametrize(
    ("claim", "other"),
    [
        ("The Orvale dam cost $15 million.", "The Orvale dam cost $50 million."),
        ("The Orvale dam cost $15 million.", "The Orvale dam cost €15 million."),
        ("The Orvale dam cost $15 million.", "The Orvale dam cost over $15 million."),
        ("The Orvale dam cost $15 million.", "The Orvale dam was expensive."),
        ("The dam opened in May 2021.", "The dam opened in May 2022."),
        ("The dam opens on Monday.", "The dam opens on Friday."),
        ("Floods closed the port in Austria.", "Floods closed the port in Australia."),
        ("Orvale closed its last library.", "Tarnby closed its last library."),
        ("Schools are closed in Virginia.", "Schools are closed in West Virginia."),
        ("The minister resigned.", "The minister has not resigned."),
        ("The minister didn't resign.", "The minister didn't say that she would not resign."),
        ("The dam collapse is real.", "The dam collapse is a hoax."),
        ("The farm has an outbreak of H5N1.", "The farm has an outbreak of H7N9."),
        ("Rents have doubled in Orvale.", "Rents have tripled in Orvale."),
        ("It is the second outage at the plant.", "It is the third outage at the plant."),
        ("Last night Orvale beat Tarnby.", "Last night Tarnby beat Orvale."),
        ("The fare rose from 3 to 5 euros.", "The fare rose from 5 to 3 euros."),
        ("Joblessness rose to 9%.", "Joblessness rose by 9%."),
        ("the orvale dam has burst", "the tarnby dam has burst"),
        ("Orvale Dam Has Burst Again, Says Council", "Orvale Dam Has Burst Again, Says Brandt"),
        ("The dam in orvale has burst.", "The dam in tarnby has burst."),
        ("Orvale was sued by Tarnby.", "Tarnby was sued by Orvale."),
        ("The crash left 2 dead and 9 injured.", "The crash left 2 injured and 9 dead."),
        ("The dam burst today (1 June 2026).", "The dam burst today (2 June 2026)."),
    ],
)
def test_a_different_particular_keeps_claims_apart(claim, other):
    assert not may_be_same(claim, other)
    assert not may_be_same(other, claim)


@pytest.mark.parametrize(
    ("claim", "other"),
    [
        ("The Orvale dam cost $15 million.", "Orvale's dam cost fifteen million dollars."),
        ("Rents in Orvale rose by 12% in 2024.", "In 2024, Orvale rents went up 12 percent."),
        ("Officials closed the port of Tarnby.", "Authorities have shut Tarnby's port."),
        ("The U.S. has banned the dye.", "The United States banned the dye."),
        ("Mayor Ida Brandt sued Orvale.", "Orvale was sued by Ida Brandt."),
        ("Twelve people died in the Orvale fire.", "The fire in Orvale killed 12 people."),
        ("Brandt resigned on 3 May 2026.", "On May 3, 2026, Brandt stepped down."),
        ("The dam burst today (1 June 2026).", "The dam burst yesterday (1 June 2026)."),
        ("BREAKING: the Orvale dam has burst", "the orvale dam has burst"),
    ],
)
def test_the_rules_leave_rewordings_to_the_model(claim, other):
    assert may_be_same(claim, other)
    assert may_be_same(other, claim)


def test_a_day_that_a_claim_does_not_spell_out_still_tells_it_apart():
    assert unsaid_in("The dam burst 2 days ago.", DAY) != unsaid_in(
        "The dam burst 2 days ago.", date(2026, 6, 2)
    )
    assert unsaid_in("The dam burst today (1 June 2026).", DAY) is None


RUMOUR = "Mayor Ida Brandt sold 40 of Orvale's parks in 2024."


@pytest.mark.parametrize(
    ("post", "repeats"),
    [
        ("So Ida Brandt has sold 40 Orvale parks.", True),
        ("So Brandt sold off the parks.", True),
        ("So Ida Brandt has sold 4 Orvale parks.", False),
        ("So Ida Brandt sold 3 acres of Orvale's parks.", False),
        ("So Ida Brandt sold 40 Orvale parks in 2019.", False),
        ("So Ida Brandt has sold 40 parks in Tarnby.", False),
        ("So Ida Brandt never sold 40 Orvale parks.", False),
        ("That Ida Brandt sold 40 Orvale parks is a hoax.", False),
    ],
)
def test_a_post_may_omit_a_rumours_details_but_not_replace_them(post, repeats):
    assert may_repeat(post, post, RUMOUR, "Did Brandt sell the parks?") is repeats


def test_a_rumours_gist_leaves_out_the_details_that_the_post_does():
    rumour = "A photograph shows Ida Brandt feeding a shark in Tarnby in May 2019"

    assert gist(rumour, "So Brandt fed a shark") == "Brandt feeding a shark"
    assert gist(rumour, "So Brandt fed a shark in Tarnby") == "Brandt feeding a shark in Tarnby"
