import subprocess
import sys

import pytest

from claimstream.errors import InputError
from claimstream.evidence import library
from claimstream.schemas.evidence import Passage, Tally
from claimstream.store.evidence.origins import OriginPass, list_origins
from claimstream.store.tables import evidence_origins
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, RUMOUR, jsonl, review


@pytest.fixture
def shelf(shelf_with, database_url):
    return shelf_with(database_url=database_url)


def test_adding_twice_adds_once_and_a_changed_document_replaces_its_passages(shelf):
    assert shelf.add("town.txt", f"{BRIDGE}\n\n{LIBRARY}") == Tally(passages=2)
    assert shelf.add("town.txt", f"{BRIDGE}\n\n{LIBRARY}") == Tally(known=2)
    assert shelf.add("town.txt", f"{BRIDGE}\n\n{FERRY}") == Tally(passages=2, removed=2)
    assert shelf.texts == [BRIDGE, FERRY]


def test_what_an_older_reader_stored_is_named_until_it_is_added_again(shelf):
    files = {"a.md": f"# Roads\n\n{BRIDGE}", "b.csv": f"id,title,text\n7,Boats,{FERRY}"}
    stored = [Passage(id="a.md#0a1b2c3d", text=f"Roads\n{BRIDGE}"), Passage(id="7", text=FERRY)]
    paths = [str(shelf.write(name, content).resolve()) for name, content in files.items()]
    for path, passage in zip(paths, stored, strict=True):
        reading = OriginPass(shelf.database, path)
        reading.add([passage])
        reading.finish()
    with shelf.database.write() as transaction:
        transaction.execute(evidence_origins.update().values(reader=None))
    library.add_rows(shelf.database, [{"text": LIBRARY}], "api")
    assert library.outdated(shelf.database) == {paths[0]}

    assert shelf.add(shelf.folder) == Tally(passages=2, removed=2)
    assert [(item.title, item.text) for item in shelf.items[1:]] == [("Roads", BRIDGE), ("Boats", FERRY)]
    assert shelf.items[2].id == "7"
    assert library.outdated(shelf.database) == set()


def test_files_that_reuse_an_id_lose_neither_and_a_shared_row_stays_until_both_are_removed(shelf):
    shelf.add("a.jsonl", jsonl({"id": 1, "text": BRIDGE}, {"id": 2, "text": FERRY}))
    shelf.add("b.jsonl", jsonl({"id": 1, "text": LIBRARY}, {"id": 2, "text": FERRY}))
    assert [(item.id, item.text) for item in shelf.items] == [("1", BRIDGE), ("2", FERRY), ("1", LIBRARY)]
    assert [origin.passages for origin in list_origins(shelf.database)] == [2, 2]

    assert library.remove(shelf.database, str(shelf.folder / "a.jsonl")) == 1
    assert shelf.texts == [FERRY, LIBRARY]
    assert library.remove(shelf.database, "2") == 1
    assert shelf.texts == [LIBRARY]
    with pytest.raises(InputError, match="No file, URL or id is called 2"):
        library.remove(shelf.database, "2")


def test_a_folder_is_added_past_its_bad_files_and_removed_without_its_namesakes(shelf):
    shelf.add("notes2/ferry.txt", FERRY)
    shelf.write("notes/deep/bridge.MD", BRIDGE)
    shelf.write("notes/.git/config.txt", LIBRARY)
    shelf.write("notes/broken.pdf", "not a PDF")
    shelf.write("notes/photo.jpg", "")
    assert shelf.add(shelf.folder / "notes") == Tally(passages=1, rejects=2)
    assert "broken.pdf is damaged" in str(shelf.notices[0])

    assert library.remove(shelf.database, f"{shelf.folder}/notes/") == 1
    assert shelf.texts == [FERRY]


@pytest.mark.parametrize("spoilt", ["", "{broken\n", jsonl({"words": LIBRARY})])
def test_a_spoilt_file_does_not_replace_a_good_one(shelf_with, spoilt):
    shelf = shelf_with()
    shelf.add("a.jsonl", jsonl({"text": BRIDGE}))
    with pytest.raises(InputError, match=r"a\.jsonl"):
        shelf.add("a.jsonl", spoilt)
    assert shelf.texts == [BRIDGE]


def test_two_readings_of_one_origin_at_once_lose_nothing(shelf):
    earlier, later = OriginPass(shelf.database, "a"), OriginPass(shelf.database, "a")
    for reading in (later, earlier):
        reading.add([Passage(id="1", text=BRIDGE)])
    assert earlier.finish() + later.finish() == Tally()
    assert shelf.texts == [BRIDGE]


def test_rows_given_one_by_one_add_up_and_unstorable_characters_are_replaced(shelf):
    library.add_rows(shelf.database, [{"text": "A NUL \0 and a surrogate \ud800."}], "api")
    library.add_rows(shelf.database, [review()], "api")
    assert shelf.texts == ["A NUL \ufffd and a surrogate \ufffd.", RUMOUR]


def test_the_library_loads_neither_faiss_nor_torch():
    code = "import sys, claimstream.evidence.library; print({'faiss', 'torch'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
