import pytest

from benchmarks import chaos
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from tests.fixtures.servers import skipping_if_missing
from tests.store.scenes import drain


@pytest.mark.long
def test_no_post_or_job_is_lost_or_doubled_through_one_round_of_every_fault(capsys):
    with skipping_if_missing():
        chaos.main(["--posts=150", "--rounds=1"])

    assert "only the poison post failed" in capsys.readouterr().out


def test_the_run_s_checks_notice_a_lost_post_a_poison_post_that_passed_and_a_lost_recheck(ledger):
    posts = [Post(id=str(number), text=f"The bridge closed {number} times.") for number in range(3)]
    ledger.accept([Arrival(post) for post in (chaos.POISON_POST, *posts[:2])], Lane.LIVE)
    drain(ledger)

    assert chaos.find_violations(ledger, posts[1:], rumours=posts[:1]) == [
        "every post has exactly one result",
        "only the poison post failed",
        "each rumour was refuted by its debunk",
    ]
