"""A worker process: Celery takes batches from Redis, one at a time, live first."""

import faulthandler
from contextlib import closing

from celery import Celery
from celery.worker import state as celery_state

from claimstream.errors import ClaimstreamError
from claimstream.monitoring.logs import get_logger
from claimstream.queues.broker import TASK, Broker
from claimstream.queues.crew import HEARTBEAT_SECONDS, Crew, process_name
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Batch
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.deployment import require_deployment
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.loaded import LoadedModels
from claimstream.workers.worker import Worker

log = get_logger(__name__)


def run_worker(settings: Settings) -> None:
    """Runs until interrupted. A server that is away at the start is an error; later it is waited for."""
    with closing(Broker(settings)) as broker:
        broker.ping()
    with open_database(settings) as database:
        require_deployment(database)
        log.info("Loading the models", profile=settings.profile)
        crew = Crew(settings.shutdown_seconds)
        worker = Worker(Ledger(database), LoadedModels(database), crew)
        try:
            with crew:
                worker.sign_on()
                crew.start(lambda: _consume(broker.app, worker, crew))
                log.info("Worker is ready", name=process_name(), database=database.name, redis=broker.address)
                _supervise(crew, settings)
        finally:
            worker.sign_off()


def _consume(app: Celery, worker: Worker, crew: Crew) -> None:
    def check(lane: str, numbers: list[int], is_retry: bool) -> None:
        # Celery would log an error, quoting its message, and carry on. The crew stops the process.
        crew.run(lambda: worker.check(worker.top_up(Batch(Lane(lane), tuple(numbers), is_retry))))

    app.task(check, name=TASK, shared=False)
    app.set_current()  # for this thread only, which is where the pool looks a task up
    # Solo means no fork, which CUDA and the models' thread pools would not survive.
    app.WorkController(
        pool_cls="solo",
        concurrency=1,
        queues=[lane.value for lane in Lane],
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
    raise ClaimstreamError(
        "Celery stopped taking batches; the log says why. No post is lost: start it again."
    )


def _supervise(crew: Crew, settings: Settings) -> None:
    # A hang that holds the interpreter's lock stops our watchdog too. This timer does not need it.
    last_resort = settings.batch_timeout_seconds + settings.shutdown_seconds + 4 * HEARTBEAT_SECONDS
    try:
        while not crew.stopping.is_set():
            faulthandler.dump_traceback_later(last_resort, exit=True)
            crew.stopping.wait(HEARTBEAT_SECONDS)
    finally:
        crew.stopping.set()
        celery_state.should_stop = 0  # what Celery's own SIGTERM handler sets: the exit code
