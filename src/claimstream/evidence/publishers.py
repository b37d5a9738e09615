"""Publishers that the user has excluded."""

from collections.abc import Collection

from claimstream.formats.urls import host_of
from claimstream.schemas.evidence import FactCheck, Passage


def is_excluded(item: Passage | FactCheck, excluded: Collection[str]) -> bool:
    """An entry matches the publisher's name, or the URL's domain with everything below it."""
    if not excluded:
        return False
    names = [f".{name.strip().casefold()}" for name in (item.publisher, host_of(item.url)) if name]
    endings = tuple(f".{(host_of(entry) or entry).casefold().removeprefix('www.')}" for entry in excluded)
    return any(name.endswith(endings) for name in names)
