"""Redis, through Celery. It carries batches of ids and nothing else, so losing it loses no post."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from urllib.parse import urlsplit

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from claimstream.errors import UnavailableError, UsageError
from claimstream.monitoring.logs import without_secrets
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Batch
from claimstream.settings import Settings

TASK = "claimstream.check"


class Broker:
    def __init__(self, settings: Settings) -> None:
        if settings.redis_url is None:
            raise UsageError(
                "This command needs CLAIMSTREAM_REDIS_URL. Without it there is no need for the command: "
                "backfill, ingest and serve check the posts that they accept."
            )
        url = _verifying_certificates(settings.redis_url.get_secret_value())
        self.address = urlsplit(url).netloc.rpartition("@")[2]
        self.app = Celery("claimstream", set_as_current=False, fixups=[])
        self.app.conf.update(
            # `broker_url` would give way to another application's CELERY_BROKER_URL.
            broker_read_url=url,
            broker_write_url=url,
            broker_transport_options={
                "global_keyprefix": "claimstream:",
                "queue_order_strategy": "priority",  # the default alternates between the lanes
                # Otherwise an acknowledgement that meets an outage leaves the worker idle for ever.
                "ack_emulation": False,
                "socket_timeout": 10,  # without these, a half-open connection waits for ever
                "socket_connect_timeout": 5,
                "socket_keepalive": True,
                "health_check_interval": 10,
            },
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            broker_channel_error_retry=True,
            accept_content=["json"],
            task_ignore_result=True,
            task_acks_late=False,  # the ledger's lease brings a batch back, and counts the attempt
            worker_prefetch_multiplier=1,  # a prefetched backfill batch would run ahead of live posts
            worker_enable_remote_control=False,
        )
        self._connection = self.app.connection_for_write()

    def ping(self) -> None:
        self.waiting(Lane.LIVE)

    def waiting(self, queue: Lane) -> int:
        """How many batches no worker has taken yet."""
        with self._connected():
            return int(self._connection.default_channel.queue_declare(queue.value).message_count)

    def send(self, queue: Lane, batch: Batch) -> None:
        with self._connected():
            self.app.send_task(
                TASK, kwargs=asdict(batch), queue=queue.value, connection=self._connection, retry=False
            )

    def close(self) -> None:
        self._connection.collect()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            self._connection.ensure_connection(max_retries=0)
            yield
        except (OperationalError, redis.RedisError, OSError) as error:
            self.close()
            self._connection = self.app.connection_for_write()
            raise UnavailableError(
                f"Cannot use Redis at {self.address}: {without_secrets(str(error)).rstrip('.')}. "
                "Check that it is running, and the address and password in CLAIMSTREAM_REDIS_URL."
            ) from error


def _verifying_certificates(url: str) -> str:
    # Unless the URL says otherwise, kombu trusts any certificate.
    parts = urlsplit(url)
    if parts.scheme != "rediss" or "ssl_cert_reqs=" in parts.query:
        return url
    return parts._replace(query=f"ssl_cert_reqs=required&{parts.query}".rstrip("&")).geturl()
