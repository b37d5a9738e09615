"""The root command, and the one place where an error becomes a message and an exit code."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from pkgutil import iter_modules
from typing import Annotated

import typer

from claimstream.cli import commands
from claimstream.cli.service import abandon_stuck_threads
from claimstream.errors import ClaimstreamError

_ROOT_FLAGS = ("--config", "--profile", "--device", "--threads")
# Python's 700 has it search the libraries' objects for garbage again and again while they are imported.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in iter_modules(commands.__path__):
    app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("claimstream"))
        raise typer.Exit


@app.callback()
def _root(
    config: Annotated[Path | None, typer.Option(help="A TOML file of settings.")] = None,
    profile: Annotated[str | None, typer.Option(help="fast, accurate or reference.")] = None,
    device: Annotated[str | None, typer.Option(help="auto, cpu, cuda or cuda:N.")] = None,
    threads: Annotated[int | None, typer.Option(help="CPU threads for the models.")] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Fact-check streams of social-media posts against your own evidence."""
    # Flags become variables, so that every `Settings()` sees them, in child processes too.
    flags = {"CONFIG": config, "PROFILE": profile, "DEVICE": device, "THREADS": threads}
    os.environ.update(
        {f"CLAIMSTREAM_{name}": str(value) for name, value in flags.items() if value is not None}
    )


def main() -> None:
    # Or OpenBLAS's threads go on spinning after each product of matrices, on the cores that models need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # posts hold any character, whatever the locale can spell
    try:
        _run()
    except SystemExit as stop:
        abandon_stuck_threads(stop.code if isinstance(stop.code, int) else 1)
        gc.freeze()  # or exit spends half a second on freeing memory
        raise


def _run() -> None:
    try:
        app(_root_flags_first(sys.argv[1:]), prog_name="claimstream")
    except (ClaimstreamError, OSError) as error:  # OSError: a full disk, a missing folder, a locked file
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_code if isinstance(error, ClaimstreamError) else 1)


def _root_flags_first(arguments: list[str]) -> list[str]:
    """Typer reads them only before the subcommand, and people type them after it."""
    flags: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        if word in _ROOT_FLAGS:
            flags += [word, *islice(words, 1)]
        elif word.partition("=")[0] in _ROOT_FLAGS:
            flags.append(word)
        else:
            rest += [word, *words] if word == "--" else [word]
    return flags + rest
