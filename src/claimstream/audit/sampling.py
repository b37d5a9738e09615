"""Drawing a sample, and the sheet that coders fill in."""

import heapq
from collections import Counter, defaultdict
from pathlib import Path

from claimstream.audit.design import allocate
from claimstream.audit.keys import id_key, text_key
from claimstream.errors import UsageError
from claimstream.exports.saving import save
from claimstream.exports.writers import for_excel, write_table
from claimstream.schemas.audits import Drawn, Sample, Stratum
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.values import digest
from claimstream.store.audits import read_posts, record_sample, stream_collection
from claimstream.store.database import Database

COLUMNS = ("post_id", "text", "label")


def write_sample(database: Database, only: ResultFilter, size: int, seed: int, output: Path) -> Sample:
    sizes, chosen = _draw(database, only, size, seed)
    posts = read_posts(database, [number for number, _ in chosen])
    rows, drawn = [], []
    for number, stratum in chosen:
        post_id, text = posts.get(number, ("", ""))  # retention may have pruned it this very moment
        rows.append({"post_id": post_id, "text": text})
        drawn.append(Drawn(number, stratum, id_key(post_id), text_key(text)))
    sheet = b"".join(for_excel(write_table(COLUMNS, rows)))
    if output.is_file() and output.read_bytes() not in (sheet, b""):
        raise UsageError(f"{output} exists, and may hold a coder's labels. Name another file, or delete it.")
    sample = Sample(seed, only, sizes, tuple(drawn))
    save([sheet], output)
    record_sample(database, sample)
    return sample


def _draw(
    database: Database, only: ResultFilter, size: int, seed: int
) -> tuple[Counter[Stratum], list[tuple[int, Stratum]]]:
    """Each post has a lot that depends only on the seed and its key. A stratum's highest lots are drawn."""
    sizes: Counter[Stratum] = Counter()
    highest: defaultdict[Stratum, list[tuple[str, int]]] = defaultdict(list)
    for number, key, stratum in stream_collection(database, only):
        sizes[stratum] += 1
        keep = heapq.heappush if sizes[stratum] <= size else heapq.heappushpop
        keep(highest[stratum], (digest(str(seed), key), number))
    if not sizes:
        raise UsageError("There is no post to sample. Check the filters, or run `claimstream backfill`.")
    # Hashed again for the sheet's order, or the posts of a small stratum would all come at one end.
    shuffled = sorted(
        (digest(lot), number, stratum)
        for stratum, count in allocate(sizes, size).items()
        for lot, number in heapq.nlargest(count, highest[stratum])
    )
    return sizes, [(number, stratum) for _, number, stratum in shuffled]
