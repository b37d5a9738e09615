"""The models of one process, and the test of whether they still work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from claimstream.checker import load_indexes
from claimstream.claim_checker import ClaimChecker
from claimstream.errors import ClaimstreamError
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.models.runtime import choose_runtime
from claimstream.narratives.joining import Joiner
from claimstream.pipeline.group.racing import RaceMerger
from claimstream.pipeline.stored import vectors_of
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result
from claimstream.store.database import Database

_KNOWN_GOOD = "The city opened 12 new schools in 2024, according to the education ministry."
_EVIDENCE_CHUNK = 128  # about a second's work on a CPU


class LoadedModels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.is_on_gpu = choose_runtime(database.settings).is_cuda
        with blaming_the_machine():
            self.checker = ClaimChecker(database.settings)
            self._embedder = Embedder(database.settings)
            self._races = RaceMerger(database)
        self._joiner = Joiner(database, partial(vectors_of, embedder=self._embedder))

    def check(self, posts: Sequence[Post]) -> list[Result]:
        return self.checker.check(posts)

    def check_known_good(self) -> None:
        with blaming_the_machine():
            self.checker.warm_up()
            self.checker.check([_KNOWN_GOOD])  # this reaches the indexes and their disk too

    def load_indexes(self) -> None:
        with blaming_the_machine():
            load_indexes(self.checker)

    def embed_evidence(self) -> int:
        return embed_pending(self._database, self._embedder, _EVIDENCE_CHUNK)

    def merge_racing_claims(self) -> None:
        self._races.merge()

    def join_narratives(self) -> int:
        return self._joiner.join()


@contextmanager
def blaming_the_machine() -> Iterator[None]:
    """For work on no user's text: an error is not a post's doing, and its message is safe to show."""
    try:
        yield
    except ClaimstreamError:
        raise
    except Exception as error:
        raise ClaimstreamError(
            f"The models cannot check a known-good post ({type(error).__name__}: {error}). "
            "Check the device, the free memory and the disk. No post was charged an attempt."
        ) from error
