"""Where output goes: data to `out`, progress and messages to `err`."""

from rich.console import Console

from claimstream.printing import printable

# Markup and emoji codes are off, so that users' text stays text. Style with `rich.text.Text`.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def say(message: object, console: Console = err) -> None:
    """One line, which may quote a file: no control character in it reaches the terminal."""
    console.print(printable(message, most=2000), soft_wrap=True)
