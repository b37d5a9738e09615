"""Find the claims in each post. A copy of a known post or sentence skips the models."""

from collections.abc import Sequence
from dataclasses import replace

from claimstream import english
from claimstream.english.days import mentions_a_day, spell_out_days
from claimstream.english.excerpts import Excerpt
from claimstream.english.language import ENGLISH
from claimstream.english.particulars import unsaid_in
from claimstream.english.spelling import claim_key, text_key
from claimstream.english.stance import debunking_words
from claimstream.models.detector import Detector
from claimstream.models.extractor import Extractor
from claimstream.pipeline.find.normalizers import load_normalizer
from claimstream.pipeline.find.picker import Picker
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.stored import look_up
from claimstream.pipeline.values import CleanPost, Mention
from claimstream.schemas.claims import Obstacle, StoredClaim, StoredMention
from claimstream.schemas.faults import Rewrite
from claimstream.schemas.posts import Post
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings
from claimstream.settings.llm import LOCAL_NORMALIZERS
from claimstream.store.claims.copies import mentions_by_sentence, mentions_by_text, reviewed_mentions
from claimstream.store.database import Database

# The detector's score for each post that was read, and every post's mentions, main claim first.
Found = tuple[dict[CleanPost, float | None], list[Mention]]


class Finder:
    def __init__(self, settings: Settings, database: Database | None) -> None:
        self._database = database
        self._detector, extractor = Detector(settings), Extractor(settings)
        self._picker = Picker(self._detector, extractor, settings.max_claims_per_post)
        self._normalizer = load_normalizer(settings)
        self._is_prompted = settings.normalizer not in LOCAL_NORMALIZERS
        self.version = " ".join(
            one.version for one in (self._normalizer, self._detector.weights, extractor.weights)
        )
        self._reader = self.version, english.VERSION, self._detector.threshold, settings.max_claims_per_post

    def find(self, posts: Sequence[CleanPost], watch: Stopwatch, as_claims: bool = False) -> Found:
        if as_claims:
            return {}, [_as_it_stands(post) for post in posts if post.text]
        keys = {post: text_key(post.text, post.day, *self._reader, post.is_cut_short) for post in posts}
        with watch.stage("clean", [post.row for post in posts]):
            stored = self._stored_copies(keys)
        scores = {post: some[0].claim_score for post, some in stored.items()}
        mentions = [_from_stored(post, *one) for post, some in stored.items() for one in enumerate(some)]

        # Of the copies in this batch, only the first is read.
        unseen = [post for post in posts if post.is_english and post not in stored]
        first = {keys[post]: post for post in reversed(unseen)}
        new_scores, new_mentions = self._read([post for post in unseen if first[keys[post]] is post], watch)
        for post in unseen:
            scores[post] = new_scores[original := first[keys[post]]]
            mentions += [
                replace(one, post=post, text_key=keys[post]) for one in new_mentions.get(original, ())
            ]
        return scores, sorted(mentions, key=lambda mention: mention.post.row)

    def warm_up(self, text: str) -> None:
        self._detector.score([text])
        self._picker.pick([CleanPost(Post(id="0", text=text), 0, text, ENGLISH)])
        self._normalizer.normalize([Excerpt(text, text)])

    def _stored_copies(self, keys: dict[CleanPost, str]) -> dict[CleanPost, list[StoredMention]]:
        """Exact copies follow a claim that was reviewed, merged or split, whatever models wrote it."""
        exact = {
            post: (post.received.copy_key, post.day if mentions_a_day(post.text) else None) for post in keys
        }
        reviewed = look_up(self._database, reviewed_mentions, set(exact.values()))
        known = look_up(self._database, mentions_by_text, {keys[post] for post in keys if post.is_english})
        return {post: some for post in keys if (some := reviewed.get(exact[post]) or known.get(keys[post]))}

    def _read(
        self, posts: list[CleanPost], watch: Stopwatch
    ) -> tuple[dict[CleanPost, float], dict[CleanPost, list[Mention]]]:
        with watch.stage("detect", [post.row for post in posts]):
            scores = dict(zip(posts, self._detector.score([post.text for post in posts]), strict=True))
        with_claim = [post for post in posts if scores[post] >= self._detector.threshold]
        with watch.stage("extract", [post.row for post in with_claim]):
            excerpts = dict(zip(with_claim, self._picker.pick(with_claim), strict=True))
        return {post: round(score, 4) for post, score in scores.items()}, self._write(excerpts, watch)

    def _write(
        self, excerpts: dict[CleanPost, list[Excerpt]], watch: Stopwatch
    ) -> dict[CleanPost, list[Mention]]:
        keyed = {
            post: [(self._sentence_key(post, one), one) for one in some] for post, some in excerpts.items()
        }
        first = {key: (post, excerpt) for post in reversed(keyed) for key, excerpt in keyed[post]}
        stored = look_up(self._database, mentions_by_sentence, first)
        written = {key: _from_stored(first[key][0], 0, one) for key, one in stored.items()}
        new = {key: pair for key, pair in first.items() if key not in stored}
        with watch.stage("normalize", {post.row for post, _ in new.values()}):
            rewrites = self._normalizer.normalize([excerpt for _, excerpt in new.values()])
            for (key, (post, excerpt)), rewrite in zip(new.items(), rewrites, strict=True):
                written[key] = replace(_from_rewrite(post, excerpt, rewrite), sentence_key=key)
        return {
            post: [replace(written[key], position=position) for position, (key, _) in enumerate(some)]
            for post, some in keyed.items()
        }

    def _sentence_key(self, post: CleanPost, excerpt: Excerpt) -> str:
        """An LLM may draw on the whole post, so what it writes is reused for that post alone."""
        source = excerpt.post if self._is_prompted else ""
        return text_key(
            excerpt.text, post.day, self.version, english.VERSION, source, excerpt.stance, *excerpt.marks
        )


def _as_it_stands(post: CleanPost) -> Mention:
    unsaid = unsaid_in(post.text, post.text, post.day)
    claim = StoredClaim.from_text(claim_key(post.text, unsaid), post.text, unsaid=unsaid)
    return Mention(post, 0, claim, PostStance.DENIES if claim.denies else PostStance.ASSERTS)


def _from_stored(post: CleanPost, position: int, old: StoredMention) -> Mention:
    claim = StoredClaim.from_text(old.claim_id, old.wording)
    return Mention(post, position, claim, old.post_stance, old.fallback, old.text_key, old.sentence_key)


def _from_rewrite(post: CleanPost, excerpt: Excerpt, rewrite: Rewrite) -> Mention:
    statement, source = rewrite.text, excerpt.text
    if excerpt.obstacle is Obstacle.CUT_SHORT or debunking_words(statement) != debunking_words(source):
        statement = source  # a rewrite would guess the missing end, or turn "X is a hoax" into X
    if post.received.created_at:
        statement, source = spell_out_days(statement, post.day), spell_out_days(source, post.day)
    unsaid = unsaid_in(statement, source, post.day, *excerpt.marks)
    claim = StoredClaim("", statement, excerpt.stance is PostStance.DENIES, unsaid, excerpt.obstacle)
    return Mention(post, 0, replace(claim, id=claim_key(claim.text, unsaid)), excerpt.stance, rewrite.fault)
