from typing import Annotated

import typer

from claimstream.cli.console import err, say
from claimstream.cli.embedded import embedded_runner

app = typer.Typer()

_POLL_SECONDS = 0.5


@app.command(rich_help_panel="Operate")
def retry(
    post: Annotated[str | None, typer.Option(metavar="ID", help="Only the post with this id.")] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="Only posts from this source.")] = None,
    detach: Annotated[bool, typer.Option("--detach", help="Return once they are queued.")] = False,
) -> None:
    """Check failed posts, and do failed jobs on claims, again. With Redis set, this queues them."""
    import time

    from claimstream.cli.finishing import finish_rechecks
    from claimstream.schemas.jobs import JobKind
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.jobs.backlog import job_backlog
    from claimstream.store.jobs.leases import Jobs
    from claimstream.store.ledger.ledger import Ledger

    settings = Settings()
    with open_database(settings) as database:
        ledger = Ledger(database)
        count = ledger.retry(post, source=source)
        err.print(f"Failed posts queued again: {count:,}.")
        if count and not detach and settings.redis_url is None:
            with embedded_runner(settings), err.status("Checking pending posts"):
                while any(ledger.pending().values()):
                    time.sleep(_POLL_SECONDS)
            err.print(f"Done. Failed posts now: {ledger.status().failed:,}.")
        if post is None and source is None and (jobs := Jobs(database).retry()):
            err.print(f"Failed jobs queued again: {jobs:,}.")
            if not detach:
                finish_rechecks(database)
            if opinions := job_backlog(database)[JobKind.SECOND_OPINION].pending:
                command = "worker" if settings.redis_url else "serve"
                say(
                    f"Second opinions waiting: {opinions:,}. They are given while `claimstream {command}` "
                    "runs with CLAIMSTREAM_SECOND_OPINIONS=true."
                )
