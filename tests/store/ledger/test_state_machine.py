"""Random histories of producers, dispatchers and workers, held to a model of what each post must show."""

from collections import Counter
from dataclasses import dataclass
from operator import itemgetter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from claimstream.schemas.events import AccountRemoval, Deletion, Lane
from claimstream.schemas.results import Status
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.tables import claims, posts
from claimstream.store.tables.base import metadata
from tests.store.scenes import arrival, at_minute, checked, drain, let_pass, no_claim, results, states

MAX_ATTEMPTS = 2
IDS = st.sampled_from("abcdef")
LANES = st.sampled_from(Lane)
WHICH = st.integers(0, 5)
AUTHORS = dict(zip("abcdef", "xxyyzz", strict=True))


@dataclass
class Expected:
    version: int
    status: Status = Status.PENDING
    holder: str | None = None
    overdue: bool = False
    attempts_alone: int = 0


def text_of(id, version):
    """Several posts share each text, and so each claim."""
    return "hello" if id == "f" else f"Rumour {(ord(id) + version) % 3}."


def check(post):
    return no_claim(post) if post.text == "hello" else checked(post)


class History(RuleBasedStateMachine):
    def __init__(self, ledger):
        super().__init__()
        self.ledger = ledger
        self.posts: dict[str, Expected] = {}
        self.buried: set[str] = set()
        self.messages = []
        self.leases = []
        with ledger.database.write() as transaction:
            for table in reversed(metadata.sorted_tables):
                transaction.execute(table.delete())

    @initialize(lane=LANES)
    def start(self, lane):
        self.arrive([("a", 0), ("b", 0), ("c", 0)], lane)
        self.dispatch(lane, 2)

    @rule(
        versions=st.lists(st.tuples(IDS, st.integers(0, 2)), min_size=1, max_size=4, unique_by=itemgetter(0)),
        lane=LANES,
    )
    def arrive(self, versions, lane):
        self.ledger.accept(
            [
                arrival(
                    id, text_of(id, version), platform="p", author=AUTHORS[id], edited_at=at_minute(version)
                )
                for id, version in versions
            ],
            lane,
        )
        for id, version in versions:
            post = self.posts.setdefault(id, Expected(version))
            if text_of(id, max(version, post.version)) != text_of(id, post.version):
                self.posts[id] = Expected(version)
        self.bury()

    @rule(id=IDS, whole_account=st.booleans())
    def delete(self, id, whole_account):
        self.ledger.accept(
            [AccountRemoval("p", AUTHORS[id]) if whole_account else Deletion("p", id)], Lane.LIVE
        )
        self.bury(
            *(other for other in AUTHORS if other == id or (whole_account and AUTHORS[other] == AUTHORS[id]))
        )

    @rule(lane=LANES, limit=st.sampled_from([1, 4]))
    def dispatch(self, lane, limit):
        batch = self.ledger.pick(lane, limit)
        for id, result in results(self.ledger).items():
            post = self.posts[id]
            if result.status is Status.FAILED and post.status is Status.PENDING:
                assert post.overdue
                assert post.attempts_alone == MAX_ATTEMPTS
                post.status, post.holder = Status.FAILED, None
        if batch:
            self.messages.append(batch.numbers)
            for post in self.numbered(batch.numbers):
                assert post.status is Status.PENDING
                assert post.holder is None or post.overdue
                post.holder = None

    @precondition(lambda self: self.messages)
    @rule(which=WHICH)
    def deliver(self, which):
        """Messages are never used up, so they come late, twice, out of order or not at all."""
        numbers = self.messages[~which % len(self.messages)]
        free = [
            post
            for post in self.numbered(numbers)
            if post.status is Status.PENDING
            and (post.holder is None or post.overdue)
            and post.attempts_alone < MAX_ATTEMPTS
        ]
        lease = self.ledger.lease(numbers)
        assert len(lease.posts if lease else ()) == len(free)
        if lease:
            self.leases.append(lease)
        for post in free:
            post.holder, post.overdue = lease.token, False
            post.attempts_alone += len(free) == 1

    @rule(lane=LANES, limit=st.sampled_from([1, 4]))
    def dispatch_and_deliver(self, lane, limit):
        self.dispatch(lane, limit)
        self.deliver(0)

    @precondition(lambda self: self.leases)
    @rule(which=WHICH)
    def commit(self, which):
        lease, held = self.lease(which)
        assert len(self.ledger.commit(lease, [check(post) for post in lease.posts])) == len(held)
        for id, post in held.items():
            post.status, post.holder = Status.NO_CLAIM if id == "f" else Status.CHECKED, None

    @precondition(lambda self: self.leases)
    @rule(which=WHICH)
    def fail(self, which):
        lease, held = self.lease(which)
        self.ledger.fail(lease, "broken")
        for post in held.values():
            post.holder = None
            if post.attempts_alone == MAX_ATTEMPTS:
                post.status = Status.FAILED

    @precondition(lambda self: self.leases)
    @rule(which=WHICH)
    def refund(self, which):
        lease, held = self.lease(which)
        self.ledger.refund(lease)
        for post in held.values():
            post.holder = None
            post.attempts_alone -= len(lease.posts) == 1

    @precondition(lambda self: self.leases)
    @rule(which=WHICH)
    def renew(self, which):
        lease, held = self.lease(which)
        assert self.ledger.renew(lease) == bool(held)
        for post in held.values():
            post.overdue = False

    @rule()
    def wait_past_every_lease(self):
        let_pass(self.ledger, seconds=601)
        self.ledger.housekeeping()
        for post in self.posts.values():
            post.overdue = True

    @rule()
    def retry(self):
        failed = {
            id: Expected(post.version) for id, post in self.posts.items() if post.status is Status.FAILED
        }
        assert self.ledger.retry() == len(failed)
        self.posts |= failed

    @invariant()
    def results_counters_and_claims_agree_with_the_model(self):
        expected = {}
        for id, post in self.posts.items():
            text = None if post.status is Status.DELETED else text_of(id, post.version)
            expected[id] = (post.status, text, [text] if post.status is Status.CHECKED else [])
        assert expected == {
            id: (result.status, result.text, [claim.text for claim in result.claims])
            for id, result in results(self.ledger).items()
        }
        assert states(self.ledger) == Counter(post.status for post in self.posts.values())
        with self.ledger.database.read() as transaction:
            texts = transaction.scalars(select(claims.c.text).where(claims.c.text.is_not(None)))
        assert set(texts) == {text for _, _, made in expected.values() for text in made}

    def teardown(self):
        """Whatever happened, one healthy worker finishes every post."""
        let_pass(self.ledger, seconds=601)
        drain(self.ledger, check)
        assert self.ledger.pending() == dict.fromkeys(Lane, 0)
        assert self.ledger.status().accepted == len(self.posts)

    def bury(self, *ids):
        self.buried.update(ids)
        self.posts |= {id: Expected(0, Status.DELETED) for id in self.buried & self.posts.keys()}

    def numbered(self, numbers):
        with self.ledger.database.read() as transaction:
            ids = transaction.scalars(select(posts.c.post_id).where(posts.c.number.in_(numbers)))
        return [self.posts[id] for id in ids]

    def lease(self, which):
        """Leases are never used up either, so workers act on ones that they have lost."""
        lease = self.leases[~which % len(self.leases)]
        return lease, {id: post for id, post in self.posts.items() if post.holder == lease.token}


@pytest.mark.parametrize("histories", [10, pytest.param(100, marks=pytest.mark.long)])
def test_no_history_loses_doubles_or_revives_a_post(database_url, histories):
    limits = Settings(database_url=database_url, max_attempts=MAX_ATTEMPTS, lease_seconds=600)
    with open_database(limits) as database:
        run_state_machine_as_test(
            lambda: History(Ledger(database)),
            settings=settings(
                max_examples=histories, stateful_step_count=30, suppress_health_check=list(HealthCheck)
            ),
        )
