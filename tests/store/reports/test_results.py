import random
from datetime import UTC, date, datetime

import pytest

from claimstream.schemas.events import AccountRemoval, Cursor, Deletion, Lane, Reject, Repost
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import Basis, Status, Verdict
from claimstream.schemas.values import digest
from claimstream.store.claims.verdicts import append_verdict, make_current
from claimstream.store.reports.results import Results
from claimstream.store.tables import verdicts
from tests.store.scenes import arrival, checked, claim, count_rows, drain, no_claim, results, take

RUMOUR = "The bridge is closed."


def check_rumour(ledger, id, verdict, as_of=None, **versions):
    ledger.accept([arrival(id, RUMOUR, as_of=as_of)], Lane.BACKFILL)
    drain(ledger, lambda post: checked(post, verdict=verdict, **versions))


def shown(ledger):
    return {id: result.claims[0].verdict for id, result in results(ledger).items()}


def test_every_post_of_a_claim_shows_the_verdict_from_the_newest_evidence(ledger):
    check_rumour(ledger, "first", Verdict.NOT_ENOUGH_EVIDENCE, evidence="9")
    check_rumour(ledger, "newer", Verdict.REFUTED, evidence="10")
    check_rumour(ledger, "late", Verdict.NOT_ENOUGH_EVIDENCE, evidence="9")
    assert set(shown(ledger).values()) == {Verdict.REFUTED}
    assert results(ledger)["first"].versions.evidence == "10"
    assert count_rows(ledger, verdicts) == 2


def test_a_verdict_as_of_a_date_has_no_hindsight_and_misleads_no_other_post(ledger):
    check_rumour(ledger, "then", Verdict.NOT_ENOUGH_EVIDENCE, as_of=date(2020, 1, 1))
    check_rumour(ledger, "now", Verdict.REFUTED)
    check_rumour(ledger, "later", Verdict.SUPPORTED, as_of=date(2021, 1, 1))
    assert shown(ledger) == {"then": "not_enough_evidence", "now": "refuted", "later": "supported"}

    check_rumour(ledger, "then", Verdict.REFUTED)
    assert shown(ledger)["then"] == "refuted"


def test_a_review_outranks_the_models_on_earlier_dated_and_later_posts(ledger):
    check_rumour(ledger, "earlier", Verdict.REFUTED)
    check_rumour(ledger, "dated", Verdict.REFUTED, as_of=date(2020, 1, 1))
    review = claim(RUMOUR, Verdict.SUPPORTED, basis=Basis.REVIEW)
    with ledger.database.write() as transaction:
        make_current(transaction, review.claim_id, append_verdict(transaction, review.claim_id, review, None))
    check_rumour(ledger, "later", Verdict.REFUTED, evidence="99", models="m2")
    assert [result.claims for result in results(ledger).values()] == [(review,)] * 3


def test_claims_keep_their_order_and_one_made_twice_is_listed_once(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    drain(ledger, lambda post: checked(post, *map(claim, ["C.", "A.", "C.", "B."])))
    assert [claim.text for claim in results(ledger)["1"].claims] == ["C.", "A.", "B."]


@pytest.mark.parametrize("newest_first", [False, True])
def test_pages_give_each_result_once(ledger, newest_first):
    ledger.accept([arrival(id) for id in range(6)], Lane.LIVE)
    pages = [Results(ledger.database).page(limit=2, newest_first=newest_first)]
    while pages[-1].after:
        pages.append(Results(ledger.database).page(after=pages[-1].after, limit=2, newest_first=newest_first))
    assert len(pages) == 3
    assert [int(result.post_id) for page in pages for result in page.results] == sorted(
        range(6), reverse=newest_first
    )


@pytest.mark.parametrize(("day", "expected"), [(1, "abcde"), (3, "bcde"), (4, "bde"), (5, "bd"), (6, "d")])
def test_the_first_page_since_a_time_misses_no_post_that_came_out_of_order(ledger, day, expected):
    times = [number and datetime(2020, 1, number, tzinfo=UTC) for number in (2, 5, 3, None, 4)]
    ledger.accept([arrival(id, created_at=time) for id, time in zip("abcde", times, strict=True)], Lane.LIVE)

    page = Results(ledger.database).page(ResultFilter(since=datetime(2020, 1, day, tzinfo=UTC)))

    assert "".join(result.post_id for result in page.results) == expected


def test_results_are_filtered_by_time_source_status_verdict_and_claim(ledger):
    days = [datetime(2020, 1, day, tzinfo=UTC) for day in (1, 2, 3)]
    ledger.accept(
        [
            arrival("a", "refuted", source="x", created_at=days[0]),
            arrival("b", "supported", source="y", created_at=days[1]),
            arrival("c", "hello", source="x", created_at=days[2]),
            arrival("d", "refuted"),
        ],
        Lane.LIVE,
    )
    drain(
        ledger, lambda post: no_claim(post) if post.id == "c" else checked(post, verdict=Verdict(post.text))
    )

    def found(**only):
        return "".join(result.post_id for result in Results(ledger.database).stream(ResultFilter(**only)))

    assert found(since=days[1]) == "bcd"
    first_page = Results(ledger.database).page(ResultFilter(since=days[1], source="x"))
    assert [result.post_id for result in first_page.results] == ["c"]
    assert found(until=days[1]) == "a"
    assert found(source="x") == "ac"
    assert found(status=Status.NO_CLAIM) == "c"
    assert found(status=Status.FAILED) == ""
    assert found(verdict=Verdict.REFUTED) == found(claim_id=digest("refuted")) == "ad"
    assert found(verdict=Verdict.REFUTED, source="x") == "a"
    ledger.accept([arrival("e"), arrival("f")], Lane.LIVE)
    take(ledger, limit=1)
    assert found(status=Status.PENDING) == "ef"


def test_two_files_that_reuse_an_id_lose_neither_post(ledger):
    sent = [arrival("1", "One.", source="a.csv"), arrival("1", "Another.", source="b.csv")]
    ledger.accept(sent, Lane.BACKFILL)
    reader = Results(ledger.database)
    assert [result.text for result in reader.by_id("1")] == ["Another.", "One."]
    assert [result.text for result in reader.by_id("1", source="a.csv")] == ["One."]
    assert list(reader.by_key([sent[1].post.key, "unknown"])) == [sent[1].post.key]
    assert ledger.known([sent[0].post.key, "unknown"]) == {sent[0].post.key}


def test_long_and_odd_values_in_every_field_are_stored(ledger):
    odd = "\x00\ud800'%s;" + random.Random(0).randbytes(8000).hex()
    times = [datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)]
    events = [
        arrival(odd, odd, platform=odd, author=odd, source=odd, url=odd, alias=odd, file=odd, record=2**40),
        *(arrival(str(time), created_at=time, edited_at=time) for time in times),
    ]
    ledger.accept(
        [*events, Reject(odd, 2**40, odd), Repost(odd, odd, odd)], Lane.LIVE, cursor=Cursor(odd, odd)
    )
    drain(ledger)
    stored = list(results(ledger).values())
    assert stored[0].text == stored[0].author == odd.replace("\x00\ud800", "\ufffd\ufffd")
    assert [result.created_at for result in stored[1:]] == times
    assert ledger.accept([Deletion(odd, odd), AccountRemoval(odd, odd)], Lane.LIVE).deletions == 1
