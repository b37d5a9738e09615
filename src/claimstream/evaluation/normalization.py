from collections import Counter
from pathlib import Path

from claimstream.english.cleaning import clean
from claimstream.english.guard import find_invention
from claimstream.evaluation.finding import find_claims
from claimstream.evaluation.meteor import has_synonyms, meteor
from claimstream.evaluation.posts import read_normalized_posts
from claimstream.evaluation.report import PRODUCT, Estimate, Report, estimate_means
from claimstream.models.tokens import Extractor
from claimstream.pipeline.find.ranking import rank_spans
from claimstream.schemas.claims import DENIAL
from claimstream.settings import Settings


def evaluate_normalization(file: Path, settings: Settings) -> Report:
    """Every post's main claim is scored, whether or not the detector would have kept the post."""
    rows = read_normalized_posts(file, settings)
    posts = [clean(row.text) for row in rows]
    ranked = zip(posts, rank_spans(posts, Extractor(settings)), strict=True)
    excerpts = [" ".join(post[slice(*spans[0])].split()) if spans else "" for post, spans in ranked]
    results = find_claims(rows, settings.model_copy(update={"min_claim_score": 0}))

    def score(claims: list[str]) -> dict[str, Estimate]:
        return estimate_means(
            {
                "meteor": meteor([row.claims[0] for row in rows], claims),
                "mean_words": [len(c.split()) for c in claims],
            }
        )

    claims = [result.claims[0].text.removeprefix(DENIAL) if result.claims else "" for result in results]
    invented = [
        bool(find_invention(claim, f"{post} {row.context}"))
        for claim, post, row in zip(claims, posts, rows, strict=True)
    ]
    systems = {
        PRODUCT: score(claims) | estimate_means({"invented": invented}),
        "the best excerpt, unchanged": score(excerpts),
        "the first 25 cleaned words": score([" ".join(post.split()[:25]) for post in posts]),
        "the first 100 characters": score([row.text[:100] for row in rows]),
        "the whole post": score([row.text for row in rows]),
    }
    fallbacks = Counter(result.fallback for result in results if result.fallback)
    details = {"normalizer": settings.normalizer, "fallbacks": fallbacks, "synonyms": has_synonyms()}
    return Report(len(rows), systems, details)
