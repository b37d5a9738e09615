"""Files that a database has from the first release, and that are now read better.

release_posts.jsonl holds the keys and posts that the code of that release made of the files in release/.
"""

import json
from pathlib import Path

import pytest

from claimstream.exports.join import join_results
from claimstream.exports.results import Contents
from claimstream.formats.post_fields import Overrides
from claimstream.producer.backfill import Backfill
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.exports import Format
from claimstream.schemas.ledger import Selection
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from tests.formats.saved import read

FOLDER = Path(__file__).with_name("release")
RELEASED = list(map(json.loads, FOLDER.with_name("release_posts.jsonl").read_text().splitlines()))
FILES = sorted(FOLDER.iterdir())


@pytest.fixture
def database():
    with open_database(Settings()) as database:
        yield database


def store_as_released(database, path):
    rows = [row for row in RELEASED if row["source"] == path.name]
    posts = [Post(**{name: value for name, value in row.items() if name != "key"}) for row in rows]
    assert [post.key for post in posts] == [row["key"] for row in rows]
    Ledger(database).accept(list(map(Arrival, posts)), Lane.BACKFILL)
    return posts


def new_posts(database, path):
    return sum(step.receipt.new for step in Backfill(Ledger(database), Overrides()).accept(path, print))


def joined_statuses(database, path):
    rows = b"".join(join_results(database, path, Format.JSONL, Overrides(), Contents())).splitlines()
    return {json.loads(row)["status"] for row in rows}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
@pytest.mark.parametrize("status", ["pending", "deleted"])
def test_a_rerun_adds_nothing_and_a_join_finds_every_row(database, path, status):
    store_as_released(database, path)
    if status == "deleted":
        erase_selection(database, Selection(source=path.name))
    assert new_posts(database, path) == 0
    assert joined_statuses(database, path) == {status}


@pytest.mark.parametrize("name", ["crowdtangle.csv", "whatsapp.txt"])
def test_made_ids_are_those_of_the_release(name):
    ids = [post.id for post in read(FOLDER / name).posts]
    assert ids == [row["id"] for row in RELEASED if row["source"] == name][: len(ids)]


def test_a_new_database_gets_the_better_reading(database):
    path = FOLDER / "reddit.csv"
    assert new_posts(database, path) == 2
    results = Results(database).by_key({post.key for post in read(path).posts})
    assert {result.text for result in results.values()} == {
        "The dam is empty\n\nLook at this",
        "The ferry has stopped",
    }


def test_posts_that_were_stored_with_no_text_get_theirs(database):
    keys = {post.key for post in store_as_released(database, FOLDER / "twscrape.jsonl")}
    new_posts(database, FOLDER / "twscrape.jsonl")
    texts = {result.text for result in Results(database).by_key(keys).values()}
    assert texts == {"The dam is empty", "The ferry has stopped"}
