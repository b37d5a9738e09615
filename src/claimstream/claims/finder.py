"""From cleaned posts to the claims that they make. A copy of a known post or sentence skips the models."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from claimstream.claims.days import spell_out_days
from claimstream.claims.framing import DENIAL, Framing, debunking_words
from claimstream.claims.keys import claim_key
from claimstream.claims.particulars import context_of
from claimstream.claims.recall import recall
from claimstream.claims.sentences import CleanPost, Sentence, SentencePicker
from claimstream.models.detector import Detector
from claimstream.models.extractor import Extractor
from claimstream.models.normalizer import Draft, Wording, load_normalizer, load_translator
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.claims import Link, Obstacle
from claimstream.settings import Settings
from claimstream.settings.llm import LOCAL_NORMALIZERS
from claimstream.store.claim_lookup import links_by_sentence, links_by_text
from claimstream.store.database import Database


@dataclass(frozen=True, slots=True)
class Mention:
    """A claim as one post makes it. Grouping may yet find that `claim_id` is a rewording of another."""

    claim_id: str
    link: Link
    context: str | None = None
    obstacle: Obstacle | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """What a post claims, main claim first."""

    score: float | None
    mentions: tuple[Mention, ...] = ()


def finished_claim(post: CleanPost) -> Finding:
    """For a text that is a claim already."""
    context = context_of(post.text, post.text, post.day)
    return Finding(
        None, (Mention(claim_key(post.text, context), Link(post.text), context),) if post.text else ()
    )


class Finder:
    def __init__(self, settings: Settings, database: Database | None) -> None:
        self._database = database
        self._detector, extractor = Detector(settings), Extractor(settings)
        self._picker = SentencePicker(self._detector, extractor, settings.max_claims_per_post)
        self._normalizer = load_normalizer(settings)
        self._is_prompted = settings.normalizer not in LOCAL_NORMALIZERS
        self._translator = load_translator(settings)
        stages = self._translator, self._normalizer, self._detector.weights, extractor.weights
        self.version = " ".join(stage.version for stage in stages if stage)
        self._reader = f"{self.version} {self._detector.threshold} {settings.max_claims_per_post}"

    def translate(self, texts: Mapping[int, str], watch: Stopwatch) -> dict[int, Wording]:
        """Nothing, unless translation is switched on."""
        if self._translator is None:
            return {}
        with watch.stage("translate", texts):
            return dict(zip(texts, self._translator.translate(list(texts.values())), strict=True))

    def find(self, posts: Mapping[int, CleanPost], watch: Stopwatch) -> dict[int, Finding]:
        """Posts are numbered by their rows in the batch."""
        with watch.stage("clean", posts):
            keys = {row: post.key(self._reader) for row, post in posts.items()}
            found = {
                key: Finding(links[0].claim_score, tuple(Mention(one.claim_id, one.link) for one in links))
                for key, links in recall(self._database, links_by_text, keys.values()).items()
            }

        unseen = list({key: row for row, key in reversed(keys.items()) if key not in found}.values())
        with watch.stage("detect", unseen):
            scores = dict(zip(unseen, self._detector.score([posts[row].text for row in unseen]), strict=True))

        with_claim = sorted(row for row in unseen if scores[row] >= self._detector.threshold)
        with watch.stage("extract", with_claim):
            sentences = dict(
                zip(with_claim, self._picker.pick([posts[row] for row in with_claim]), strict=True)
            )

        worded = self._word(sentences, watch)
        for row in unseen:
            mentions = (worded[self._key(sentence)] for sentence in sentences.get(row, ()))
            linked = (replace(one, link=replace(one.link, text_key=keys[row])) for one in mentions)
            found[keys[row]] = Finding(round(scores[row], 4), tuple(linked))
        return {row: found[key] for row, key in keys.items()}

    def warm_up(self, post: str) -> None:
        self.translate({0: "El puente está cerrado."}, Stopwatch())
        self._detector.score([post])
        self._picker.pick([CleanPost(post)])
        self._normalizer.normalize([Draft(post, post)])

    def _key(self, sentence: Sentence) -> str:
        """A prompted normalizer may draw on the whole post, so its wording serves no other post."""
        return sentence.key(f"{self.version} {_draft(sentence).post if self._is_prompted else ''}")

    def _word(self, sentences: dict[int, list[Sentence]], watch: Stopwatch) -> dict[str, Mention]:
        """A mention for each sentence, by its key."""
        first = {self._key(one): (row, one) for row in reversed(sentences) for one in sentences[row]}
        known = recall(self._database, links_by_sentence, first)
        mentions = {key: Mention(one.claim_id, one.link) for key, one in known.items()}
        new = {key: sentence for key, (_, sentence) in first.items() if key not in known}
        with watch.stage("normalize", {first[key][0] for key in new}):
            wordings = self._normalizer.normalize([_draft(sentence) for sentence in new.values()])
            for (key, sentence), wording in zip(new.items(), wordings, strict=True):
                mentions[key] = _mention(key, sentence, wording)
        return mentions


def _draft(sentence: Sentence) -> Draft:
    """A normalizer that reads the whole post would write its main claim every time, framing and all."""
    text = sentence.statement.text
    is_whole_post = sentence.is_main and sentence.statement.framing is Framing.ASSERTS
    return Draft(sentence.post.text if is_whole_post else text, text)


def _mention(key: str, sentence: Sentence, written: Wording) -> Mention:
    claim = written.text
    post, source, framing = sentence.post, sentence.statement.text, sentence.statement.framing
    if sentence.obstacle is Obstacle.CUT_SHORT or debunking_words(claim) != debunking_words(source):
        claim = source  # a rewrite would guess the missing end, or turn "X is a hoax" into X
    if post.posted_on:
        claim, source = spell_out_days(claim, post.posted_on), spell_out_days(source, post.posted_on)
    context = context_of(claim, source, post.day, *sentence.marks)
    wording = DENIAL + claim if framing is Framing.DENIES else claim
    link = Link(wording, asserts=framing is not Framing.ASKS, sentence_key=key, fallback=written.fault)
    return Mention(claim_key(wording, context), link, context, sentence.obstacle)
