"""Short ways to bring jobs into a state."""

from claimstream.evidence import library
from claimstream.schemas.claims import CheckedClaim, Rechecked
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.results import Citation, Versions
from claimstream.store.changes import evidence_version
from claimstream.store.claims.rechecks import claims_after, finish_rechecks, finish_search
from claimstream.store.evidence.items import store_vectors, unembedded_items
from tests.store.scenes import claim

OPENED = {"id": "p1", "text": "The bridge opened in May."}  # what the written verdicts cite


def embed(database):
    store_vectors(database, dict.fromkeys(unembedded_items(database, 1000), b"vector"))


def add_evidence(database, *rows):
    library.add_rows(database, rows, origin="notes")
    embed(database)


def backlog(ledger):
    return {
        kind: (one.pending, one.failed)
        for kind, one in ledger.status().jobs.items()
        if one.pending + one.failed
    }


def find(jobs, *ids):
    """New evidence whose search finds these claims."""
    add_evidence(jobs.database, {"text": f"A passage, after change {version(jobs.database)}."})
    search = jobs.take(JobKind.SEARCH, 1)
    finish_search(jobs.database, search, {search.subjects[0]: ids})


def version(database):
    with database.read() as transaction:
        return evidence_version(transaction)


def finish(database, lease, verdict, citing="p1"):
    cited = (Citation(id=citing, text=OPENED["text"], relevance=1, weight=1),)
    rechecked = [
        Rechecked(
            old, CheckedClaim.of(one, claim(one.text, verdict).model_copy(update={"evidence": cited}), "r")
        )
        for one, (old,) in claims_after(database, "", 100, lease.subjects)
    ]
    versions = Versions(profile="fast", models="m1", evidence=str(version(database)))
    return finish_rechecks(database, lease, rechecked, versions)[0]
