"""Live sources, one a file. Other packages add theirs under the `claimstream.sources` entry point."""

from dataclasses import fields
from importlib.metadata import EntryPoint, entry_points

from claimstream.errors import UsageError
from claimstream.producer.sources.source import Options, Source
from claimstream.settings import Settings

GROUP = "claimstream.sources"
_BUILT_IN = {
    "jetstream": "Jetstream",
    "mastodon": "Mastodon",
    "rss": "Rss",
    "redis": "RedisStream",
    "stdin": "StandardInput",
    "replay": "Replay",
}


def open_source(name: str, options: Options, settings: Settings) -> Source:
    kind = _find(name)
    for option in fields(options):
        if getattr(options, option.name) and option.name not in {"source", *kind.takes}:
            flag = "file" if option.name == "file" else f"--{option.name.replace('_', '-')}"
            hint = " Give an address with --url." if flag == "file" and "url" in kind.takes else ""
            raise UsageError(f"ingest {name} takes no {flag}.{hint}")
    return kind(options, settings)


def _find(name: str) -> type[Source]:
    found = {point.name: point for point in entry_points(group=GROUP)} | {
        kind: EntryPoint(kind, f"{__name__}.{kind}:{attribute}", GROUP)
        for kind, attribute in _BUILT_IN.items()
    }
    point = found.get(name) or found.get(name.lower())
    if point is None:
        raise UsageError(f"{name} is not a source. Choose one of {', '.join(sorted(found))}.")
    try:
        source = point.load()
    except (ImportError, AttributeError) as error:
        raise UsageError(f"The source {name} ({point.value}) cannot be loaded: {error}") from error
    if not (isinstance(source, type) and issubclass(source, Source)):
        raise UsageError(
            f"The source {name} ({point.value}) must be a subclass of {Source.__module__}.Source."
        )
    return source
