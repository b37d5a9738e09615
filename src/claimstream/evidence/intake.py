"""Storing what a reader finds, a batch at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from claimstream.errors import InputError
from claimstream.evidence.rows import Caveat, Found
from claimstream.evidence.wiki import Forecast
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import FactCheck, Passage, Tally
from claimstream.store.evidence.origins import OriginPass

_BATCH = 500


@dataclass(frozen=True, slots=True)
class Listener:
    """`notice` hears of each reject and caveat, and `progress` gets a line to show in place of the last.

    `forecast` hears how long a large wiki dump will take.
    """

    notice: Callable[[Reject], None] = lambda _: None
    progress: Callable[[str], None] = lambda _: None
    forecast: Callable[[Forecast], None] = lambda _: None


def take_in(found: Iterable[Found], origin_pass: OriginPass, name: str, listener: Listener) -> Tally:
    """Raises `InputError` if nothing is usable, so that a spoilt file never replaces a good one."""
    tally, first_reject, read = Tally(), None, 0
    batch: list[Passage | FactCheck] = []
    for item in found:
        if isinstance(item, Reject):
            listener.notice(item)
            if not isinstance(item, Caveat):
                tally += Tally(rejects=1)
                first_reject = first_reject or item
            continue
        batch.append(item)
        read += 1
        if len(batch) == _BATCH:
            tally += origin_pass.add(batch)
            batch = []
            listener.progress(f"Reading {name}: {read:,} so far")
    if not read:
        raise InputError(
            f"{name} has no usable evidence: {first_reject.reason if first_reject else 'no text'}."
        )
    return tally + origin_pass.add(batch)
