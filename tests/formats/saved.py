"""Saving a file and reading its posts back, in one step."""

import io
from dataclasses import dataclass, field

import openpyxl

from claimstream.formats.post_fields import Overrides
from claimstream.formats.posts import read_posts
from claimstream.schemas.events import Arrival, Reject
from claimstream.settings.input import InputSettings


@dataclass
class Reading:
    events: list = field(default_factory=list)
    notes: list = field(default_factory=list)

    @property
    def posts(self):
        return [event.post for event in self.events if isinstance(event, Arrival)]

    @property
    def texts(self):
        return [post.text for post in self.posts]

    @property
    def rejects(self):
        return [(event.line, event.reason) for event in self.events if isinstance(event, Reject)]

    @property
    def warnings(self):
        return [note for note in self.notes if note.startswith("Warning")]


def save(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path, content=None, overrides=Overrides(), **settings):  # noqa: B008 (it is frozen)
    if content is not None:
        save(path, content)
    reading = Reading()
    reading.events += read_posts(path, InputSettings(**settings), overrides, reading.notes.append)
    return reading


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
