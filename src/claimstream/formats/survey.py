"""Whether the field that was chosen for a file's text holds prose, and which fields do."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from claimstream.formats.columns import DEEPEST_NAME, flatten, step
from claimstream.formats.post_fields import Overrides, cell, choose_fields
from claimstream.formats.records import BrokenRecord, Record

# A number, a time, a link, a long id, a truth value, or a list or an object written out.
_DATA = re.compile(
    r"-?\d[\d\s:/.,+TZ-]*|[a-z]+://\S+|(?=\D*\d)[A-Za-z\d_:-]{16,}|(?i:true|false|nan|null)"
    r"|\[?\{['\"]\w+['\"]:.*|\[['\"]\w.*['\"]\]",
    re.DOTALL,
)
_ONE_WORD = re.compile(r"[#@]?[A-Za-z_-]{1,30}")
_SENTENCE_WORDS = 4
_LONGEST_LOOK = 500
_RECORDS_LISTED = 100
# "Nearly always" is nine times in ten, and a few rows prove nothing unless another field does better.
_LEAST_SHARE = 0.1
_FEW_ROWS = 3
_ENOUGH_PROSE = 10


@dataclass
class Survey:
    """Counts what the chosen text fields of a file's records hold."""

    overrides: Overrides
    field: str = ""
    rows: int = 0
    empty: int = 0
    data: int = 0
    single_words: int = 0

    def add(self, record: Record) -> None:
        fields = flatten(record.fields)
        names = choose_fields(tuple(fields), self.overrides, record.trail).texts
        texts = [text for name in names if (text := cell(fields, name)[:_LONGEST_LOOK].strip())]
        self.field = self.field or next(iter(names), "")
        self.rows += 1
        if not texts:
            self.empty += 1
        elif all(map(_DATA.fullmatch, texts)):
            self.data += 1
        elif all(map(_ONE_WORD.fullmatch, texts)):
            self.single_words += 1

    @property
    def prose(self) -> int:
        return self.rows - self.empty - self.data - self.single_words

    @property
    def is_sound(self) -> bool:
        return self.prose > self.rows * _LEAST_SHARE

    @property
    def is_settled(self) -> bool:
        return self.prose >= _ENOUGH_PROSE and self.is_sound

    def fault(self, sentences: Mapping[str, int]) -> str | None:
        """What is wrong with the field. Single words are a fault only beside a field with sentences."""
        has_rival = max(sentences.values(), default=0) >= max(2, min(self.rows, _RECORDS_LISTED) / 4)
        usable = self.prose + self.single_words * (not has_rival)
        if usable > self.rows * _LEAST_SHARE or not (has_rival or self.rows >= _FEW_ROWS):
            return None
        count, what = max(
            (self.empty, "is empty"),
            (self.data, "holds a number, an id or a link"),
            (self.single_words * has_rival, "holds a single word"),
        )
        return f"{what} in {count:,} of {self.rows:,} rows"


def text_paths(records: Iterable[Record | BrokenRecord]) -> dict[str, int]:
    """The names that --text-field takes, with how many sentences each holds in the first records."""
    sentences: Counter[str] = Counter()
    for record in islice(records, _RECORDS_LISTED):
        if isinstance(record, Record):
            for path, text in _strings(record.fields, record.trail, DEEPEST_NAME):
                start = text[:_LONGEST_LOOK]
                sentences[path] += len(start.split()) >= _SENTENCE_WORDS and not _DATA.fullmatch(start)
    return dict(sentences.most_common())


def _strings(fields: Mapping[str, Any], trail: str, levels: int) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, str):
            yield step(trail, name), value
        elif levels:
            for inner in value[:_RECORDS_LISTED] if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    yield from _strings(inner, step(trail, name), levels - 1)
