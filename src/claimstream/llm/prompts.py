"""The prompts of `prompts.toml`, filled in so that a post stays text."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from claimstream.llm.endpoint import Conversation
from claimstream.schemas.values import digest
from claimstream.settings import Settings

# What could close a tag of ours, or be read by the server as a chat template's own token.
_MARKUP = re.compile(r"<(?=\s*[/|｜]|[A-Za-z<])|\[(?=/?[A-Z_]{4,}\])")
_LOOKALIKES = {"<": "‹", "[": "［"}


def prompt(name: str, **texts: str) -> str:
    return _prompts()[name].format_map({tag: tagged(tag, text) for tag, text in texts.items()})


def tagged(tag: str, text: str) -> str:
    return f"<{tag}>\n{_MARKUP.sub(lambda mark: _LOOKALIKES[mark[0]], text)}\n</{tag}>"


def window(text: str, limit: int, around: int = 0) -> str:
    """At most `limit` characters. It cuts at spaces, since part of a number is another number."""
    start = max(min(around - limit // 2, len(text) - limit), 0)
    part = text[start : start + limit]
    if start:
        part = part.split(" ", 1)[-1]
    return part.rsplit(" ", 1)[0] if start + limit < len(text) else part


def conversation(*turns: str) -> Conversation:
    """The turns alternate between us and the model, and we have the first and the last."""
    roles = ("user", "assistant")
    return ("system", prompt("system")), *((roles[number % 2], turn) for number, turn in enumerate(turns))


def version(job: str, settings: Settings, *more: str) -> str:
    """Changes with anything that changes the model's replies, so that no stored claim outlives its prompt."""
    limits = f"{settings.llm_max_tokens} {settings.llm_max_characters} {sorted(settings.llm_options.items())}"
    return f"{job}:{settings.llm_model}@{digest(*_prompts().values(), limits, *more)[:8]}"


@cache
def _prompts() -> dict[str, str]:
    return tomllib.loads((files("claimstream.llm") / "prompts.toml").read_text("utf-8"))
