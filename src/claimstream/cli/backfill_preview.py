"""`backfill --dry-run`: what would be read, and how long it would take."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from claimstream.cli.backfill_run import REJECTS_SHOWN, Faults, Input
from claimstream.cli.console import out, say
from claimstream.errors import ClaimstreamError, InputError
from claimstream.formats.post_fields import Overrides
from claimstream.formats.posts import open_posts
from claimstream.printing import counted, duration, printable
from claimstream.schemas.events import Arrival, Reject
from claimstream.schemas.posts import Post
from claimstream.settings import Settings

_POSTS_SHOWN = 3
# The size of a longer file is judged from the share of its bytes that these take.
_RECORDS_READ = 200_000
_TRIAL_POSTS = 200
_TRIAL_BATCH = 20
_TRIAL_SECONDS = 10

_show = partial(say, console=out)


@dataclass
class _Survey:
    """The posts of every file so far: their number, and an even sample of them."""

    limit: int | None
    posts: int = 0
    unread: float = 0
    sample: list[Post] = field(default_factory=list)

    def add(self, post: Post) -> None:
        self.posts += 1
        if len(self.sample) < _TRIAL_POSTS:
            self.sample.append(post)
        elif (place := random.randrange(self.posts)) < _TRIAL_POSTS:
            self.sample[place] = post

    @property
    def total(self) -> float:
        return min(self.posts + self.unread, self.limit or float("inf"))


def preview(inputs: Sequence[Input], settings: Settings, overrides: Overrides, limit: int | None) -> None:
    survey, faults = _Survey(limit), Faults(inputs)
    for file in inputs:
        if survey.total == limit:
            break
        before = survey.posts
        try:
            _preview_file(file.path, settings, overrides, survey)
        except InputError as error:
            faults.add(file, error, survey.posts - before)
    if survey.posts:
        about = "about " * bool(survey.unread)
        _show(f"A backfill would read {about}{counted(survey.total, 'post')}. Nothing was stored.")
        _show(f"Estimated time: {_estimate(survey, settings)}")
    faults.raise_any()


def _preview_file(path: Path, settings: Settings, overrides: Overrides, survey: _Survey) -> None:
    seen: Counter[str] = Counter()
    with open_posts(path, settings, overrides, _show) as file:
        for record, events in file.rows():
            seen["rows with no post"] += not any(isinstance(event, Arrival | Reject) for event in events)
            for event in events:
                if isinstance(event, Arrival) and survey.posts != survey.limit:
                    survey.add(event.post)
                    seen["posts"] += 1
                    if seen["posts"] <= _POSTS_SHOWN:
                        _show(f"  {_outline(event.post)}")
                elif isinstance(event, Reject):
                    seen["rejected"] += 1
                    if seen["rejected"] <= REJECTS_SHOWN:
                        _show(f"  Rejected {event}")
            if survey.posts == survey.limit:
                break
            if record.number >= _RECORDS_READ and (fraction := file.records.fraction_read):
                survey.unread += seen["posts"] / fraction - seen["posts"]
                _show(f"  Only the first {fraction:.1%} of the file was read.")
                break
    if seen["rejected"] and not seen["posts"]:
        raise InputError(
            f"{file.records.name} has no usable post: {counted(seen['rejected'], 'row')} rejected."
        )
    counts = [counted(seen.pop("posts", 0), "post"), *(f"{n:,} {what}" for what, n in seen.items() if n)]
    _show(f"{file.records.name}: {', '.join(counts)}.")


def _outline(post: Post) -> str:
    when = f"{post.created_at:%Y-%m-%d %H:%M} UTC" if post.created_at else "no time"
    text = printable(" ".join(post.text[:200].split()), 70)
    return f"{printable(post.id, 80)} | {when} | {printable(post.author or 'no author')} | {text}"


def _estimate(survey: _Survey, settings: Settings) -> str:
    if survey.total <= _TRIAL_POSTS:
        return "seconds to a few minutes. So few posts are not worth a timed trial of the models."
    try:
        rate = _posts_per_second(survey.sample, settings)
    except ClaimstreamError as error:
        return f"unknown, as the models could not be tried. {error}"
    return (
        f"about {duration(survey.total / rate)} for one process on this machine, which checked a sample at "
        f"{rate:,.1f} posts a second. Known posts, repeated claims and more workers make it shorter."
    )


def _posts_per_second(sample: list[Post], settings: Settings) -> float:
    from claimstream.checker import Checker

    random.shuffle(sample)
    with Checker(settings) as checker:
        checker.warm_up()
        start, checked = time.monotonic(), 0
        while checked < len(sample) and time.monotonic() - start < _TRIAL_SECONDS:
            checked += len(checker.check(sample[checked : checked + _TRIAL_BATCH]))
        return checked / (time.monotonic() - start)
