"""The whole pipeline: a batch of posts in, a batch of results out.

The stages run in order of cost, and each drops what it can, so most of a stream never meets a large model.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Self

from claimstream.errors import InputError
from claimstream.evidence.index import EvidenceIndex
from claimstream.evidence.verifier import Bag, Verifier
from claimstream.models.detector import Detector
from claimstream.models.embedder import Embedder
from claimstream.models.extractor import Extractor
from claimstream.models.normalizer import Draft, load_normalizer
from claimstream.models.stopwatch import Stopwatch
from claimstream.schemas.evidence import Passage
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Claim, Result, Status, Versions
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.text.cleaning import clean
from claimstream.text.language import ENGLISH, detect_languages


class Checker:
    """Checks posts against the stored evidence or, if given, against `evidence` alone. It stores nothing."""

    def __init__(self, settings: Settings | None = None, *, evidence: Iterable[str] | None = None) -> None:
        self._settings = settings = settings or Settings()
        self._resources = ExitStack()
        self._detector = Detector(settings)
        self._extractor = Extractor(settings)
        self._normalizer = load_normalizer(settings)
        self._embedder = Embedder(settings)
        self._verifier = Verifier(settings)
        self._index = self._open_index(evidence)
        stages = (
            self._detector,
            self._extractor,
            self._embedder,
            self._verifier.reranker,
            self._verifier.classifier,
        )
        self._models = " ".join([self._normalizer.version, *(stage.weights.version for stage in stages)])

    def check(self, posts: Sequence[Post | str], *, as_claims: bool = False) -> list[Result]:
        """One result for each post, in order. With `as_claims`, each text is a finished English claim."""
        batch = self._as_posts(posts)
        everything = range(len(batch))
        watch = Stopwatch()
        self._index.refresh()

        languages: dict[int, str | None] = dict.fromkeys(everything, ENGLISH)
        scores: dict[int, float] = {}
        if as_claims:
            texts = {row: text for row in everything if (text := " ".join(batch[row].text.split()))}
        else:
            with watch.stage("clean", everything):
                cleaned = [clean(post.text) for post in batch]
                languages = dict(enumerate(detect_languages(cleaned)))

            english = [row for row in everything if languages[row] == ENGLISH]
            with watch.stage("detect", english):
                scores = dict(
                    zip(english, self._detector.score([cleaned[row] for row in english]), strict=True)
                )

            with_claim = [row for row in english if scores[row] >= self._detector.threshold]
            with watch.stage("normalize", with_claim):
                texts = dict(
                    zip(with_claim, self._normalize([cleaned[row] for row in with_claim]), strict=True)
                )

        claims = self._verify(texts, batch, watch)
        versions = Versions(profile=self._settings.profile, models=self._models, evidence=self._index.version)
        return [
            Result(
                **post.model_dump(include={"source", "text", "created_at", "author", "url"}),
                post_id=post.id,
                language=languages[row],
                status=_status(languages[row], row in claims),
                claim_score=round(scores[row], 4) if row in scores else None,
                claims=(claims[row],) if row in claims else (),
                versions=versions,
                timings_ms=watch.timings(row),
            )
            for row, post in enumerate(batch)
        ]

    def warm_up(self) -> None:
        """Send a fixed text through every model, whatever the evidence. Raises if one is broken."""
        post = "Wow! The bridge was closed on Monday. Engineers had found a crack in it."
        self._detector.score([post])
        self._embedder.embed(self._normalize([post]))
        passage = Passage(id="", text=post)
        self._verifier.rerank([post], [[passage]])
        self._verifier.classify([Bag(post, (passage,), (1.0,))])

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _normalize(self, posts: list[str]) -> list[str]:
        drafts = [
            Draft(post, best.text)
            for post, (best, *_) in zip(posts, self._extractor.rank(posts), strict=True)
        ]
        return [wording.text for wording in self._normalizer.normalize(drafts)]

    def _verify(self, texts: dict[int, str], batch: list[Post], watch: Stopwatch) -> dict[int, Claim]:
        claims = list(texts.values())
        with watch.stage("retrieve", texts):
            dates = [batch[row].as_of for row in texts]
            found = self._index.search(
                claims, self._embedder.embed(claims), self._settings.models.retrieve_depth, dates
            )
        with watch.stage("rerank", texts):
            bags = self._verifier.rerank(claims, found)
        with watch.stage("classify", [row for row, bag in zip(texts, bags, strict=True) if bag.passages]):
            return dict(zip(texts, self._verifier.classify(bags), strict=True))

    def _open_index(self, evidence: Iterable[str] | None) -> EvidenceIndex:
        if evidence is None:
            return EvidenceIndex.of_passages(
                self._settings, self._resources.enter_context(open_database(self._settings))
            )
        texts = list(dict.fromkeys(evidence))
        passages = [Passage(id=digest(text), text=text) for text in texts]
        return EvidenceIndex.in_memory(
            self._settings, passages, self._embedder.embed([p.text for p in passages])
        )

    def _as_posts(self, posts: Sequence[Post | str]) -> list[Post]:
        if isinstance(posts, str | Post):
            raise InputError("`check` takes a list of posts. Put a single one in brackets.")
        batch = [Post(id=digest(post), text=post) if isinstance(post, str) else post for post in posts]
        limit = self._settings.max_post_characters
        if too_long := next((post for post in batch if len(post.text) > limit), None):
            raise InputError(
                f"Post {too_long.id} has {len(too_long.text):,} characters, and the limit is {limit:,}. "
                "CLAIMSTREAM_MAX_POST_CHARACTERS raises it."
            )
        return batch


def _status(language: str | None, has_claim: bool) -> Status:
    if has_claim:
        return Status.CHECKED
    return Status.NO_CLAIM if language in (ENGLISH, None) else Status.UNSUPPORTED_LANGUAGE
