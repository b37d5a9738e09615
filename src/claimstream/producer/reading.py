"""Keeping one source connected."""

import random
import threading
import time
from collections.abc import Iterator

from prometheus_client import Counter

from claimstream.errors import UsageError
from claimstream.monitoring.logs import get_logger
from claimstream.monitoring.metrics import REGISTRY
from claimstream.producer.sources.source import Delivery, DisconnectedError, Gap, Pause, RefusedError, Source

log = get_logger(__name__)

RECONNECTS = Counter(
    "claimstream_source_reconnects", "Times that a source lost its connection.", ["source"], registry=REGISTRY
)

_FIRST_WAIT_SECONDS = 1
# A server that hangs up sooner than this, even after some events, is not yet well.
_HEALTHY_SECONDS = 30


def follow(source: Source, cursor: str | None, stop: threading.Event) -> Iterator[Delivery | Gap]:
    """What the source gives, across any number of connections, until it ends or `stop` is set."""
    name, longest_wait = source.options.source, source.settings.reconnect_max_seconds
    reconnects = RECONNECTS.labels(name)
    has_delivered = False
    wait: float = _FIRST_WAIT_SECONDS
    while not stop.is_set():
        connected_at = time.monotonic()
        try:
            for step in source.read(cursor):
                if isinstance(step, Pause):
                    stop.wait(step.seconds)
                else:
                    if isinstance(step, Delivery):
                        has_delivered = True
                        cursor = cursor if step.cursor is None else step.cursor
                    yield step
                if stop.is_set():
                    break
            return
        except DisconnectedError as error:
            if isinstance(error, RefusedError) and not has_delivered:
                raise UsageError(f"{error}. Check --url, and that you may read it.") from None
            healthy = time.monotonic() - connected_at > _HEALTHY_SECONDS
            wait = min(_FIRST_WAIT_SECONDS if healthy else wait, longest_wait)
            # The jitter keeps a server's clients from all coming back at once.
            seconds = error.retry_after + random.uniform(wait / 2, wait)
            log.warning("Reconnecting", source=name, error=error, in_seconds=round(seconds, 1))
            reconnects.inc()
            stop.wait(seconds)
            wait *= 2
