"""Write a mention for each excerpt. A sentence that is known already takes its stored claim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from claimstream import english
from claimstream.english.days import spell_out_days
from claimstream.english.excerpts import Excerpt
from claimstream.english.guard import is_own_statement
from claimstream.english.obstacles import has_no_subject, is_about_media
from claimstream.english.particulars import unsaid_in
from claimstream.english.spelling import claim_key, text_key
from claimstream.models.weights import find_weights
from claimstream.pipeline.find.normalizers import T5Normalizer, load_normalizer
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.stored import look_up
from claimstream.pipeline.values import CleanPost, Mention
from claimstream.schemas.claims import Obstacle, StoredClaim
from claimstream.schemas.faults import Rewrite
from claimstream.schemas.manifest import Stage
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings
from claimstream.settings.profiles import THREAD_NORMALIZER
from claimstream.store.claims.copies import mentions_by_sentence
from claimstream.store.database import Database


class Writer:
    def __init__(self, settings: Settings, database: Database | None) -> None:
        self._settings, self._database = settings, database
        self._normalizer = load_normalizer(settings)
        weights = find_weights(Stage.NORMALIZATION, THREAD_NORMALIZER)
        if settings.normalizer != "extractive":
            own = find_weights(Stage.NORMALIZATION, settings.models.normalization_model)
            weights = own if own.manifest.reads == "thread" else weights
        self._thread_model, self._thread_version = weights.name, weights.version
        self.version = " ".join(dict.fromkeys([*self._normalizer.version.split(), weights.version]))

    def write(
        self, excerpts: Mapping[CleanPost, list[Excerpt]], watch: Stopwatch
    ) -> dict[CleanPost, list[Mention]]:
        keyed = {post: [(self._key(post, one), one) for one in some] for post, some in excerpts.items()}
        first = {key: (post, excerpt) for post in reversed(keyed) for key, excerpt in keyed[post]}
        stored = look_up(self._database, mentions_by_sentence, first)
        written = {key: Mention.from_stored(first[key][0], 0, one) for key, one in stored.items()}
        new = {key: pair for key, pair in first.items() if key not in stored}
        with watch.stage("normalize", {post.row for post, _ in new.values()}):
            rewrites = self.rewrite([excerpt for _, excerpt in new.values()])
            for key, (post, excerpt) in new.items():
                written[key] = replace(_mention(post, excerpt, rewrites[excerpt]), sentence_key=key)
        return {
            post: [replace(written[key], position=position) for position, (key, _) in enumerate(some)]
            for post, some in keyed.items()
        }

    def rewrite(self, excerpts: Sequence[Excerpt]) -> dict[Excerpt, Rewrite]:
        # A rewrite of a sentence that is cut short would guess its end.
        rewrites = {
            one: Rewrite(one.text)
            for one in excerpts
            if one.obstacle is Obstacle.CUT_SHORT and not _is_rumour(one)
        }
        threaded = [one for one in excerpts if one not in rewrites and self._needs_another(one)]
        others = [one for one in excerpts if one not in rewrites and not self._needs_another(one)]
        rewrites |= zip(others, self._normalizer.normalize(others), strict=True)
        if threaded:
            rewrites |= zip(threaded, self._thread_normalizer.normalize(threaded), strict=True)
        return rewrites

    def _needs_another(self, excerpt: Excerpt) -> bool:
        """If the chosen normalizer is the one for threads, a single batch is faster than two."""
        return _needs_thread(excerpt) and self._normalizer.version != self._thread_version

    @cached_property
    def _thread_normalizer(self) -> T5Normalizer:
        """Only a model that was trained for it can state the rumour in a debunk, or say who "she" is."""
        return T5Normalizer(self._settings, self._thread_model)

    def _key(self, post: CleanPost, excerpt: Excerpt) -> str:
        parts = self.version, english.VERSION, excerpt.stance, excerpt.obstacle, excerpt.context
        length = ["long"] if excerpt.is_from_long_post else []
        return text_key(f"{excerpt.post}\n{excerpt.text}", post.day, *parts, *length)


def _is_rumour(excerpt: Excerpt) -> bool:
    return excerpt.stance is not PostStance.ASSERTS


def _needs_thread(excerpt: Excerpt) -> bool:
    return _is_rumour(excerpt) or bool(excerpt.context and has_no_subject(excerpt.text))


def _mention(post: CleanPost, excerpt: Excerpt, rewrite: Rewrite) -> Mention:
    statement, stance = rewrite.text, excerpt.stance
    if stance is PostStance.DENIES and (rewrite.fault or is_own_statement(statement, excerpt.post)):
        stance = PostStance.ASSERTS  # this is the post's own sentence, which says what the post believes
    if post.received.created_at:
        statement = spell_out_days(statement, post.day)
    obstacle = excerpt.obstacle or (Obstacle.UNSEEN_MEDIA if is_about_media(statement) else None)
    obstacle = obstacle or (Obstacle.NO_SUBJECT if has_no_subject(statement) else None)
    denies = stance is PostStance.DENIES
    unsaid = unsaid_in(statement, post.day, *filter(None, [obstacle, "denied" if denies else None]))
    claim = StoredClaim("", statement, denies, unsaid, obstacle)
    return Mention(post, 0, replace(claim, id=claim_key(claim.text, unsaid)), stance, rewrite.fault)
