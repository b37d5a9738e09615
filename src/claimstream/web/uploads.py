"""Adding an uploaded file to the evidence, with what its sender says of it."""

import shutil
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from claimstream.errors import InputError
from claimstream.evidence.intake import Listener, take_in
from claimstream.evidence.reading import EvidenceFile
from claimstream.evidence.rows import Found
from claimstream.printing import printable
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import Passage, Tally
from claimstream.store.database import Database
from claimstream.store.evidence.origins import OriginPass

_LONGEST_NAME = 60  # a file's name may have 255 bytes, and a character four


def add_upload(
    database: Database, file: UploadFile, about: Mapping[str, object], listener: Listener
) -> Tally:
    """A file of the same name replaces the last. `about` may give a publisher, a date and an address."""
    name = printable(PureWindowsPath(file.filename or "").name[-_LONGEST_NAME:], _LONGEST_NAME).lstrip(".")
    with TemporaryDirectory() as folder:
        path = Path(folder, name or "upload")
        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        origin_pass = OriginPass(database, f"upload: {path.name}")
        found = (
            _described(one, about, path.name)
            for one in EvidenceFile(path, path.name, database.settings).read()
        )
        try:
            return take_in(found, origin_pass, path.name, listener) + origin_pass.finish()
        except InputError as error:
            raise InputError(str(error).replace(str(path), path.name)) from None


def _described(found: Found, about: Mapping[str, object], name: str) -> Found:
    """What was typed outranks a document's own metadata, but only fills the gaps in a table's rows."""
    if isinstance(found, Reject):
        return found
    is_document = isinstance(found, Passage) and found.place is not None
    given = {
        field: value for field, value in about.items() if value and (is_document or not getattr(found, field))
    }
    found = found.model_copy(update=given)
    is_unnamed = is_document and not (found.title or found.publisher or found.url)
    return found.model_copy(update={"title": name}) if is_unnamed else found
