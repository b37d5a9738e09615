import typer

from claimstream.cli.console import err

app = typer.Typer()


@app.command(rich_help_panel="Check")
def demo() -> None:
    """Check sample posts against sample evidence, away from your own data."""
    from tempfile import TemporaryDirectory

    from claimstream.checker import Checker
    from claimstream.cli.display import print_results
    from claimstream.demo import EVIDENCE, POSTS
    from claimstream.evidence import library
    from claimstream.evidence.embedding import embed_pending
    from claimstream.formats.posts import read_posts
    from claimstream.models.embedder import Embedder
    from claimstream.monitoring.logs import configure_logs
    from claimstream.schemas.events import Arrival
    from claimstream.settings import Settings
    from claimstream.store.database import open_database

    with TemporaryDirectory(prefix="claimstream-demo-") as home:
        settings = Settings(home=home, database_url=None, redis_url=None, search_url=None)
        configure_logs(settings)
        with open_database(settings) as database:
            passages = library.add(database, EVIDENCE).passages
            embed_pending(database, Embedder(settings), passages)
        posts = [event.post for event in read_posts(POSTS, settings) if isinstance(event, Arrival)]
        with Checker(settings) as checker:
            results = checker.check(posts)
    err.print(f"{len(posts)} posts about an invented town, checked against {passages} passages:\n")
    print_results(results)
    err.print('\nNext: `claimstream evidence add FILE`, then `claimstream check "a post"`.')
