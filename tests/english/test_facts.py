import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.english.dates import Date
from claimstream.english.facts import compare_dates, compare_quantities, find_facts


@pytest.mark.parametrize(
    ("claim", "passage", "agreement"),
    [
        ("50 people died", "15 people died", "different"),
        ("fifty people died", "50 people died", "same"),
        ("1.2 million voters", "1,200,000 voters", "same"),
        ("1.2 million voters", "1,234,567 voters", "same"),
        ("1.2 million voters", "1.2 billion voters", "different"),
        ("two hundred and fifty homes", "250 homes", "same"),
        ("Rs 2 crore", "20 million rupees", "same"),
        ("$5m", "5 million dollars", "same"),
        ("$5 million", "€5 million", "missing"),
        ("5 km long", "5,000 metres long", "same"),
        ("5 km long", "5 miles long", "different"),
        ("one in five adults", "20% of adults", "same"),
        ("half of voters", "12 per cent of voters", "different"),
        ("more than 400 homes", "450 homes", "same"),
        ("more than 400 homes", "380 homes", "different"),
        ("at least 400 homes", "400 homes", "same"),
        ("more than 400 homes", "over 500 homes", "same"),
        ("more than 400 homes", "over 300 homes", "missing"),
        ("fewer than 10 cases", "31 cases", "different"),
        ("about 100 staff", "96 staff", "same"),
        ("it was -5°C", "it was 5°C", "different"),
        ("12 schools", "300 teachers", "missing"),
        ("12 schools and 300 teachers", "12 schools", "partly"),
        ("COVID-19 spread in 2020", "15 cases", None),
    ],
)
def test_quantities_are_compared_by_value_unit_and_bound(claim, passage, agreement):
    assert compare_quantities(find_facts(claim), find_facts(passage)) == agreement


@pytest.mark.parametrize(
    ("claim", "passage", "agreement"),
    [
        ("on March 3, 2021", "on 3rd March 2021", "same"),
        ("in 2021", "on 2021-03-03", "same"),
        ("in March 2021", "in April 2021", "different"),
        ("in 1998", "in 1989", "different"),
        ("in 1998", "last week", "missing"),
        ("they may march", "in 1998", None),
    ],
)
def test_dates_are_compared_by_the_parts_that_both_give(claim, passage, agreement):
    assert compare_dates(find_facts(claim), find_facts(passage)) == agreement


def test_a_sentence_gives_up_its_names_dates_and_negation():
    facts = find_facts("Yesterday the U.S. envoy didn't meet Kenya's president, as planned on May 4.")
    assert (facts.names, facts.dates, facts.negated) == ({"us", "kenya"}, (Date(None, 5, 4),), True)


def test_capitals_in_a_shout_name_nothing():
    assert find_facts("THE GOVERNMENT CLOSED EVERY SCHOOL TODAY").names == set()


@given(st.integers(2, 10**12))
def test_a_number_equals_itself_with_separators(number):
    assert find_facts(f"${number:,}").quantities == find_facts(f"${number}").quantities != ()


@given(
    st.lists(
        st.sampled_from([*"019,.-%$ ", "one ", "half ", "a ", "million ", "in ", "May ", "İ", "ſix ", "٣"])
    ).map("".join)
)
def test_no_text_disagrees_with_itself(text):
    facts = find_facts(text)
    assert "different" not in (compare_quantities(facts, facts), compare_dates(facts, facts))


def test_a_count_is_no_year_and_metres_are_no_millions():
    assert find_facts("It laid off 1500 workers in the 2020 cuts.").dates == (Date(2020),)
    assert (
        find_facts("It laid off 1500 workers.").quantities
        == find_facts("It laid off 1,500 workers.").quantities
    )
    assert (
        find_facts("It is 300m tall.").quantities == find_facts("It is three hundred metres tall.").quantities
    )
