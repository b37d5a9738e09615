"""The approximate index against exact search, on vectors derived from real ones.

Each vector is a real passage's, moved by noise that is shaped like the real vectors' own spread. The queries
are real claims. Exact search runs beside the build, a block at a time, so that it takes no memory.
"""

import argparse
import json
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import faiss
import numpy as np
import psutil

from benchmarks.works import DATA
from claimstream.evidence.retrieval.vectors import VectorIndex, Vectors
from claimstream.evidence.retrieval.words import WordIndex
from claimstream.models.embedder import Embedder
from claimstream.settings import Settings

DEPTH = 100
BLOCK = 20_000  # as when an index catches up with the change log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000, help="passages in the index")
    parser.add_argument("--real", type=int, default=10_000, help="real passages to embed")
    parser.add_argument("--queries", type=int, default=200)
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()

    settings = Settings()
    texts = column(options.data / "evidence/passages.jsonl", "text", options.real)
    claims = column(options.data / "verdicts/quantemp_train.jsonl", "claim", options.queries)
    embedder = Embedder(settings)
    real, queries = embedder.embed(texts), embedder.embed(claims)

    before = peak = resident_megabytes()
    index = VectorIndex(settings.approximate_index_from, settings.threads)
    exact = faiss.ResultHeap(len(queries), DEPTH, keep_max=True)
    build_seconds = exact_seconds = 0.0
    for keys, block in derived(real, options.size):
        build_seconds += timed(index.add, keys, block)
        peak = max(peak, resident_megabytes())
        exact_seconds += timed(faiss.knn, queries[:1], block, DEPTH, faiss.METRIC_INNER_PRODUCT)
        scores, places = faiss.knn(queries, block, min(DEPTH, len(block)), faiss.METRIC_INNER_PRODUCT)
        exact.add_result(scores, places + keys.start)
    exact.finalize()

    found = index.search(queries, DEPTH)
    recall = np.mean([len(set(ours) & set(best)) / DEPTH for ours, best in zip(found, exact.I, strict=True)])
    seconds = [timed(index.search, query[None], DEPTH) for query in queries]
    adding_seconds = timed(index.add, range(options.size, options.size + 10), real[:10])
    kind = "approximate" if index.is_approximate else "exact"
    print(f"{options.size:,} vectors from {len(real):,} real ones, {kind}")
    print(f"recall@{DEPTH}     {recall:.3f}")
    print(f"one query      {spread(seconds)}; exact search takes {exact_seconds / np.median(seconds):.1f}x")
    print(f"memory         {peak - before:,.0f} MB; uncompressed {options.size * real[0].nbytes / 1e6:,.0f}")
    print(f"build          {build_seconds:.1f} s; adding ten more takes {adding_seconds * 1000:.1f} ms")
    whole = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"whole process  {whole:,.0f} MB at its peak, with the embedder")
    measure_words(texts, claims, options.size)


def measure_words(texts: Sequence[str], claims: Sequence[str], size: int) -> None:
    """The real texts are repeated, so every word is as common as it is in them."""
    with TemporaryDirectory() as folder:
        index, build_seconds = WordIndex(Path(folder)), 0.0
        for start in range(0, size, BLOCK):
            keys = range(start, min(start + BLOCK, size))
            build_seconds += timed(
                index.add, keys, (texts[key % len(texts)] for key in keys), [1] * len(keys)
            )
        seconds = [timed(index.search, claim, DEPTH) for claim in claims]
        megabytes = sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6
    print(f"BM25 beside it {spread(seconds)}; {megabytes:,.0f} MB on disk; built in {build_seconds:.1f} s")


def derived(real: Vectors, size: int) -> Iterator[tuple[range, Vectors]]:
    """The noise is as large as the real spread, so a vector's cosine with its original is about 0.7."""
    random = np.random.default_rng(0)
    _, widths, axes = np.linalg.svd(real - real.mean(axis=0), full_matrices=False)
    shape = widths[:, None] * axes / np.float32(np.sqrt(len(real)))
    for start in range(0, size, BLOCK):
        keys = range(start, min(start + BLOCK, size))
        block = random.standard_normal((len(keys), len(shape)), np.float32) @ shape
        block += real[random.integers(len(real), size=len(keys))]
        faiss.normalize_L2(block)
        yield keys, block


def column(path: Path, name: str, limit: int) -> list[str]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line)[name] for line in islice(lines, limit)]


def timed(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def spread(seconds: Sequence[float]) -> str:
    return f"{np.median(seconds) * 1000:.1f} ms median, {np.percentile(seconds, 95) * 1000:.1f} ms at p95"


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


if __name__ == "__main__":
    main()
