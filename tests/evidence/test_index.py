import shutil
from datetime import date

import pytest

from claimstream.errors import UsageError
from claimstream.evidence import library
from claimstream.evidence.embedding import embed_pending
from claimstream.evidence.index import Index
from claimstream.models.embedder import Embedder
from claimstream.schemas.evidence import EvidenceCounts, Passage
from claimstream.settings import Settings
from claimstream.store.evidence.items import count_evidence, store_vectors, switch_embedder, unembedded_items
from tests.evidence.samples import BRIDGE, FERRY, LIBRARY, RUMOUR, jsonl, review

RETRIEVERS = ["dense", "bm25", "fused"]


@pytest.fixture(scope="module")
def embedder():
    return Embedder(Settings())


@pytest.fixture
def index_of(embedder):
    def build(rows, **settings):
        rows = [row if isinstance(row, dict) else {"text": row} for row in rows]
        passages = [Passage(id=str(number), **row) for number, row in enumerate(rows)]
        return Index.in_memory(Settings(**settings), passages, embedder.embed([row["text"] for row in rows]))

    return build


@pytest.fixture
def find(embedder):
    def find(index, claim, depth=5, as_of=None):
        index.refresh()
        return [
            item.searched_text for item in index.search([claim], embedder.embed([claim]), depth, as_of)[0]
        ]

    return find


def index_on(shelf):
    return Index.of_passages(shelf.database.settings, shelf.database)


@pytest.mark.parametrize("retriever", RETRIEVERS)
def test_the_passage_on_the_subject_comes_first_whatever_marks_the_claim_has(index_of, find, retriever):
    index = index_of([BRIDGE, LIBRARY, FERRY], retriever=retriever)
    assert find(index, 'key:"libraries AND (lending^ -', 1) == [LIBRARY]
    assert find(index_of([], retriever=retriever), BRIDGE) == []


def test_meaning_needs_no_shared_word_and_fusion_finds_what_either_does(index_of, find):
    found = {
        retriever: find(index_of([BRIDGE, LIBRARY, FERRY], retriever=retriever), "boat passengers", 1)
        for retriever in RETRIEVERS
    }
    assert found == {"dense": [FERRY], "bm25": [], "fused": [FERRY]}


@pytest.mark.parametrize("retriever", RETRIEVERS)
def test_as_of_hides_later_and_undated_passages_for_each_claim_apart(index_of, embedder, retriever):
    dates = [date(2020, 1, 1), date(2020, 1, 2), None]
    rows = [{"text": f"The bridge has {n} lanes.", "published_at": day} for n, day in enumerate(dates)]
    as_of = [date(2019, 12, 31), date(2020, 1, 1), date(2030, 1, 1), None]
    found = index_of(rows, retriever=retriever).search([BRIDGE] * 4, embedder.embed([BRIDGE] * 4), 5, as_of)
    assert [sorted(passage.id for passage in each) for each in found] == [
        [],
        ["0"],
        ["0", "1"],
        ["0", "1", "2"],
    ]


def test_syndicated_copies_take_one_place_but_a_changed_figure_or_a_denial_is_no_copy(index_of, find):
    copies = [BRIDGE, BRIDGE.upper(), f"ALDER, May 3 (Reuters) - {BRIDGE}"] * 5
    others = [BRIDGE.replace("2019", "2018"), BRIDGE.replace("opened", "never opened")]
    assert set(find(index_of(copies + others), BRIDGE, 3)) == {BRIDGE, *others}


@pytest.mark.parametrize("copies", [0, 9])
def test_the_first_few_of_a_search_are_those_of_the_whole_however_many_copies_lead(
    index_of, embedder, copies
):
    index = index_of([BRIDGE, *[BRIDGE.upper()] * copies, BRIDGE.replace("2019", "2018"), FERRY, LIBRARY])
    [whole], [first] = (index.search([BRIDGE], embedder.embed([BRIDGE]), 20, most=most) for most in (None, 2))
    assert len(whole) == 4
    assert first == whole[:2]


def test_excluded_publishers_go_by_name_or_domain(index_of, find, monkeypatch):
    monkeypatch.setenv("CLAIMSTREAM_EXCLUDED_PUBLISHERS", "daily tattle, www.tattle.example")
    rows = [
        {"text": BRIDGE, "publisher": "Daily Tattle"},
        {"text": FERRY, "url": "https://news.tattle.example/a"},
        {"text": LIBRARY, "url": "https://nottattle.example/a"},
    ]
    assert find(index_of(rows), BRIDGE) == [LIBRARY]


def test_an_open_index_catches_up_with_additions_and_removals(shelf_with, database_url, embedder, find):
    shelf = shelf_with(database_url=database_url)
    passages, fact_checks = index_on(shelf), Index.of_fact_checks(shelf.database.settings, shelf.database)
    shelf.add("a.jsonl", jsonl({"id": "bridge", "text": BRIDGE}, {"text": FERRY}, review()))
    assert find(passages, BRIDGE) == []

    assert [embed_pending(shelf.database, embedder, 3) for _ in range(2)] == [3, 0]
    assert (find(passages, RUMOUR), find(fact_checks, BRIDGE)) == ([BRIDGE, FERRY], [RUMOUR])
    version = int(passages.version)

    library.remove(shelf.database, "bridge")
    assert (find(passages, BRIDGE), len(passages)) == ([FERRY], 1)
    assert int(passages.version) > version


def test_an_item_that_two_workers_embed_at_once_is_indexed_once(shelf, embedder, find):
    shelf.add("a.txt", BRIDGE)
    [key] = unembedded_items(shelf.database, 10)
    embed_pending(shelf.database, embedder, 10)
    store_vectors(shelf.database, {key: b"late"})
    assert find(index := index_on(shelf), BRIDGE) == [BRIDGE]
    assert index.version == "1"


@pytest.fixture
def cached(shelf, embedder, find, monkeypatch):
    monkeypatch.setattr("claimstream.evidence.corpus._WORTH_SAVING", 2)
    shelf.add("a.txt", f"{BRIDGE}\n{FERRY}")
    embed_pending(shelf.database, embedder, 10)
    find(index_on(shelf), BRIDGE)
    return shelf.database.settings.home / "index" / "passage.zip"


def test_a_new_process_starts_from_the_cache_and_reads_only_later_changes(shelf, cached, embedder, find):
    saved = cached.stat()
    shelf.add("b.txt", LIBRARY)
    embed_pending(shelf.database, embedder, 10)
    assert [find(index_on(shelf), claim, 1) for claim in (FERRY, LIBRARY)] == [[FERRY], [LIBRARY]]
    assert cached.stat().st_ino == saved.st_ino
    assert list(cached.parent.iterdir()) == [cached]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:100], lambda data: data[:200] + bytes(3000) + data[3200:]]
)
def test_a_damaged_cache_is_rebuilt(shelf, cached, find, damage):
    cached.write_bytes(damage(cached.read_bytes()))
    assert find(index_on(shelf), FERRY) == [FERRY, BRIDGE]


def test_a_cache_from_another_database_is_rebuilt(shelf_with, cached, tmp_path, embedder, find):
    other = shelf_with(database_url=f"sqlite:///{tmp_path}/other.db")
    other.add("b.txt", f"{FERRY}\n{LIBRARY}")
    embed_pending(other.database, embedder, 10)
    assert find(index_on(other), FERRY, 1) == [FERRY]


def test_excluding_a_publisher_later_rebuilds_the_cache(shelf_with, cached, embedder, find):
    shelf = shelf_with()
    shelf.add("b.jsonl", jsonl(*({"text": text, "publisher": "Tattle"} for text in (LIBRARY, RUMOUR))))
    embed_pending(shelf.database, embedder, 10)
    assert LIBRARY in find(index_on(shelf), LIBRARY)
    assert LIBRARY not in find(index_on(shelf_with(excluded_publishers="Tattle")), LIBRARY)


def test_what_a_killed_process_left_is_cleared_away(shelf, cached, find):
    (cached.parent / "killed").mkdir()
    shutil.copy(cached, cached.parent / "killed" / "draft.zip")
    (cached.parent / "killed.lock").touch()
    find(index_on(shelf), BRIDGE)
    assert list(cached.parent.iterdir()) == [cached]


def test_another_embedder_is_refused_until_the_switch_and_then_the_first_one_is(
    shelf, shelf_with, cached, embedder
):
    other = shelf_with(embedding_model="another/embedder")
    with pytest.raises(UsageError, match="evidence reindex"):
        index_on(other).refresh()

    switch_embedder(other.database)
    assert count_evidence(other.database) == EvidenceCounts(passages=2, fact_checks=0, unembedded=2)
    (index := index_on(other)).refresh()
    assert len(index) == 0
    with pytest.raises(UsageError, match="another/embedder"):
        embed_pending(shelf.database, embedder, 10)
