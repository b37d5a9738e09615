"""Stage: strip each post of what is not its wording, detect its language and, if asked to, translate it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from claimstream.english.cleaning import clean
from claimstream.english.language import ENGLISH, detect_languages
from claimstream.english.obstacles import is_cut_short, without_read_more
from claimstream.errors import InputError
from claimstream.formats.post_fields import AsOf
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import CleanPost
from claimstream.schemas.faults import Fault
from claimstream.schemas.posts import Post
from claimstream.schemas.values import digest
from claimstream.settings import Settings

_CONTEXT_CHARACTERS = 600


class Cleaner:
    def __init__(self, settings: Settings) -> None:
        self._limit = settings.max_read_characters
        self._translator = None
        if settings.llm_translate:
            from claimstream.llm.translator import Translator

            self._translator = Translator(settings)
        self.version = self._translator.version if self._translator else ""

    def clean(self, posts: Sequence[Post], watch: Stopwatch, as_claims: bool = False) -> list[CleanPost]:
        if as_claims:
            return [self._as_claim(row, post) for row, post in enumerate(posts)]
        with watch.stage("clean", range(len(posts))):
            cleaned = [self._clean(row, post) for row, post in enumerate(posts)]
        if self._translator:
            foreign = [post for post in cleaned if post.language not in (ENGLISH, None)]
            with watch.stage("translate", [post.row for post in foreign]):
                translations = self._translator.translate([post.text for post in foreign])
            for post, new in zip(foreign, translations, strict=True):
                cleaned[post.row] = replace(
                    post, text=new.text, is_english=not new.fault, fault=new.fault or post.fault
                )
        return cleaned

    def warm_up(self, _text: str) -> None:
        if self._translator:
            self._translator.translate(["El puente está cerrado."])

    def _clean(self, row: int, post: Post) -> CleanPost:
        # Cut before and after, since cleaning spells some characters out at 18 times their length.
        text = without_read_more(clean(post.text[: self._limit]))
        is_whole = max(len(post.text), len(text)) <= self._limit
        text, context = (
            text[: self._limit],
            clean((post.context or "")[:_CONTEXT_CHARACTERS])[:_CONTEXT_CHARACTERS],
        )
        [language] = detect_languages([text])
        is_cut, fault = is_whole and is_cut_short(post.text, text), None if is_whole else Fault.NOT_ALL_READ
        return CleanPost(post, row, text, language, language == ENGLISH, is_cut, context, fault)

    def _as_claim(self, row: int, post: Post) -> CleanPost:
        fault = Fault.NOT_ALL_READ if len(post.text) > self._limit else None
        return CleanPost(post, row, " ".join(post.text[: self._limit].split()), ENGLISH, fault=fault)


def accept(posts: Sequence[Post | str], as_of: AsOf | None, settings: Settings) -> list[Post]:
    """Turn the caller's texts into posts, and refuse a batch that cannot be checked."""
    if isinstance(posts, str | Post):
        raise InputError("`check` takes a list of posts. Put a single one in brackets.")
    batch = [Post(id=digest(post), text=post) if isinstance(post, str) else post for post in posts]
    limit = settings.max_post_characters
    if too_long := next((post for post in batch if len(post.text) > limit), None):
        raise InputError(
            f"Post {too_long.id} has {len(too_long.text):,} characters, and the limit is {limit:,}. "
            "CLAIMSTREAM_MAX_POST_CHARACTERS raises it."
        )
    return [_dated(post, as_of) for post in batch] if as_of else batch


def _dated(post: Post, as_of: AsOf) -> Post:
    if isinstance(as_of, datetime):
        as_of = as_of.date()
    elif as_of == "post":
        if post.created_at is None:
            raise InputError(f"Post {post.id} has no time to be checked as of. Give it one, or name a date.")
        as_of = post.created_at.date()
    elif not isinstance(as_of, date):
        raise InputError(f'`as_of` takes a datetime.date or "post", not {as_of!r}.')
    return post.model_copy(update={"as_of": as_of})
