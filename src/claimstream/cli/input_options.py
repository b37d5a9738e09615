"""The flags of the commands that read a file of posts."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.errors import UsageError

if TYPE_CHECKING:
    from claimstream.formats.post_fields import AsOf
    from claimstream.settings import Settings

TextField = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column with the text; `a.b` for nested JSON.")
]
TextFields = Annotated[
    list[str] | None,
    typer.Option(
        "--text-field",
        metavar="NAME",
        help="The column with the text; `a.b` for nested JSON. Repeat it for text that spans columns.",
    ),
]
AuthorField = Annotated[str | None, typer.Option(metavar="NAME", help="The column with the post's author.")]
IdField = Annotated[str | None, typer.Option(metavar="NAME", help="The column with the post's id.")]
TimeField = Annotated[str | None, typer.Option(metavar="NAME", help="The column with the post's time.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The files' encoding if not UTF-8: cp1252, shift_jis and so on."),
]
DateOrderFlag = Annotated[
    str | None, typer.Option(metavar="dmy|mdy", help="Whether 01/02/2024 is day first or month first.")
]
AsOfFlag = Annotated[
    str | None,
    typer.Option(metavar="DATE|post", help="Use only evidence dated by this day, or by each post's own."),
]


def input_settings(encoding: str | None, date_order: str | None) -> "Settings":
    from claimstream.settings import Settings

    flags = {"encoding": encoding, "date_order": date_order and date_order.lower()}
    return Settings(**{name: value for name, value in flags.items() if value})


def read_as_of(flag: str | None) -> "AsOf | None":
    if flag is None:
        return None
    try:
        return "post" if flag.lower() == "post" else date.fromisoformat(flag)
    except ValueError:
        raise UsageError(
            f"--as-of takes a date such as 2024-02-01, or the word post, not {flag!r}."
        ) from None
