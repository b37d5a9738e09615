"""Finding a field by its usual names, however they are spelt."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from claimstream.printing import printable

# Best first. Spelling is that of `plain_name`. Stored posts were keyed by these (see `former`), so they
# never change: further names go in `post_names`.
TEXT_NAMES = (
    *("fulltext", "text", "posttext", "tweettext", "messagetext", "commenttext", "textoriginal"),
    *("rawcontent", "content", "postcontent", "tweetcontent", "body", "message", "postmessage"),
    *("post", "tweet", "comment", "caption", "selftext", "claim", "claimtext", "statement", "sentence"),
)
ID_NAMES = ("idstr", "postid", "id", "tweetid", "statusid", "messageid", "commentid", "uuid", "uri")
TIME_NAMES = (
    *("createdat", "createdutc", "created", "createdtime", "creationtime", "createtime", "postcreated"),
    *("postedat", "publishedat", "published", "publishtime", "timestamp", "datetime", "tweettime"),
    *("postdate", "createddate", "datecreated", "dateposted", "datepublished", "pubdate", "date", "time"),
)
AUTHOR_NAMES = (
    *("author", "username", "screenname", "userscreenname", "authorusername", "authorname", "handle"),
    *("user", "account", "from", "sender", "authorid", "userid"),
)
URL_NAMES = ("posturl", "tweeturl", "permalink", "url", "link")

# With no bounds, a long name above many others would take memory by the square of the record's size.
_LONGEST_NAME = 200
DEEPEST_NAME = 8


def plain_name(name: str) -> str:
    """`Created At`, `created_at` and `createdAt` are one name."""
    return _plain_name(name[:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def find_column(columns: Iterable[str], names: Sequence[str]) -> str | None:
    """The column that goes by the earliest of `names`. An exact spelling beats a loose one."""
    columns = list(columns)
    loose = {plain_name(column): column for column in reversed(columns)}
    for name in names:
        if name in columns:
            return name
        if (plain := plain_name(name)) and plain in loose:
            return loose[plain]
    return None


def flatten(fields: Mapping[str, Any], levels: int = DEEPEST_NAME) -> Mapping[str, Any]:
    """Give the values of nested objects dotted names, such as `user.name`."""
    if not levels or not any(isinstance(value, dict) for value in fields.values()):
        return fields
    flat: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            leaves = flatten(value, levels - 1).items()
            flat |= {f"{name[:_LONGEST_NAME]}.{inner}": leaf for inner, leaf in leaves}
        else:
            flat[name] = value
    return flat


def step(trail: str, name: str) -> str:
    """The dotted name of a member of the object that `trail` leads to."""
    return f"{trail}.{name[:_LONGEST_NAME]}" if trail else name[:_LONGEST_NAME]


def within(trail: str, name: str) -> str:
    """`data.videos.words` is `words` to a record in the list `data.videos`."""
    return name[len(trail) + 1 :] if trail and name.casefold().startswith(f"{trail.casefold()}.") else name


def list_columns(columns: Iterable[str], most: int = 20) -> str:
    """Columns for a message: few, short and printable, as a file with no header has posts in their place."""
    names = [printable(column, 40 if " " in column else 120) for column in columns]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more if names else "none"
