"""Search by meaning: FAISS inner product over unit vectors."""

from collections.abc import Sequence

import faiss
import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class VectorIndex:
    def __init__(self) -> None:
        self._index: faiss.Index | None = None  # the first vectors tell the dimension

    def add(self, keys: Sequence[int], vectors: Vectors) -> None:
        if self._index is None:
            self._index = faiss.IndexIDMap(faiss.IndexFlatIP(vectors.shape[1]))
        self._index.add_with_ids(vectors, np.asarray(keys, dtype=np.int64))

    def remove(self, keys: Sequence[int]) -> None:
        if self._index is not None:
            self._index.remove_ids(np.asarray(keys, dtype=np.int64))

    def search(
        self, vectors: Vectors, depth: int, allowed: NDArray[np.bool_] | None = None
    ) -> list[list[int]]:
        """The nearest keys for each vector. With `allowed`, only keys at which that array is true."""
        if self._index is None:
            return [[] for _ in vectors]
        parameters = faiss.SearchParameters()
        if allowed is not None:
            # FAISS only borrows the bitmap and the selector, so both need a name until the search ends.
            bitmap = np.packbits(allowed, bitorder="little")
            parameters.sel = selector = faiss.IDSelectorBitmap(bitmap)  # noqa: F841
        scores, keys = self._index.search(vectors, depth, params=parameters)
        ranked = np.take_along_axis(keys, np.lexsort((keys, -scores)), axis=1)
        return [row[row >= 0].tolist() for row in ranked]
