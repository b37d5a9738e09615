from contextlib import closing

import pytest
import redis

from claimstream.errors import UnavailableError
from claimstream.producer.dispatch import Dispatcher
from claimstream.queues.broker import Broker
from claimstream.schemas.events import Lane
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.heartbeats import beat
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import arrival, let_pass, take


@pytest.fixture
def ledger():
    with open_database(Settings(backfill_share=0)) as database:
        ledger = Ledger(database)
        ledger.accept([arrival(str(number)) for number in range(100)], Lane.BACKFILL)
        yield ledger


@pytest.fixture
def broker(redis_url):
    with closing(Broker(Settings(redis_url=redis_url))) as broker:
        yield broker


def sign_on(ledger, name, batch_posts):
    beat(ledger.database, "worker", name, {"batch_posts": dict.fromkeys(Lane, batch_posts)})


def unsent(ledger):
    return len(ledger.pick(Lane.BACKFILL, 1000, fresh_only=True).numbers)


def test_two_batches_a_worker_go_out_sized_for_the_slowest_and_the_rest_stay_in_the_ledger(ledger, broker):
    sign_on(ledger, "cpu", 5)
    sign_on(ledger, "gpu", 500)

    Dispatcher(ledger, broker).fill_queues()

    assert broker.waiting(Lane.BACKFILL) == 4
    assert unsent(ledger) == 100 - 4 * 5


def test_batches_that_wait_long_for_a_slow_worker_are_not_sent_again(ledger, broker):
    sign_on(ledger, "cpu", 5)
    dispatcher = Dispatcher(ledger, broker)

    for _ in range(3):
        dispatcher.fill_queues()
        let_pass(ledger, hours=1)

    assert broker.waiting(Lane.BACKFILL) == 2


def test_batches_that_redis_lost_are_sent_again_when_overdue(ledger, broker, redis_server):
    sign_on(ledger, "cpu", 5)
    dispatcher = Dispatcher(ledger, broker)
    dispatcher.fill_queues()

    redis_server.flush()
    let_pass(ledger, hours=1)
    dispatcher.fill_queues()

    assert broker.waiting(Lane.BACKFILL) == 2
    assert unsent(ledger) == 90


def test_a_batch_that_redis_refuses_goes_back_to_its_place(ledger, broker, redis_url):
    sign_on(ledger, "cpu", 5)

    with redis.Redis.from_url(redis_url) as client:
        client.acl_setuser("default", enabled=True, commands=["-lpush"])
        try:
            with pytest.raises(UnavailableError):
                Dispatcher(ledger, broker).fill_queues()
        finally:
            client.acl_setuser("default", enabled=True, commands=["+lpush"])

    lease = take(ledger, Lane.BACKFILL)
    assert (lease.posts[0].id, lease.attempts) == ("0", 1)


def test_with_no_worker_it_says_so_and_sends_nothing(ledger, broker, caplog):
    Dispatcher(ledger, broker).fill_queues()

    assert broker.waiting(Lane.BACKFILL) == 0
    assert "no worker is ready" in caplog.text
