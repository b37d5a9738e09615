import sys
from typing import Annotated

import typer

from claimstream.cli.console import err
from claimstream.errors import ClaimstreamError, UsageError

app = typer.Typer()


@app.command(rich_help_panel="Operate")
def erase(
    post: Annotated[str | None, typer.Option(metavar="ID", help="The post with this id.")] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="This author's posts and reposts.")
    ] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="Posts from this source.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first on a terminal.")] = False,
) -> None:
    """Remove posts' text, author and URL for good. Several options narrow the choice."""
    from claimstream.schemas.ledger import Selection
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.ledger.erasure import count_erasable, erase_selection
    from claimstream.store.ledger.ledger import Ledger

    if post is None and author is None and source is None:
        raise UsageError("Name what to erase with --post, --author or --source.")
    selection = Selection(post_id=post, author=author, source=source)
    with open_database(Settings()) as database:
        if not yes and sys.stdin.isatty() and (count := count_erasable(database, selection)):
            typer.confirm(f"Posts that match: {count:,}. Erase them for good?", abort=True, err=True)
        receipt = erase_selection(database, selection)
        if receipt.contexts:
            err.print(f"Replies that no longer quote that post: {receipt.contexts:,}.")
        if receipt.deletions or receipt.reposts:
            err.print(f"Posts erased: {receipt.deletions:,}. Reposts erased: {receipt.reposts:,}.")
        elif not receipt.contexts:
            err.print("Nothing matches, or it was erased before. Names must be spelt as `export` gives them.")
        if database.settings.redis_url is None and (pending := sum(Ledger(database).pending().values())):
            err.print(
                f"Posts that wait for the next `serve`, `backfill` or `ingest` to check them: {pending:,}."
            )
        if not database.scrub(wait_seconds=30):
            raise ClaimstreamError(
                f"Another program is reading {database.name}, so its -wal file can still hold erased text. "
                "Close that program and run this again."
            )
