"""Reading coders' sheets, and finding which post of the sample each row is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from claimstream.audit.keys import id_key, text_key
from claimstream.errors import InputError
from claimstream.formats.columns import find_column, list_columns
from claimstream.formats.ids import RuinedIdError, read_id
from claimstream.formats.reader import open_records
from claimstream.formats.records import Record
from claimstream.schemas.audits import Sample, SheetReport
from claimstream.settings.input import InputSettings

# "false" and "1" are left out on purpose: of a false post, one coder would write "true" and another "false".
_LABELS = {"yes": True, "y": True, "no": False, "n": False}
_NO_LETTERS = text_key("")


@dataclass(frozen=True, slots=True)
class SheetRow:
    line: int
    post_id: str
    id_keys: frozenset[str]
    text_key: str
    label: str

    @property
    def answer(self) -> bool | None:
        return _LABELS.get(self.label.casefold().rstrip("."))


@dataclass(frozen=True, slots=True)
class Coding:
    """One coder's answers, by the posts' positions in the sample."""

    answers: Mapping[int, bool]
    report: SheetReport


def read_sheet(path: Path, settings: InputSettings) -> list[SheetRow]:
    """A row that is broken elsewhere, as by a stray byte in its text, still gives its id and label."""
    rows = []
    with open_records(path, settings, ("label", "post_id"), has_fields=True) as file:
        for record in file:
            ids, texts, labels = (find_column(record.fields, [name]) for name in ("post_id", "text", "label"))
            if not (ids and labels) and isinstance(record, Record):
                raise InputError(
                    f"{path} has no {'label' if ids else 'post_id'} column "
                    f"(found: {list_columns(record.fields)}). Keep the header that `audit sample` wrote."
                )
            post_id, text, label = (_cell(record.fields.get(name or "")) for name in (ids, texts, labels))
            spellings = {post_id}
            with suppress(RuinedIdError):
                spellings.add(read_id(post_id) or "")
            keys = frozenset(map(id_key, spellings))
            rows.append(SheetRow(record.line or record.number, post_id, keys, text_key(text), label))
    return rows


def _cell(value: object) -> str:
    return "" if value is None else str(value).strip()


def locate(rows: Sequence[SheetRow], sample: Sample) -> list[int | None]:
    """Each row's position in the sample. The text decides where an id is shared, or was rounded."""
    holders = defaultdict(set)
    for position, drawn in enumerate(sample.drawn):
        holders[drawn.id_key].add(position)
        holders[drawn.text_key].add(position)
    # One id can be in two files, and one text in many posts. Rows that fit fewest posts choose first.
    fitting = []
    for row in rows:
        by_id = set().union(*(holders[key] for key in row.id_keys))
        by_text = holders[row.text_key]
        may_be_rounded = row.post_id.lstrip("'")[:1].isdigit() and row.text_key != _NO_LETTERS
        fitting.append(sorted(by_id & by_text or by_id or (by_text if may_be_rounded else set())))
    positions: dict[int, int] = {}
    taken = set()
    for at in sorted(range(len(rows)), key=lambda at: len(fitting[at])):
        if fitting[at]:
            positions[at] = next((free for free in fitting[at] if free not in taken), fitting[at][0])
            taken.add(positions[at])
    return [positions.get(at) for at in range(len(rows))]


def read_coding(file: str, rows: Sequence[SheetRow], sample: Sample, names: Sequence[str]) -> Coding:
    """`names` are the ids of the sample's posts."""
    filled: dict[int, list[SheetRow]] = {}
    unknown = []
    for row, position in zip(rows, locate(rows, sample), strict=True):
        if position is None:
            unknown.append(f"{row.post_id or 'no id'} (line {row.line})")
        else:
            filled.setdefault(position, []).extend([row] if row.label else [])
    answers, odd = {}, []
    for position, found in filled.items():
        given = {row.answer for row in found}
        if given in ({True}, {False}):
            answers[position] = True in given
        elif found:
            written = ", ".join(f"line {row.line}: {row.label[:40]!r}" for row in found)
            odd.append(f"{names[position]} ({written})")
    report = SheetReport(
        file=file,
        labelled=len(answers),
        blank=tuple(names[position] for position, found in filled.items() if not found),
        odd=tuple(odd),
        removed=tuple(name for position, name in enumerate(names) if position not in filled),
        unknown=tuple(unknown),
    )
    return Coding(answers, report)
