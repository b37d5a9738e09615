"""What programs may rely on. A line may be added to public_surface.txt, and never removed."""

import inspect
import json
from pathlib import Path

import typer

import claimstream
from claimstream.cli.app import app
from claimstream.producer.sources import source
from claimstream.schemas import events
from scripts import settings_reference
from scripts.deployment import ROOT

PINNED = Path(__file__).with_name("public_surface.txt")


def python_names():
    for name in claimstream.__all__:
        thing = getattr(claimstream, name)
        yield f"python {name}"
        for member in getattr(thing, "model_fields", None) or getattr(thing, "__members__", ()):
            yield f"python {name}.{member}"
    for name, method in inspect.getmembers(claimstream.Checker, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            yield f"python Checker.{name}"
            yield from (f"python Checker.{name}({p})" for p in [*inspect.signature(method).parameters][1:])


def source_names():
    """What docs/sources.md has a user's own source import."""
    for thing in (
        source.Source,
        source.Options,
        source.Delivery,
        source.Gap,
        source.Pause,
        source.DisconnectedError,
        events.Arrival,
    ):
        yield from (
            f"source {thing.__module__}.{thing.__name__}({p})" for p in inspect.signature(thing).parameters
        )
    yield f"source Source.read{tuple(inspect.signature(source.Source.read).parameters)}"


def commands(command, path):
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def routes():
    paths = json.loads((ROOT / "schemas" / "openapi.json").read_bytes())["paths"]
    return [f"route {method.upper()} {path}" for path, methods in paths.items() for method in methods]


def surface():
    return sorted(
        {*python_names(), *source_names(), *commands(typer.main.get_command(app), "claimstream"), *routes()}
    )


def test_the_public_surface_is_the_pinned_one():
    assert surface() == PINNED.read_text().splitlines()


def test_the_settings_reference_is_current():
    assert settings_reference.PAGE.read_text(encoding="utf-8") == settings_reference.render()
