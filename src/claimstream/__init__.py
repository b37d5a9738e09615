"""Fact-checking for streams of social-media posts. The names exported here are the whole public API."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimstream.checker import Checker
    from claimstream.errors import ClaimstreamError
    from claimstream.schemas.posts import Post
    from claimstream.schemas.results import Result, Verdict
    from claimstream.settings import Settings

__all__ = ["Checker", "ClaimstreamError", "Post", "Result", "Settings", "Verdict"]

# Unless told before they load, these libraries report on their use to their makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_MODULES = {
    "Checker": "checker",
    "ClaimstreamError": "errors",
    "Post": "schemas.posts",
    "Result": "schemas.results",
    "Settings": "settings",
    "Verdict": "schemas.results",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
