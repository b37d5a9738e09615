"""The passages and fact-checks that a claim would be judged on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, zip_longest

from claimstream.claims.framing import DENIAL
from claimstream.claims.matcher import CANDIDATES, query_of
from claimstream.evidence.index import EvidenceIndex, FactCheckIndex
from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.changes import latest_change
from claimstream.store.database import Database


@dataclass(frozen=True, slots=True)
class Case:
    """A claim to be judged as of a day, with the cleaned post whose main claim it is."""

    claim: StoredClaim
    as_of: date | None = None
    post: str | None = None
    row: int = 0  # of the batch: the post that is charged the time
    received: str | None = None  # that post before it was cleaned

    @property
    def key(self) -> tuple[str, date | None]:
        return self.claim.id, self.as_of

    @property
    def subject(self) -> str:
        """What is looked up: the claim or, if it denies a rumour, that rumour."""
        return self.claim.text.removeprefix(DENIAL)

    @property
    def query(self) -> str:
        """What fact-checks are matched with."""
        return query_of(self.subject, self.post, self.received)


@dataclass(frozen=True, slots=True)
class Retrieved:
    passages: list[Passage]
    fact_checks: list[FactCheck]

    @property
    def digest(self) -> str:
        """While this stays the same, the same models would give the same verdict."""
        return digest(*sorted(item.model_dump_json() for item in [*self.passages, *self.fact_checks]))


class Searcher:
    """Searches the database's evidence or, with no database, the given texts."""

    def __init__(
        self, settings: Settings, database: Database | None, embedder: Embedder, texts: Iterable[str]
    ) -> None:
        self._profile = settings.models
        self._database = database
        self._embedder = embedder
        if database:
            self._passages = EvidenceIndex.of_passages(settings, database)
            self._fact_checks = FactCheckIndex.of_fact_checks(settings, database)
        else:
            passages = [Passage(id=digest(text), text=text) for text in dict.fromkeys(texts)]
            self._passages = EvidenceIndex.in_memory(
                settings, passages, embedder.embed([one.text for one in passages])
            )
            self._fact_checks = FactCheckIndex.in_memory(settings, [], embedder.embed([]))
        self.version = self._passages.version

    def refresh(self) -> None:
        """The version is read first, so the indexes hold at least all that it stands for."""
        if self._database:
            with self._database.read() as transaction:
                version = str(latest_change(transaction, [ChangeKind.PASSAGE, ChangeKind.FACT_CHECK]))
            if version != self.version:
                self._passages.refresh()
                self._fact_checks.refresh()
                self.version = version

    def search(self, cases: Sequence[Case], vectors: Floats) -> list[Retrieved]:
        subjects, days = [case.subject for case in cases], [case.as_of for case in cases]
        passages = self._passages.search(subjects, vectors, self._profile.retrieve_depth, days)
        fact_checks = (
            self._find_fact_checks(cases, vectors) if len(self._fact_checks) else [[] for _ in cases]
        )
        return [
            Retrieved([] if case.claim.traits.obstacle else found[: self._profile.rerank_depth], rated)
            for case, found, rated in zip(cases, passages, fact_checks, strict=True)
        ]

    def _find_fact_checks(self, cases: Sequence[Case], vectors: Floats) -> list[list[FactCheck]]:
        """By the post as well as its claim, as the telling names are often in another sentence."""
        found = self._fact_checks.search(
            [case.subject for case in cases], vectors, CANDIDATES, [case.as_of for case in cases]
        )
        posts = {row: query for row, case in enumerate(cases) if (query := case.query) != case.subject}
        texts, days = list(posts.values()), [cases[row].as_of for row in posts]
        for row, by_post in zip(
            posts, self._fact_checks.search(texts, self._embedder.embed(texts), CANDIDATES, days), strict=True
        ):
            in_turn = chain.from_iterable(zip_longest(by_post, found[row]))
            found[row] = list(dict.fromkeys(filter(None, in_turn)))[:CANDIDATES]
        return found
