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
from claimstream.schemas.posts import Post
from claimstream.schemas.values import digest
from claimstream.settings import Settings


class Cleaner:
    def __init__(self, settings: Settings) -> None:
        self._translator = None
        if settings.llm_translate:
            from claimstream.llm.translator import Translator

            self._translator = Translator(settings)
        self.version = self._translator.version if self._translator else ""

    def clean(self, posts: Sequence[Post], watch: Stopwatch, as_claims: bool = False) -> list[CleanPost]:
        if as_claims:
            return [CleanPost(one, row, " ".join(one.text.split()), ENGLISH) for row, one in enumerate(posts)]
        with watch.stage("clean", range(len(posts))):
            texts = [without_read_more(clean(post.text)) for post in posts]
            rows = enumerate(zip(posts, texts, detect_languages(texts), strict=True))
            cleaned = [
                CleanPost(post, row, text, language, language == ENGLISH, is_cut_short(post.text, text))
                for row, (post, text, language) in rows
            ]
        if self._translator:
            foreign = [post for post in cleaned if post.language not in (ENGLISH, None)]
            with watch.stage("translate", [post.row for post in foreign]):
                translations = self._translator.translate([post.text for post in foreign])
            for post, new in zip(foreign, translations, strict=True):
                cleaned[post.row] = replace(
                    post, text=new.text, is_english=not new.fault, translation_fault=new.fault
                )
        return cleaned

    def warm_up(self, _text: str) -> None:
        if self._translator:
            self._translator.translate(["El puente está cerrado."])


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
