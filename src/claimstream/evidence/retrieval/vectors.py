"""Search by meaning: FAISS inner product over unit vectors, exact at first and approximate once large."""

from collections.abc import Iterator, Sequence
from math import ceil, isqrt
from pathlib import Path

import faiss
import numpy as np
from faiss.contrib.inspect_tools import get_invlist
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

_SAMPLES_A_CLUSTER = 48
_CLUSTERS_READ = 112  # by measurement: see benchmarks/index.py
_BLOCK = 4096


class VectorIndex:
    """From `approximate_from` vectors on, each takes a byte a dimension and only near clusters are read."""

    def __init__(self, approximate_from: int, threads: int | None = None, file: Path | None = None) -> None:
        self._approximate_from = approximate_from
        self._threads = threads
        # A new index waits for its first vectors, which tell the dimension.
        self._index: faiss.Index | None = faiss.read_index(str(file)) if file and file.exists() else None

    @property
    def is_approximate(self) -> bool:
        return isinstance(self._index, faiss.IndexIVF)

    def add(self, keys: Sequence[int], vectors: Vectors) -> None:
        self._keep_to_thread_budget()
        if self._index is None:
            self._index = faiss.IndexIDMap(faiss.IndexFlatIP(vectors.shape[1]))
        self._index.add_with_ids(vectors, np.asarray(keys, dtype=np.int64))
        # Clusters are drawn again at each fourfold growth, so the cost of that for each vector is constant.
        outgrown_at = self._index.nlist**2 if self.is_approximate else self._approximate_from
        if self._index.ntotal >= outgrown_at:
            self._index = _clustered(self._index)

    def remove(self, keys: Sequence[int]) -> None:
        if self._index is not None:
            self._index.remove_ids(np.asarray(keys, dtype=np.int64))

    def search(
        self, vectors: Vectors, depth: int, allowed: NDArray[np.bool_] | None = None
    ) -> list[list[int]]:
        """The nearest keys for each vector. With `allowed`, only keys at which that array is true."""
        if self._index is None:
            return [[] for _ in vectors]
        self._keep_to_thread_budget()
        parameters = faiss.SearchParameters()
        if self.is_approximate:
            # The fewer vectors a filter allows, the more clusters it takes to meet as many of them.
            share = 1 if allowed is None else max(int(allowed.sum()), 1) / len(allowed)
            probes = ceil(_CLUSTERS_READ / share)
            parameters = faiss.SearchParametersIVF(nprobe=min(probes, self._index.nlist))
        if allowed is not None:
            # FAISS only borrows the bitmap and the selector, so both need a name until the search ends.
            bitmap = np.packbits(allowed, bitorder="little")
            selector = faiss.IDSelectorBitmap(bitmap)
            parameters.sel = selector
        scores, keys = self._index.search(vectors, depth, params=parameters)
        ranked = np.take_along_axis(keys, np.lexsort((keys, -scores)), axis=1)
        return [row[row >= 0].tolist() for row in ranked]

    def save(self, file: Path) -> None:
        if self._index is not None:
            faiss.write_index(self._index, str(file))

    def _keep_to_thread_budget(self) -> None:
        if self._threads:  # OpenMP keeps this number for each calling thread, so once is not enough
            faiss.omp_set_num_threads(self._threads)


def _clustered(old: faiss.Index) -> faiss.Index:
    clusters = 2 * isqrt(old.ntotal)
    by_residual = False  # so that a code can be decoded without its cluster's centre
    new = faiss.IndexIVFScalarQuantizer(
        faiss.IndexFlatIP(old.d),
        old.d,
        clusters,
        faiss.ScalarQuantizer.QT_8bit,
        faiss.METRIC_INNER_PRODUCT,
        by_residual,
    )
    new.cp.min_points_per_centroid = 1  # or FAISS writes advice on a small index to standard error
    step = max(1, old.ntotal // (clusters * _SAMPLES_A_CLUSTER))
    new.train(np.concatenate([vectors[::step].copy() for _, vectors in _blocks(old)]))
    for keys, vectors in _blocks(old):
        new.add_with_ids(vectors, keys)
    return new


def _blocks(index: faiss.Index) -> Iterator[tuple[NDArray[np.int64], Vectors]]:
    """The keys and vectors, a few at a time: all at once they would take four times the index's memory."""
    if isinstance(index, faiss.IndexIVF):
        for cluster in range(index.nlist):
            keys, codes = get_invlist(index.invlists, cluster)
            if len(keys):
                yield keys, index.sq.decode(codes)
    else:
        keys = faiss.vector_to_array(index.id_map)
        for start in range(0, len(keys), _BLOCK):
            block = keys[start : start + _BLOCK]
            yield block, index.index.reconstruct_n(start, len(block))
