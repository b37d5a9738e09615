from collections import Counter
from pathlib import Path

from claimstream.english.cleaning import clean
from claimstream.english.excerpts import Excerpt
from claimstream.english.guard import find_invention
from claimstream.evaluation.datasets import read_normalized_posts
from claimstream.evaluation.meteor import has_synonyms, meteor
from claimstream.evaluation.report import PRODUCT, Estimate, Report, estimate_means
from claimstream.models.extractor import Extractor
from claimstream.pipeline.find.normalizers import load_normalizer
from claimstream.pipeline.find.ranking import rank_spans
from claimstream.settings import Settings


def evaluate_normalization(file: Path, settings: Settings) -> Report:
    """Every post's main claim is scored, whether or not the detector would have kept the post."""
    rows = read_normalized_posts(file, settings)
    posts = [clean(row.post) for row in rows]
    ranked = zip(posts, rank_spans(posts, Extractor(settings)), strict=True)
    excerpts = [" ".join(post[slice(*spans[0])].split()) if spans else "" for post, spans in ranked]
    wordings = load_normalizer(settings).normalize(
        [Excerpt(*pair) for pair in zip(posts, excerpts, strict=True)]
    )

    def score(claims: list[str]) -> dict[str, Estimate]:
        return estimate_means(
            {
                "meteor": meteor([row.claim for row in rows], claims),
                "mean_words": [len(c.split()) for c in claims],
            }
        )

    claims = [wording.text for wording in wordings]
    invented = [bool(find_invention(*pair)) for pair in zip(claims, posts, strict=True)]
    systems = {
        PRODUCT: score(claims) | estimate_means({"invented": invented}),
        "the best excerpt, unchanged": score(excerpts),
        "the first 25 cleaned words": score([" ".join(post.split()[:25]) for post in posts]),
        "the first 100 characters": score([row.post[:100] for row in rows]),
        "the whole post": score([row.post for row in rows]),
    }
    fallbacks = Counter(wording.fault for wording in wordings if wording.fault)
    details = {"normalizer": settings.normalizer, "fallbacks": fallbacks, "synonyms": has_synonyms()}
    return Report(len(rows), systems, details)
