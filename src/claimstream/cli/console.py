"""Where output goes: data to `out`, progress and messages to `err`."""

from rich.console import Console

# Markup and emoji codes are off, so that users' text stays text. Style with `rich.text.Text`.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)
