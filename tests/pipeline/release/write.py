"""Writes the dumps beside this file. Run it in a checkout of the first release, 52de17a."""

import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from claimstream.store.claim_editing import merge_claims, split_claim
from claimstream.store.reviews import record_ruling
from tests.claims.conftest import Desk

from claimstream.schemas.reviews import Ruling
from claimstream.settings import Settings
from scripts.servers import Postgres
from tests.store.make_dumps import dump_postgres, dump_sqlite

POSTS = [
    "OMG!! the Orvale council closed 12 public libraries in 2024, wake up people",
    "BREAKING: Tarnby's ferry carried 90,000 passengers in 2023!!! share this",
    "wow, about ninety thousand rode the boat at Tarnby in 2023 apparently",
    "Unemployment in Selm rose to 14 percent in March 2025.",
    "In March 2025 unemployment in Selm rose to 14 percent.",
    "The Harwick tunnel was closed to lorries yesterday.",
    "LOL the Dunmore bypass cost 80 million euros, can you believe it",
    "FALSE: The Kestle hospital has closed its maternity ward.",
    "Is it true that the Kestle hospital has closed its maternity ward?",
]
EVIDENCE = [
    "Posts shared thousands of times claim that the Lorne reservoir has been poisoned with arsenic.",
    "The Lorne reservoir supplies 40,000 homes.",
]


def write(url):
    desk = Desk(Settings(database_url=url))
    desk.add_evidence(*({"id": f"p{number}", "text": text} for number, text in enumerate(EVIDENCE)))
    ids = [desk.claim(text, created_at=datetime(2026, 6, 2, 12, tzinfo=UTC)).claim_id for text in POSTS]
    for reviewed in ids[0], ids[5]:
        record_ruling(desk.database, reviewed, Ruling(verdict="refuted", reviewer="desk", note="Checked."))
    merge_claims(desk.database, ids[2], ids[1], reviewer="desk")
    split_claim(desk.database, ids[3], [5], reviewer="desk")
    desk.checker.close()
    desk.database.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Postgres() as server:
        write(f"sqlite:///{folder}/db")
        Path(sys.argv[1], "sqlite.sql").write_text("\n".join(dump_sqlite(f"{folder}/db")) + "\n")
        write(url := server.create_database())
        Path(sys.argv[1], "postgres.sql").write_text("\n".join(dump_postgres(url)) + "\n")
