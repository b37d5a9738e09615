"""Watching for claims or narratives that pass a rule's threshold. Any number of processes may do it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

import httpx

from claimstream.monitoring.logs import get_logger
from claimstream.schemas.claims import ClaimFilter
from claimstream.schemas.narratives import Narrative
from claimstream.store.claims import alerts
from claimstream.store.claims.alerts import AlertDelivery
from claimstream.store.database import Database
from claimstream.store.narratives.lookup import narrative_of
from claimstream.store.reports.narratives import Narratives
from claimstream.store.reports.ranking import Ranking
from claimstream.web.webhooks import Subject, webhook

_ROUND_SECONDS = 3
# In a large database a round is slow, and must leave most of the time to others.
_REST, _LONGEST_REST_SECONDS = 10, 30
_TIMEOUT_SECONDS = 10
_HOLD = timedelta(seconds=6 * _TIMEOUT_SECONDS)
_PAGE = 500
# A little over a day in all.
RETRY_SECONDS = (5, 15, 60, 300, 900, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 12 * 3600)

_certificates = cache(httpx.create_ssl_context)  # loading them takes longer than a delivery

log = get_logger(__name__)


@contextmanager
def alerting(database: Database) -> Iterator[None]:
    """Each rule has a thread, so that a slow receiver delays no other."""
    stopping = threading.Event()
    for name in database.settings.alerts:
        threading.Thread(target=Watch(database, name).run, args=(stopping,), daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


class Watch:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._ranking = Ranking(database)
        self._narratives = Narratives(database)
        self._name = name
        self._rule = database.settings.alerts[name]
        self._window = timedelta(hours=self._rule.hours)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            started = time.monotonic()
            try:
                self.look()
                while not stopping.is_set() and self.deliver_one():
                    pass
            except Exception as error:  # whatever is due stays in the outbox for the next round
                log.warning("Alerts are held up", rule=self._name, error=error)
            stopping.wait(min(_ROUND_SECONDS + _REST * (time.monotonic() - started), _LONGEST_REST_SECONDS))

    def look(self) -> None:
        """Reposts change a claim's spread without entering the change log, so this asks the ranking."""
        past = ClaimFilter(window=self._window, verdicts=self._rule.verdicts, min_spread=self._rule.spread)
        raise_page = self._raise_narratives if self._rule.watch == "narratives" else self._raise_claims
        after = raise_page(past, None)
        while after:
            after = raise_page(past, after)

    def _raise_claims(self, past: ClaimFilter, after: str | None) -> str | None:
        page = self._ranking.page(past, after=after, limit=_PAGE)
        alerts.raise_alerts(self._database, self._name, [claim.claim_id for claim in page.claims])
        return page.after

    def _raise_narratives(self, past: ClaimFilter, after: str | None) -> str | None:
        page = self._narratives.page(past, after=after, limit=_PAGE)
        leading = {one.narrative_id: one.claim_ids[0] for one in page.narratives if self._is_watched(one)}
        alerts.raise_narrative_alerts(self._database, self._name, leading)
        return page.after

    def _is_watched(self, subject: Subject) -> bool:
        if isinstance(subject, Narrative):
            return any(subject.verdicts[verdict] for verdict in self._rule.verdicts)
        return subject.verdict in self._rule.verdicts

    def _subject_of(self, delivery: AlertDelivery) -> Subject | None:
        if self._rule.watch == "claims":
            return self._ranking.one(delivery.claim_id, self._window)
        narrative_id = narrative_of(self._database, delivery.claim_id)
        return self._narratives.one(narrative_id or "", ClaimFilter(window=self._window))

    def deliver_one(self) -> bool:
        """False if none was due, or the receiver needs a rest."""
        if (delivery := alerts.take_delivery(self._database, self._name, _HOLD)) is None:
            return False
        subject = self._subject_of(delivery)
        if subject is None or not self._is_watched(subject):  # erased or corrected while it waited
            alerts.withdraw_delivery(self._database, delivery)
            return True
        error = self._send(delivery, subject)
        waits = RETRY_SECONDS[delivery.attempts - 1 :] if error else ()
        alerts.settle_delivery(
            self._database, delivery, error, timedelta(seconds=waits[0]) if waits else None
        )
        if error:
            log.warning(
                "An alert was not delivered", rule=self._name, attempts=delivery.attempts, error=error
            )
        return error is None

    def _send(self, delivery: AlertDelivery, subject: Subject) -> str | None:
        """Says what went wrong without quoting the address, which may be a credential."""
        body, headers = webhook(self._database.settings, delivery, subject)
        url = str(self._rule.url.get_secret_value())
        try:
            # Streamed, so that the answer's body is never read, however long it is.
            with httpx.stream(
                "POST", url, content=body, headers=headers, timeout=_TIMEOUT_SECONDS, verify=_certificates()
            ) as answer:
                return None if answer.is_success else f"The receiver answered {answer.status_code}."
        except httpx.HTTPError as error:
            return f"The receiver could not be reached ({type(error).__name__})."
