"""Telling the user, early on, how long a large file will take."""

import time

from claimstream.cli.console import say
from claimstream.evidence.wiki import Forecast
from claimstream.printing import duration, printable
from claimstream.settings import Settings


def print_forecast(forecast: Forecast, settings: Settings) -> None:
    say(
        f"{printable(forecast.name, 200)} holds roughly {round(forecast.passages, -2):,} passages. "
        f"Reading them will take about {duration(forecast.reading_seconds)}."
    )
    if settings.redis_url:  # the workers embed them, at a speed that is not known here
        return

    from claimstream.models.embedder import Embedder

    embedder, texts = Embedder(settings), [passage.searched_text for passage in forecast.sample]
    embedder.embed(texts[:1])  # loads the model
    start = time.monotonic()
    embedder.embed(texts)
    seconds = (time.monotonic() - start) / len(texts) * forecast.passages
    say(f"Indexing them will then take at least {duration(seconds)}.")
