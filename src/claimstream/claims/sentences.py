"""Which of a post's sentences are checked, and how the post stands to each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from claimstream.claims.framing import Framing, Statement, debunking_words, read_statement
from claimstream.claims.keys import copy_key, without_shout
from claimstream.claims.obstacles import is_about_media, is_cut_short, without_read_more
from claimstream.claims.particulars import read_particulars
from claimstream.models.detector import Detector
from claimstream.models.extractor import Extractor
from claimstream.schemas.claims import Obstacle
from claimstream.schemas.posts import Post
from claimstream.text.cleaning import clean
from claimstream.text.sentences import sentence_spans
from claimstream.text.words import content_words, words

Span = tuple[int, int]

_LEAST_WORDS = 5
# "Biden resigned" is a claim, and "True?" is none, whatever the detector says.
_LEAST_CONTENT_WORDS = 2
_CANDIDATES_A_CLAIM = 3
# The detector's threshold is set to miss few posts. A further claim is optional, so it must be a clear one.
_LEAST_FURTHER_SCORE = 0.8
_LEAST_NEW_WORDS = 0.4
_POINTS_BACK = re.compile(
    r"\W*(?:(?:but|and|so) )?(?:he|she|they|it|his|her|their|its|this|that|these|those)\b", re.I
)
_NUMBERING = re.compile(
    r"^(?:\(?\d{1,2}/\d{0,2}\)?|\d{1,2}[.)]|[-–—]) (?=[A-Z])|(?<=[.!?]) \(?\d{1,2}/\d{0,2}\)?$"
)


@dataclass(frozen=True, slots=True)
class CleanPost:
    text: str
    # None if the post has no time, and so was taken to be posted now.
    posted_on: date | None = None
    is_cut_short: bool = False

    @property
    def day(self) -> date:
        return self.posted_on or datetime.now(UTC).date()

    def key(self, reader: str) -> str:
        return copy_key(self.text, self.day, f"{reader} {self.is_cut_short}")


@dataclass(frozen=True, slots=True)
class Sentence:
    """What one claim is written from."""

    post: CleanPost
    is_main: bool
    statement: Statement
    obstacle: Obstacle | None
    # What the rest of the post changes about it. The same words with other marks are another claim.
    marks: tuple[str, ...]

    def key(self, reader: str) -> str:
        return copy_key(
            self.statement.text, self.post.day, " ".join([reader, self.statement.framing.name, *self.marks])
        )


def clean_post(post: Post) -> CleanPost:
    text = without_read_more(clean(post.text))
    return CleanPost(text, post.created_at and post.created_at.date(), is_cut_short(post.text, text))


class SentencePicker:
    def __init__(self, detector: Detector, extractor: Extractor, most: int) -> None:
        self._detector = detector
        self._extractor = extractor
        self._most = most

    def pick(self, posts: Sequence[CleanPost]) -> list[list[Sentence]]:
        """For each post, its main sentence, and then any others that make a claim by themselves."""
        ranked = [
            [(excerpt.start, excerpt.end) for excerpt in excerpts[: self._most * _CANDIDATES_A_CLAIM]]
            for excerpts in self._extractor.rank([post.text for post in posts])
        ]
        doubtful = {
            post.text[start:end]
            for post, spans in zip(posts, ranked, strict=True)
            for start, end in self._to_score(post.text, spans)
        }
        least = max(self._detector.threshold, _LEAST_FURTHER_SCORE)
        scores = zip(doubtful, self._detector.score(list(doubtful)), strict=True)
        claims = {text for text, score in scores if score >= least}
        return [self._choose(post, spans, claims) for post, spans in zip(posts, ranked, strict=True)]

    def _to_score(self, post: str, spans: list[Span]) -> Iterator[Span]:
        for rank, span in enumerate(spans if self._most > 1 else spans[:1]):
            yield from _halves(post, span)
            if rank and _stands_alone(post, span):
                yield span

    def _choose(self, post: CleanPost, spans: list[Span], claims: set[str]) -> list[Sentence]:
        def is_claim(span: Span) -> bool:
            return post.text[slice(*span)] in claims and _stands_alone(post.text, span)

        chosen: list[Sentence] = []
        said: set[str] = set()
        for whole in spans:
            halves = _halves(post.text, whole)
            for span in halves if halves and all(map(is_claim, halves)) else [whole]:
                meaning = content_words(post.text[slice(*span)])
                is_further = is_claim(span) and len(meaning - said) >= _LEAST_NEW_WORDS * len(meaning)
                if len(meaning) >= _LEAST_CONTENT_WORDS and (is_further or not chosen):
                    chosen.append(_read(post, span, is_main=not chosen))
                    said |= meaning
        return chosen[: self._most]


def _halves(post: str, span: Span) -> list[Span]:
    """The two sentences that the extractor has paired, if each could be a claim by itself."""
    start = span[0]
    halves = [(start + first, start + last) for first, last in sentence_spans(post[slice(*span)])]
    return halves if len(halves) == 2 and all(_stands_alone(post, half) for half in halves) else []


def _stands_alone(post: str, span: Span) -> bool:
    text = post[slice(*span)]
    return len(words(text)) >= _LEAST_WORDS and not _POINTS_BACK.match(text) and not text.endswith("?")


def _read(post: CleanPost, span: Span, is_main: bool) -> Sentence:
    start, end = span
    lines = (_NUMBERING.sub("", " ".join(line.split())) for line in post.text[start:end].splitlines())
    text = without_shout(" ".join(filter(None, lines)))
    statement = read_statement(text, post.text[max(0, start - 60) : start], post.text[end : end + 120])
    obstacle = None
    if post.is_cut_short and not words(post.text[end : end + 20]):
        obstacle = Obstacle.CUT_SHORT
    elif is_about_media(statement.text):
        obstacle = Obstacle.UNSEEN_MEDIA

    marks = [obstacle.value] if obstacle else []
    if statement.framing is Framing.DENIES:
        marks.append("denied")
    elif debunking_words(post.text) - debunking_words(statement.text):
        marks.append("perhaps denied")
    if _POINTS_BACK.match(text):
        marks.extend(sorted(read_particulars(post.text[max(0, start - 300) : start]).names))
    return Sentence(post, is_main, statement, obstacle, tuple(marks))
