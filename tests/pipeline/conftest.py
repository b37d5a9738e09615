from itertools import count

import pytest

from claimstream.checker import Checker
from claimstream.evidence import library
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from tests.store.scenes import take


class Desk:
    """Real models on a real ledger. Each desk is one worker; those of a test share the database."""

    numbers = count(1)

    def __init__(self, settings):
        self.checker = Checker(settings)
        self.database = open_database(settings)
        self.ledger = Ledger(self.database)

    def lease(self, *texts, **fields):
        posts = [Post(id=next(self.numbers), text=text, **fields) for text in texts]
        self.ledger.accept([Arrival(post) for post in posts], Lane.BACKFILL)
        return take(self.ledger, Lane.BACKFILL)

    def post(self, *texts, **fields):
        """Check the texts as one batch, commit them, and read back what was stored."""
        lease = self.lease(*texts, **fields)
        self.ledger.commit(lease, self.checker.check(lease.posts))
        return self.results(lease)

    def claim(self, text, **fields):
        return self.post(text, **fields)[0].claims[0]

    def results(self, lease):
        stored = Results(self.database).by_key([post.key for post in lease.posts])
        return [stored[post.key] for post in lease.posts]

    def add_evidence(self, *rows):
        library.add_rows(self.database, list(rows), origin=f"rows {next(self.numbers)}")
        embed_pending(self.database, Embedder(self.database.settings), 100)


@pytest.fixture
def desk_with():
    """`desk_with(**settings)` starts another worker."""
    desks = []

    def start(**settings):
        desks.append(Desk(Settings(**settings)))
        return desks[-1]

    yield start
    for desk in desks:
        desk.checker.close()
        desk.database.close()


@pytest.fixture
def desk(desk_with):
    return desk_with()
