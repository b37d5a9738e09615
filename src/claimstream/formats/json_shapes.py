"""Telling a record from a wrapper of records, in JSON of any shape.

A trail is the dotted names that lead to a value from the top of its document. Lists add nothing to it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from claimstream.formats.columns import AUTHOR_NAMES, ID_NAMES, TIME_NAMES, plain_name, step, within

MOST_WRAPPERS = 6

_LIST_NAMES = frozenset({"data", "items", "messages", "posts", "records", "results", "rows", "tweets"})
# X's pages and Jetstream's frames have parsers of their own, which need all of the object.
_KEPT_WHOLE = frozenset({"includes", "time_us", "$type"})
_POST_PARTS = frozenset({*ID_NAMES, *TIME_NAMES, *AUTHOR_NAMES})

IsPost = Callable[[Mapping[str, Any]], bool]


class Shapes:
    """An object is a record unless it only wraps a list of objects that have one of `names`.

    `is_post` knows the records of networks. With it, a post's own lists, such as its hashtags, are
    never taken for posts.
    """

    def __init__(self, names: Sequence[str], is_post: IsPost | None = None) -> None:
        self._wanted = frozenset(map(plain_name, names))
        self._paths = [name for name in names if "." in name]
        self._is_post = is_post

    def wraps_records(self, value: Any, trail: str) -> bool:
        if not isinstance(value, dict) or not _KEPT_WHOLE.isdisjoint(value) or self._is_known(value):
            return False
        if not self._is_record(value, trail):
            return self.holds_records(value, trail)
        # An API's reply may have a `message` beside its `data`. A post that has a list also has an id.
        lists = [name for name in _LIST_NAMES.intersection(value) if isinstance(value[name], list)]
        return not _has_id(value) and any(self.holds_records(value[n], step(trail, n)) for n in lists)

    def holds_records(
        self, value: Any, trail: str, levels: int = MOST_WRAPPERS, in_post: bool = False
    ) -> bool:
        if isinstance(value, list):
            name = plain_name(trail.rpartition(".")[2])
            if name in ("errors", "warnings"):  # an API's messages are not posts
                return False
            if name.endswith("s") and name[:-1] in self._wanted:  # "posts", even of bare strings
                return True
            records = (item for item in value if self._is_record(item, trail))
            if any(not in_post or name in _LIST_NAMES or self._stands_alone(item) for item in records):
                return True
            return levels > 0 and any(self.holds_records(item, trail, levels - 1, in_post) for item in value)
        if not isinstance(value, dict) or levels <= 0:
            return False
        if self._is_post and (in_post := in_post or _has_id(value)) and self._has_text(value):
            return False
        members = (
            (inner, step(trail, name)) for name, inner in value.items() if isinstance(inner, dict | list)
        )
        return any(self.holds_records(*member, levels - 1, in_post) for member in members)

    def table(self, value: dict[str, Any]) -> list[dict[str, Any]] | None:
        """The rows of a whole table kept in one object, in the layouts that pandas and R write."""
        match value:
            case {"columns": [*names], "data": [*rows]} if all(isinstance(row, list) for row in rows):
                return [dict(zip(map(str, names), row, strict=False)) for row in rows]
        parts = list(value.values())
        if not parts or not all(isinstance(part, dict | list) for part in parts) or self._is_known(value):
            return None
        if not self._has_wanted(value):  # one object a row, under its id
            keyed = all(map(self._has_wanted, parts)) and all(map(_has_digit, value))
            return [{"id": key} | part for key, part in value.items()] if keyed else None
        columns = [part if isinstance(part, dict) else dict(enumerate(part)) for part in parts]
        if any(column.keys() != columns[0].keys() for column in columns) or self._has_wanted(parts[0]):
            return None
        if len(columns) == 1 and not all(map(_has_digit, columns[0])):  # {"post": {…}} is one record
            return None
        return [dict(zip(value, (column[key] for column in columns), strict=True)) for key in columns[0]]

    def _is_record(self, value: Any, trail: str) -> bool:
        return (
            self._has_wanted(value)
            or self._is_known(value)
            or any(_has_path(value, within(trail, path)) for path in self._paths)
        )

    def _is_known(self, value: Any) -> bool:
        return self._is_post is not None and isinstance(value, dict) and self._is_post(value)

    def _stands_alone(self, item: dict[str, Any]) -> bool:
        """A hashtag or a label has text too, but no id, time or author."""
        return self._is_known(item) or not _POST_PARTS.isdisjoint(map(plain_name, item))

    def _has_wanted(self, value: Any) -> bool:
        return isinstance(value, dict) and not self._wanted.isdisjoint(map(plain_name, value))

    def _has_text(self, value: dict[str, Any]) -> bool:
        return any(isinstance(text, str) and plain_name(name) in self._wanted for name, text in value.items())


def _has_id(value: dict[str, Any]) -> bool:
    return any(plain_name(name) in ID_NAMES for name in value)


def _has_digit(key: object) -> bool:
    return any(map(str.isdigit, str(key)))


def _has_path(value: Any, path: str) -> bool:
    """A list on the way ends the path: its items are records of their own."""
    if not isinstance(value, dict):
        return False
    whole, first, rest = plain_name(path), *path.partition(".")[::2]
    return any(
        plain_name(name) == whole or (plain_name(name) == plain_name(first) and _has_path(inner, rest))
        for name, inner in value.items()
    )
