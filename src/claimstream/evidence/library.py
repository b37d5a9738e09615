"""Adding and removing evidence. Nothing here loads a model: what is added waits for `embed_pending`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from claimstream.errors import InputError
from claimstream.evidence.file_kinds import SUFFIXES
from claimstream.evidence.intake import Listener, take_in
from claimstream.evidence.reading import EvidenceFile
from claimstream.evidence.rows import RowReader
from claimstream.evidence.web.sites import read_site
from claimstream.formats.reader import RECORD_SUFFIXES
from claimstream.formats.streams import format_suffix
from claimstream.formats.urls import is_url
from claimstream.printing import printable
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import Tally
from claimstream.schemas.values import storable
from claimstream.store.database import Database
from claimstream.store.evidence.origins import (
    OriginPass,
    has_origin,
    read_by_older_code,
    remove_by_id,
    remove_origin,
)

_UNHEARD = Listener()


def add(
    database: Database, target: str | Path, listener: Listener = _UNHEARD, text_field: str | None = None
) -> Tally:
    """Add a file, a folder or a URL. What a file or a URL gave before, and gives no longer, is removed."""
    if is_url(str(target)):
        return read_site(database, str(target), listener, text_field)
    path = Path(target)
    if path.is_dir():
        return _add_folder(database, path, listener, text_field)
    if not path.is_file():
        raise InputError(f"{path} is not a file, a folder or an http(s):// address.")
    return add_file(database, path, str(path.resolve()), listener, text_field)


def add_file(
    database: Database, path: Path, origin: str, listener: Listener = _UNHEARD, text_field: str | None = None
) -> Tally:
    """`origin` is the name under which the file is listed, replaced and removed."""
    origin_pass = OriginPass(database, origin)
    file = EvidenceFile(path, path.name, database.settings, text_field)
    return take_in(file.read(listener.forecast), origin_pass, file.name, listener) + origin_pass.finish()


def add_rows(
    database: Database, rows: Iterable[Mapping[str, Any]], origin: str, listener: Listener = _UNHEARD
) -> Tally:
    """Add records as a JSONL file has them, beside those that the origin holds already."""
    reader = RowReader(origin, lambda: database.settings.date_order)
    found = (item for line, row in enumerate(rows, 1) for item in reader.record(row, line))
    return take_in(found, OriginPass(database, origin), origin, listener)


def remove(database: Database, target: str) -> int:
    """Remove an origin, by its name or path, or else the items with this id. Returns how many items went."""
    if name := origin_name(database, target):
        return remove_origin(database, name)
    if target and (removed := remove_by_id(database, target)):
        return removed
    raise InputError(
        f"No file, URL or id is called {printable(target, 200)}. `claimstream evidence list` shows them."
    )


def origin_name(database: Database, target: str) -> str | None:
    """The name under which a URL or a path, however it is spelt, was added."""
    names = [target, str(Path(storable(target)).resolve())] if target.strip() else []
    return next((name for name in names if has_origin(database, name)), None)


def outdated(database: Database) -> set[str]:
    """The files and URLs that would gain from being added again: documents, and tables with long rows."""
    return {
        name
        for name, has_pieces in read_by_older_code(database).items()
        if has_pieces or format_suffix(Path(name)) not in RECORD_SUFFIXES
    }


def _add_folder(database: Database, folder: Path, listener: Listener, text_field: str | None) -> Tally:
    tally, added = Tally(), 0
    for path in sorted(folder.rglob("*")):
        # "~$" starts the lock file of a document that is open in Office.
        if not path.is_file() or any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts):
            continue
        listener.progress(f"Reading {path}")
        try:
            if format_suffix(path) not in SUFFIXES:
                raise InputError("This kind of file is not read.")
            tally += add_file(database, path, str(path.resolve()), listener, text_field)
            added += 1
        except InputError as error:
            listener.notice(Reject(str(path), None, f"skipped. {error}"))
            tally += Tally(rejects=1)
    if not added:
        raise InputError(f"{folder} has no usable file. These kinds are read: {' '.join(sorted(SUFFIXES))}.")
    return tally
