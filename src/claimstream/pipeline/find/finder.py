"""Find the claims in each post: gate, pick, write. A copy of a known post skips all three."""

from collections.abc import Sequence
from dataclasses import replace

from claimstream import english
from claimstream.english.days import mentions_a_day
from claimstream.english.language import ENGLISH
from claimstream.english.particulars import unsaid_in
from claimstream.english.spelling import claim_key, text_key
from claimstream.models.tokens import Extractor
from claimstream.pipeline.find.gate import Gate
from claimstream.pipeline.find.picker import Picker
from claimstream.pipeline.find.writer import Writer
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.stored import look_up
from claimstream.pipeline.values import CleanPost, Mention
from claimstream.schemas.claims import Obstacle, StoredClaim, StoredMention
from claimstream.schemas.posts import Post
from claimstream.schemas.results import PostStance
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.copies import mentions_by_text, reviewed_mentions
from claimstream.store.database import Database


class Finder:
    def __init__(self, settings: Settings, database: Database | None) -> None:
        self._database = database
        self._gate, extractor = Gate(settings), Extractor(settings)
        self._picker = Picker(self._gate.detector, extractor, settings.max_claims_per_post)
        self._writer = Writer(settings, database)
        self.version = f"{self._writer.version} {self._gate.version} {extractor.weights.version}"
        self._key_parts = (
            self.version,
            english.VERSION,
            self._gate.detector.threshold,
            settings.max_claims_per_post,
        )

    def find(
        self, posts: Sequence[CleanPost], watch: Stopwatch, as_claims: bool = False
    ) -> tuple[dict[CleanPost, float | None], list[Mention]]:
        """The claim score of each post that was read, and all the posts' mentions, in order."""
        if as_claims:
            return {}, [_as_it_stands(post) for post in posts if post.text]
        keys = {
            post: text_key(post.text, post.day, *self._key_parts, post.is_cut_short, post.context)
            for post in posts
        }
        with watch.stage("clean", [post.row for post in posts]):
            stored = self._stored_copies(keys)
        scores = {post: some[0].claim_score for post, some in stored.items()}
        mentions = [
            Mention.from_stored(post, *one) for post, some in stored.items() for one in enumerate(some)
        ]

        # Of the copies in this batch, only the first is read.
        unseen = [post for post in posts if post.is_english and post not in stored]
        first = {keys[post]: post for post in reversed(unseen)}
        originals = [post for post in unseen if first[keys[post]] is post]
        with watch.stage("detect", [post.row for post in originals]):
            new_scores, stances = self._gate.read(originals)
        with watch.stage("extract", [post.row for post in stances]):
            excerpts = self._picker.pick(stances)
        written = self._writer.write(excerpts, watch)
        for post in unseen:
            scores[post] = new_scores[original := first[keys[post]]]
            mentions += _copied(written.get(original, []), post, keys[post])
        return scores, sorted(mentions, key=lambda mention: mention.post.row)

    def warm_up(self, text: str) -> None:
        post = CleanPost(Post(id="0", text=text), 0, text, ENGLISH, context=text)
        self._gate.read([post])
        self._gate.detector.score([text])  # the gate asks the full detector only about close calls
        for stance in (PostStance.ASSERTS, PostStance.DENIES):
            self._writer.rewrite(self._picker.pick({post: stance})[post])

    def _stored_copies(self, keys: dict[CleanPost, str]) -> dict[CleanPost, list[StoredMention]]:
        """Exact copies follow a claim that was reviewed, merged or split, whatever models wrote it."""
        exact = {
            post: (post.received.copy_key, post.day if mentions_a_day(post.text) else None) for post in keys
        }
        reviewed = look_up(self._database, reviewed_mentions, set(exact.values()))
        known = look_up(self._database, mentions_by_text, {keys[post] for post in keys if post.is_english})
        return {post: some for post in keys if (some := reviewed.get(exact[post]) or known.get(keys[post]))}


def _as_it_stands(post: CleanPost) -> Mention:
    unsaid = unsaid_in(post.text, post.day)
    claim = StoredClaim.from_text(claim_key(post.text, unsaid), post.text, unsaid=unsaid)
    return Mention(post, 0, claim, PostStance.DENIES if claim.denies else PostStance.ASSERTS)


def _copied(mentions: list[Mention], post: CleanPost, key: str) -> list[Mention]:
    """The mentions as this post's own. "She earns 90,000" is another claim in every post."""
    has_copies = all(mention.claim.obstacle is not Obstacle.NO_SUBJECT for mention in mentions)
    copied = []
    for mention in mentions:
        if mention.claim.obstacle is Obstacle.NO_SUBJECT:
            alone = digest(mention.claim.id, post.received.key)
            mention = replace(
                mention, claim=replace(mention.claim, id=alone, unsaid=alone), sentence_key=None
            )
        copied.append(replace(mention, post=post, text_key=key if has_copies else None))
    return copied
