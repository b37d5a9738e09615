from datetime import UTC, datetime, timedelta

import pytest

from claimstream.errors import UsageError
from claimstream.schemas.claims import ClaimFilter, Order
from claimstream.schemas.events import Deletion, Lane, Repost
from claimstream.schemas.results import PostStance, Verdict
from claimstream.schemas.values import digest
from claimstream.store.claims import lookup as claim_lookup
from claimstream.store.claims.merging import merge_claims
from claimstream.store.reports import ranking as claim_ranking
from claimstream.store.reports import tops
from claimstream.store.reports.ranking import Ranking
from tests.store.scenes import arrival, checked, claim, drain

HOUR = timedelta(hours=1)
BRIDGE, SCHOOL, TAX = "The bridge is closed.", "The school has 100% burnt down.", "The tax has doubled."


def judge(post):
    """A post that ends in a question mark only asks. The tax is the one claim that is supported."""
    text = post.text.replace("?", ".")
    verdict = Verdict.SUPPORTED if text == TAX else Verdict.REFUTED
    stance = PostStance.ASSERTS if text == post.text else PostStance.ASKS
    return checked(post, claim(text, verdict).model_copy(update={"post_stance": stance}))


def post(ledger, text, authors, hours_ago=0.5, **fields):
    time = datetime.now(UTC) - hours_ago * HOUR
    ids = [f"{digest(text)[:6]}-{hours_ago}-{number}" for number in range(len(authors))]
    arrivals = (
        arrival(id, text, author=name, created_at=time, platform="net", **fields)
        for id, name in zip(ids, authors, strict=True)
    )
    ledger.accept(list(arrivals), Lane.LIVE)
    drain(ledger, judge)
    return ids


def ranked(ledger, *fields, **only):
    page = Ranking(ledger.database).page(ClaimFilter(**only))
    return [(one.text, *(getattr(one, field) for field in fields)) for one in page.claims]


def test_spread_counts_an_account_once_whether_it_posts_or_reposts(ledger):
    post(ledger, SCHOOL, "aaaaa")
    [first, _] = post(ledger, BRIDGE, "ab")
    ledger.accept([Repost("net", first, author, datetime.now(UTC)) for author in "bc"], Lane.LIVE)

    assert ranked(ledger, "spread", "posts", "reposts", "growth") == [
        (BRIDGE, 3, 2, 2, None),
        (SCHOOL, 1, 5, 0, None),
    ]


def test_asking_about_a_claim_does_not_spread_it(ledger):
    post(ledger, BRIDGE, "a")
    [question, _] = post(ledger, BRIDGE.replace(".", "?"), "bc")
    ledger.accept([Repost("net", question, "d", datetime.now(UTC))], Lane.LIVE)

    assert ranked(ledger, "spread", "posts", "reposts", "questions") == [(BRIDGE, 1, 1, 0, 2)]


def test_growth_compares_a_window_with_the_one_before(ledger):
    post(ledger, BRIDGE, "abc")
    post(ledger, BRIDGE, "abde", hours_ago=1.5)
    post(ledger, BRIDGE, "xyz", hours_ago=2.5)
    post(ledger, SCHOOL, "ab", hours_ago=0.25)
    post(ledger, TAX, "abcdef", hours_ago=1.5)

    assert ranked(ledger, "spread", "previous_spread", "growth", window=HOUR) == [
        (BRIDGE, 3, 4, -1),
        (SCHOOL, 2, 0, 2),
    ]
    assert ranked(ledger, window=HOUR, order=Order.GROWTH) == [(SCHOOL,), (BRIDGE,)]
    assert ranked(ledger, order=Order.NEWEST) == [(SCHOOL,), (BRIDGE,), (TAX,)]
    assert ranked(ledger, "spread", "growth", window=HOUR, until=datetime.now(UTC) - HOUR) == [
        (TAX, 6, 6),
        (BRIDGE, 4, 1),
    ]
    assert ranked(ledger, "spread", window=timedelta.max)[0] == (BRIDGE, 8)
    assert Ranking(ledger.database).one(digest(TAX), HOUR).growth == -6


def test_filters_leave_claims_out(ledger):
    post(ledger, BRIDGE, "abc", source="one")
    post(ledger, SCHOOL, "ab", source="one")
    post(ledger, TAX, "a", source="two")

    assert ranked(ledger, verdicts=[Verdict.SUPPORTED]) == ranked(ledger, source="two") == [(TAX,)]
    assert ranked(ledger, search="CLOSED bridge") == ranked(ledger, min_spread=3) == [(BRIDGE,)]
    assert ranked(ledger, search="%") == ranked(ledger, ids=[digest(SCHOOL)]) == [(SCHOOL,)]
    assert ranked(ledger, reviewed=True) == []
    assert ranked(ledger, reviewed=False, order=Order.DOUBT) == [(BRIDGE,), (SCHOOL,), (TAX,)]


@pytest.mark.parametrize("remembered", [False, True])
def test_pages_give_every_claim_once_and_in_order(ledger, monkeypatch, remembered):
    if remembered:
        monkeypatch.setattr(claim_lookup, "_KEYS_A_QUERY", 2)
        monkeypatch.setattr(claim_ranking, "_TOP", 3)
        monkeypatch.setattr(tops, "_FEW_CLAIMS", 2)
        monkeypatch.setattr(tops, "_SLOW_SECONDS", 0)
    for number in range(7):
        post(ledger, f"Bridge {number} is closed.", "abc"[: 1 + number % 3])
    ranking = Ranking(ledger.database)

    pages = [ranking.page(ClaimFilter(search="bridge"), limit=2)]
    while pages[-1].after:
        pages.append(ranking.page(ClaimFilter(search="bridge"), after=pages[-1].after, limit=2))

    found = [one for page in pages for one in page.claims]
    assert [one.spread for one in found] == [3, 3, 2, 2, 1, 1, 1]
    assert len({one.claim_id for one in found}) == 7


def test_a_remembered_ranking_hides_a_claim_that_was_merged_since(ledger, monkeypatch):
    monkeypatch.setattr(claim_ranking, "_TOP", 3)
    monkeypatch.setattr(tops, "_SLOW_SECONDS", 0)
    for text, authors in {BRIDGE: "abc", SCHOOL: "ab", TAX: "a"}.items():
        post(ledger, text, authors)
    ranking = Ranking(ledger.database)
    ranking.page(limit=2)

    merge_claims(ledger.database, digest(SCHOOL), digest(BRIDGE), reviewer="Ana")

    assert SCHOOL not in [one.text for one in ranking.page(limit=2).claims]
    assert ranking.one(digest(SCHOOL)).text == BRIDGE


def test_a_search_ignores_case_accents_and_the_shape_of_quotes_and_knows_phrases(ledger):
    cafe, city, road = (
        "The CAFÉ isn\u2019t “open” in Łódź.",
        "ΨΩΜΊ costs more in ЛЬВИВ.",
        "The open Straße isn't.",
    )
    for text in (cafe, city, road):
        post(ledger, text, "a")
    wanted = {
        "cafe\u0301 LODZ": {cafe},
        "ψωμι львив": {city},
        "STRASSE": {road},
        "isn't": {cafe, road},
        "isn\u2019t": {cafe, road},
        '"the open"': {road},
        "“the  open” isn't": {road},
        '"open the"': set(),
    }
    assert {words: {text for (text,) in ranked(ledger, search=words)} for words in wanted} == wanted


def test_a_hashtag_finds_the_claims_of_the_posts_that_carry_it_until_they_are_erased(ledger):
    tagged = [arrival("1", f"{BRIDGE} #Brücke🔥 #a", platform="net"), arrival("2", f"{TAX} #BrückeZu")]
    ledger.accept([*tagged, arrival("3", f"{BRIDGE} No tag.")], Lane.LIVE)
    drain(ledger, lambda post: checked(post, claim(post.text.partition(".")[0] + ".")))
    assert ranked(ledger, search="#BRUCKE") == [(BRIDGE,)]
    ledger.accept([Deletion("net", "1")], Lane.LIVE)
    assert ranked(ledger, search="#BRUCKE") == []


def test_a_made_up_cursor_or_id_is_no_crash(ledger):
    ranking = Ranking(ledger.database)

    assert ranking.one("no\0such") is None
    with pytest.raises(UsageError, match="not a cursor"):
        ranking.page(after="1' OR 1")
