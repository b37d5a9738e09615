import subprocess
from contextlib import closing

import pytest

from claimstream.errors import UnavailableError, UsageError
from claimstream.queues.broker import Broker
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Batch
from claimstream.settings import Settings
from scripts.servers import Redis, find_program, free_port
from tests.fixtures.servers import skipping_if_missing

BATCH = Batch(Lane.BACKFILL, (1, 2), is_retry=False)


def broker(url):
    return closing(Broker(Settings(redis_url=url)))


class SecuredRedis(Redis):
    """Has a TLS port too, with a certificate of its own making, for a user with a password."""

    def _prepare(self):
        self.tls_port = free_port()
        request = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=test"
        subprocess.run(
            [find_program("openssl", "openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def _command(self):
        tls = f"--tls-port {self.tls_port} --tls-cert-file server.crt --tls-key-file server.key"
        return [*super()._command(), *f"{tls} --tls-auth-clients no --user ann on >s3cr/t ~* +@all".split()]


@pytest.fixture(scope="module")
def secured():
    with skipping_if_missing(), SecuredRedis() as server:
        yield server


def test_each_lane_has_a_queue_of_its_own(redis_url, monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "memory://")  # another application's

    with broker(redis_url) as sender, broker(redis_url) as reader:
        sender.send(Lane.BACKFILL, BATCH)
        monkeypatch.delenv("CELERY_BROKER_URL")

        assert [reader.waiting(lane) for lane in Lane] == [0, 1]


def test_it_reports_an_outage_and_works_again_afterwards(redis_server, redis_url):
    with broker(redis_url) as sender:
        sender.send(Lane.LIVE, BATCH)
        redis_server.stop()
        try:
            with pytest.raises(UnavailableError, match=f"Redis at 127.0.0.1:{redis_server.port}"):
                sender.send(Lane.LIVE, BATCH)
        finally:
            redis_server.start()
        sender.send(Lane.LIVE, BATCH)

        assert sender.waiting(Lane.LIVE) == 1


def test_tls_and_a_password_work_as_the_example_writes_them(secured):
    url = f"rediss://ann:s3cr%2Ft@127.0.0.1:{secured.tls_port}/0?ssl_ca_certs={secured.folder}/server.crt"

    with broker(url) as sender:
        sender.send(Lane.LIVE, BATCH)

        assert sender.waiting(Lane.LIVE) == 1


def test_a_certificate_that_nobody_vouches_for_is_refused(secured):
    with (
        broker(f"rediss://127.0.0.1:{secured.tls_port}") as sender,
        pytest.raises(UnavailableError, match="certificate"),
    ):
        sender.ping()


def test_a_wrong_password_is_named_and_not_shown(secured):
    with (
        broker(f"redis://ann:hunter2@127.0.0.1:{secured.port}") as sender,
        pytest.raises(UnavailableError, match="invalid username-password") as raised,
    ):
        sender.ping()

    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "cache:6379",
        "amqp://cache",
        "redis://:hunter2/x@cache",
        "redis://:hunter2#@cache",
        "redis://cache/one",
    ],
)
def test_a_url_that_names_no_redis_is_refused_without_quoting_it(url):
    with pytest.raises(UsageError, match="CLAIMSTREAM_REDIS_URL: write it as redis://") as raised:
        Settings(redis_url=url)

    assert "hunter2" not in str(raised.value)
