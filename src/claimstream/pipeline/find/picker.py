"""Pick the sentences of a post that its claims are written from."""

import re
from collections.abc import Iterator, Mapping

from claimstream.english.excerpts import Excerpt, Span, points_back, surroundings
from claimstream.english.obstacles import is_about_media
from claimstream.english.sentences import sentence_spans
from claimstream.english.spelling import without_shout
from claimstream.english.words import content_words, words
from claimstream.models.detector import Detector
from claimstream.models.tokens import Extractor
from claimstream.pipeline.find.ranking import rank_spans
from claimstream.pipeline.values import CleanPost
from claimstream.schemas.claims import Obstacle
from claimstream.schemas.results import PostStance

_LEAST_WORDS = 5
# "Biden resigned" is a claim, and "True?" is none, whatever the detector says.
_LEAST_CONTENT_WORDS = 2
_CANDIDATES_A_CLAIM = 3
# Even if one claim is wanted, the others are found, so that the main one is written without them.
_LEAST_CANDIDATES = 9
# The detector's threshold is set to miss few posts. A further claim is optional, so it must be a clear one.
_LEAST_FURTHER_SCORE = 0.8
_LEAST_NEW_WORDS = 0.4
_LONGEST_EXCERPT = 600
_LONG_POST_WORDS = 24
# A thread's "2/", "(2/5)" or "2/5 The…". In "9/11 Commission" it is part of a name.
_NUMBERING = re.compile(
    r"^(?:\(\d{1,2}/\d{0,2}\)|\d{1,2}[/.)]|[-–—]|\d{1,2}/\d{1,2}(?= (?:The|An?|In|It|This|We|I|But)\b))"
    r" (?=[A-Z])|(?<=[.!?]) \(?\d{1,2}/\d{0,2}\)?$"
)


class Picker:
    def __init__(self, detector: Detector, extractor: Extractor, most: int) -> None:
        self._detector = detector
        self._extractor = extractor
        self._most = most

    def pick(self, stances: Mapping[CleanPost, PostStance]) -> dict[CleanPost, list[Excerpt]]:
        """For each post, its main sentence, and then any others that make a claim by themselves."""
        posts = list(stances)
        ranked = [
            spans[: max(self._most * _CANDIDATES_A_CLAIM, _LEAST_CANDIDATES)]
            for spans in rank_spans([post.text for post in posts], self._extractor)
        ]
        doubtful = {
            post.text[start:end]
            for post, spans in zip(posts, ranked, strict=True)
            for start, end in self._to_score(post.text, spans)
        }
        least = max(self._detector.threshold, _LEAST_FURTHER_SCORE)
        scores = zip(doubtful, self._detector.score_against(list(doubtful), least), strict=True)
        claims = {text for text, score in scores if score >= least}
        return {
            post: _excerpts(post, stances[post], self._choose(post, spans, claims))[: self._most]
            for post, spans in zip(posts, ranked, strict=True)
        }

    def _to_score(self, post: str, spans: list[Span]) -> Iterator[Span]:
        for rank, span in enumerate(spans):
            yield from _halves(post, span)
            if rank and _stands_alone(post, span):
                yield span

    def _choose(self, post: CleanPost, spans: list[Span], claims: set[str]) -> list[Span]:
        def is_claim(span: Span) -> bool:
            return post.text[slice(*span)] in claims and _stands_alone(post.text, span)

        chosen: list[Span] = []
        said: set[str] = set()
        for whole in spans:
            halves = _halves(post.text, whole)
            for span in halves if halves and all(map(is_claim, halves)) else [whole]:
                meaning = content_words(post.text[slice(*span)])
                is_further = is_claim(span) and len(meaning - said) >= _LEAST_NEW_WORDS * len(meaning)
                if len(meaning) >= _LEAST_CONTENT_WORDS and (is_further or not chosen):
                    chosen.append(span)
                    said |= meaning
        return chosen


def _halves(post: str, span: Span) -> list[Span]:
    """The two sentences that the extractor has paired, if each could be a claim by itself."""
    start = span[0]
    halves = [(start + first, start + last) for first, last in sentence_spans(post[slice(*span)])]
    return halves if len(halves) == 2 and all(_stands_alone(post, half) for half in halves) else []


def _stands_alone(post: str, span: Span) -> bool:
    text = post[slice(*span)]
    return len(words(text)) >= _LEAST_WORDS and not points_back(text) and not text.endswith("?")


def _excerpts(post: CleanPost, stance: PostStance, spans: list[Span]) -> list[Excerpt]:
    """The main claim is written from the whole post, less the sentences that give the further ones."""
    if stance is not PostStance.ASSERTS:
        # The rumour may stand anywhere in a debunk, or only in its context, and it is the post's one claim.
        spans = spans[:1] or [(0, len(post.text))] * bool(post.context)
    if not spans:
        return []
    main, *further = spans
    rest = post.text
    for start, end in sorted(further, reverse=True):
        rest = rest[:start] + rest[end:]
    readable = _tidy(surroundings(rest, max(rest.find(post.text[slice(*main)]), 0)))
    is_long = len(post.text.split()) >= _LONG_POST_WORDS
    excerpts: list[Excerpt] = []
    for start, end in spans:
        text = _tidy(post.text[start:end])[:_LONGEST_EXCERPT]
        obstacle = Obstacle.UNSEEN_MEDIA if is_about_media(text) else None
        if post.is_cut_short and not words(post.text[end : end + 20]):
            obstacle = Obstacle.CUT_SHORT
        around = text if excerpts else readable
        excerpts.append(Excerpt(around, text, stance, post.context, obstacle, is_long))
    return excerpts


def _tidy(text: str) -> str:
    """One line, without a thread's numbering or an opening shout."""
    lines = (_NUMBERING.sub("", " ".join(line.split())) for line in text.splitlines())
    return without_shout(" ".join(filter(None, lines)))
