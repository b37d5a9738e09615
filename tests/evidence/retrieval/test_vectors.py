import numpy as np
import pytest

from claimstream.evidence.retrieval.vectors import VectorIndex


@pytest.fixture(scope="module")
def vectors():
    random = np.random.default_rng(0)
    points = (
        random.normal(size=(100, 32))[random.integers(100, size=5000)] + random.normal(size=(5000, 32)) / 2
    )
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)


@pytest.fixture(autouse=True)
def _a_fifth_of_the_clusters_is_read(monkeypatch):
    monkeypatch.setattr("claimstream.evidence.retrieval.vectors._CLUSTERS_READ", 24)


def grown(vectors, approximate_from):
    index = VectorIndex(approximate_from, threads=1)
    for start in range(0, len(vectors), 500):
        index.add(range(start, start + 500), vectors[start : start + 500])
    return index


@pytest.mark.parametrize("every", [None, 50])
def test_a_large_index_turns_approximate_and_finds_nearly_the_same_even_through_a_filter(vectors, every):
    exact, approximate = grown(vectors, 10_000), grown(vectors, 1000)
    assert (exact.is_approximate, approximate.is_approximate) == (False, True)
    allowed = every and np.arange(len(vectors)) % every == 0
    pairs = zip(*(index.search(vectors[:100], 20, allowed) for index in (exact, approximate)), strict=True)
    assert np.mean([len(set(wanted) & set(found)) / 20 for wanted, found in pairs]) > 0.95


def test_an_approximate_index_takes_additions_and_removals_and_survives_saving(vectors, tmp_path):
    index = grown(vectors, 1000)
    index.add([7000], -vectors[:1])
    index.remove([1])
    index.save(tmp_path / "vectors")
    added, removed = VectorIndex(1000, file=tmp_path / "vectors").search(
        np.stack([-vectors[0], vectors[1]]), 5
    )
    assert added[0] == 7000
    assert 1 not in removed


def test_of_equal_vectors_the_lower_key_leads(vectors):
    index = VectorIndex(1000)
    index.add([9, 3, 5], vectors[[0, 0, 0]])
    assert index.search(vectors[:1], 5) == [[3, 5, 9]]
