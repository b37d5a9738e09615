"""A retriever kept on disk between runs.

The cache is one archive, replaced by atomic rename. Each process unpacks it into a workspace of its own,
so processes that share a disk need no lock, and one that is killed can damage nothing.
"""

import shutil
import weakref
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from filelock import BaseFileLock, FileLock, Timeout

from claimstream.evidence.retrieval.retriever import Retriever
from claimstream.settings import Settings


class RetrieverCache:
    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        self._archive = settings.home / "index" / f"{name}.zip"
        self._workspace = _Workspace(settings.home / "index")

    def label(self) -> str | None:
        """What the cached retriever was saved with, if there is one."""
        try:
            with ZipFile(self._archive) as archive:
                return archive.comment.decode()
        except (FileNotFoundError, BadZipFile, ValueError):
            return None

    def load(self, label: str) -> Retriever | None:
        """None if the cache is damaged, or another process has just replaced it."""
        folder = self._workspace.emptied()
        try:
            with ZipFile(self._archive) as archive:
                if archive.comment.decode() != label:
                    return None
                archive.extractall(folder)
            return Retriever(self._settings, folder)
        except (FileNotFoundError, BadZipFile, ValueError, RuntimeError):  # the last two: tantivy and FAISS
            return None

    def start_afresh(self) -> Retriever:
        return Retriever(self._settings, self._workspace.emptied())

    def save(self, retriever: Retriever, label: str) -> None:
        retriever.save()
        draft = self._workspace.root / "draft.zip"
        with ZipFile(draft, "w") as archive:
            archive.comment = label.encode()
            for file in self._workspace.files.iterdir():
                archive.write(file, file.name)
        draft.replace(self._archive)


class _Workspace:
    """A folder that goes with its owner. If that is killed, the next to come finds the lock free."""

    def __init__(self, parent: Path) -> None:
        for lock_file in parent.glob("*.lock"):
            abandoned = FileLock(lock_file, blocking=False)
            try:
                abandoned.acquire()
            except Timeout:
                continue
            _remove(lock_file.with_suffix(""), abandoned)
        self.root = parent / uuid4().hex
        self.files = self.root / "files"
        lock = FileLock(self.root.with_suffix(".lock"), thread_local=False)
        lock.acquire()
        weakref.finalize(self, _remove, self.root, lock)

    def emptied(self) -> Path:
        shutil.rmtree(self.files, ignore_errors=True)
        self.files.mkdir(parents=True, exist_ok=True)
        return self.files


def _remove(root: Path, lock: BaseFileLock) -> None:
    shutil.rmtree(root, ignore_errors=True)
    Path(lock.lock_file).unlink(missing_ok=True)
    lock.release()
