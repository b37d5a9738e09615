"""Pick the sentences of a post that are checked, and read the post's stance on each."""

import re
from collections.abc import Iterator, Sequence

from claimstream.english.excerpts import Excerpt, Span
from claimstream.english.obstacles import is_about_media
from claimstream.english.particulars import read_particulars
from claimstream.english.sentences import sentence_spans
from claimstream.english.spelling import without_shout
from claimstream.english.stance import debunking_words, read_stance
from claimstream.english.words import content_words, words
from claimstream.models.detector import Detector
from claimstream.models.extractor import Extractor
from claimstream.pipeline.find.ranking import rank_spans
from claimstream.pipeline.values import CleanPost
from claimstream.schemas.claims import Obstacle
from claimstream.schemas.results import PostStance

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


class Picker:
    def __init__(self, detector: Detector, extractor: Extractor, most: int) -> None:
        self._detector = detector
        self._extractor = extractor
        self._most = most

    def pick(self, posts: Sequence[CleanPost]) -> list[list[Excerpt]]:
        """For each post, its main sentence, and then any others that make a claim by themselves."""
        ranked = [
            spans[: self._most * _CANDIDATES_A_CLAIM]
            for spans in rank_spans([post.text for post in posts], self._extractor)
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

    def _choose(self, post: CleanPost, spans: list[Span], claims: set[str]) -> list[Excerpt]:
        def is_claim(span: Span) -> bool:
            return post.text[slice(*span)] in claims and _stands_alone(post.text, span)

        chosen: list[Excerpt] = []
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


def _read(post: CleanPost, span: Span, is_main: bool) -> Excerpt:
    start, end = span
    lines = (_NUMBERING.sub("", " ".join(line.split())) for line in post.text[start:end].splitlines())
    text = without_shout(" ".join(filter(None, lines)))
    stance, statement = read_stance(text, post.text[max(0, start - 60) : start], post.text[end : end + 120])
    obstacle = None
    if post.is_cut_short and not words(post.text[end : end + 20]):
        obstacle = Obstacle.CUT_SHORT
    elif is_about_media(statement):
        obstacle = Obstacle.UNSEEN_MEDIA

    marks = [obstacle.value] if obstacle else []
    if stance is PostStance.DENIES:
        marks.append("denied")
    elif debunking_words(post.text) - debunking_words(statement):
        marks.append("perhaps denied")
    if _POINTS_BACK.match(text):
        marks.extend(sorted(read_particulars(post.text[max(0, start - 300) : start]).names))
    # Given the whole post, a normalizer would write its main claim every time, and with the denial in it.
    readable = post.text if is_main and stance is PostStance.ASSERTS else statement
    return Excerpt(readable, statement, stance, obstacle, tuple(marks))
