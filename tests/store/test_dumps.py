import json

import pytest
from alembic import command
from sqlalchemy import text

from claimstream.errors import UsageError
from claimstream.schemas.claims import ClaimFilter
from claimstream.schemas.events import Lane
from claimstream.schemas.results import Result
from claimstream.settings import Settings
from claimstream.store import migrations
from claimstream.store.claims.indexes import claims_sharing_words
from claimstream.store.claims.reviews import list_reviews
from claimstream.store.claims.undoing import undo_act
from claimstream.store.database import Database, upgrade_schema
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.ranking import Ranking
from claimstream.store.tables.base import metadata
from tests.store.make_dumps import FOLDER, restore
from tests.store.scenes import arrival, count_rows, drain, results, states


@pytest.mark.parametrize("revision", sorted({path.name.partition("-")[0] for path in FOLDER.glob("*.sql")}))
def test_a_database_of_an_earlier_release_opens_whole_and_work_goes_on(database_url, revision):
    with Database(Settings(database_url=database_url)) as database:
        path = FOLDER / f"{revision}-{'postgres' if database.is_postgres else 'sqlite'}.sql"
        saved = json.loads(path.with_suffix(".json").read_text())
        restore(database, database_url, path.read_text(encoding="utf-8"))
        upgrade_schema(database)
        with database.write() as transaction:
            command.check(migrations.alembic_config(transaction.connection))

        ledger = Ledger(database)
        assert {name: count_rows(ledger, metadata.tables[name]) for name in saved["rows"]} == saved["rows"]
        assert states(ledger) == saved["states"]
        assert list(results(ledger).values()) == list(map(Result.model_validate, saved["results"]))
        assert ledger.cursor("jetstream") == "42"
        assert ledger.status().jobs["recheck"].pending == saved["rows"].get("jobs", 0)
        with database.read() as transaction:
            assert len(claims_sharing_words(transaction, "The tolls have doubled.", 9)) == 1
        assert count_rows(ledger, metadata.tables["citations"]) >= saved["rows"]["claims"]

        receipt = ledger.accept(
            [arrival("waiting"), arrival("0", platform="bluesky"), arrival("new")], Lane.LIVE
        )
        assert (receipt.new, receipt.duplicates) == (1, 2)
        ledger.reclaim()
        drain(ledger)
        assert states(ledger)["checked"] == saved["states"]["checked"] + saved["states"]["pending"] + 1


def test_the_first_releases_claims_lose_erased_words_can_be_searched_and_their_reviews_undone(database_url):
    with Database(Settings(database_url=database_url)) as database:
        path = FOLDER / f"0001-{'postgres' if database.is_postgres else 'sqlite'}.sql"
        restore(database, database_url, path.read_text(encoding="utf-8"))
        with database.write() as transaction:
            transaction.execute(text("UPDATE claims SET text = 'Left behind.' WHERE text LIKE 'Tolls%'"))
            transaction.execute(text("UPDATE posts SET text = text || ' #Toll' WHERE text LIKE 'Tolls%'"))
        upgrade_schema(database)

        ranking = Ranking(database)
        [tolls] = ranking.page(ClaimFilter(search="DOUBLED #toll")).claims
        assert (tolls.text.startswith("Tolls"), tolls.review_note) == (True, "It did.")
        ruling, merge = list_reviews(database)
        undo_act(database, ruling.claim_id, ruling.id, reviewer="Bo")
        assert ranking.one(tolls.claim_id).basis == "evidence"
        with pytest.raises(UsageError, match="Split them out"):
            undo_act(database, merge.claim_id, merge.id, reviewer="Bo")


def test_the_current_schema_has_its_dumps():
    assert len(list(FOLDER.glob(f"{migrations.latest_revision()}-*.sql"))) == 2
