"""Put each post back together with its claims' verdicts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import CleanPost, Mention, Verdicts
from claimstream.schemas.claims import CheckedClaim, StoredMention
from claimstream.schemas.results import Result, Status, Versions


def results(
    posts: Sequence[CleanPost],
    claim_scores: Mapping[CleanPost, float | None],
    verdicts: Verdicts,
    versions: Versions,
    watch: Stopwatch,
) -> list[Result]:
    mentions = [(mention, verdict) for claim, verdict in verdicts.items() for mention in claim.mentions]
    claims: dict[CleanPost, dict[str, CheckedClaim]] = defaultdict(dict)
    faults = {post: post.fault for post in posts}
    for mention, verdict in sorted(mentions, key=lambda pair: pair[0].position):
        claims[mention.post].setdefault(verdict.claim_id, _as_mentioned(verdict, mention))
        faults[mention.post] = faults[mention.post] or mention.fallback
    return [
        Result(
            **post.received.model_dump(include={"source", "text", "created_at", "author", "url"}),
            post_id=post.received.id,
            language=post.language,
            status=_status(post, bool(claims[post])),
            claim_score=claim_scores.get(post),
            claims=tuple(claims[post].values()),
            fallback=faults[post],
            versions=versions,
            timings_ms=watch.timings(post.row),
        )
        for post in posts
    ]


def _as_mentioned(verdict: CheckedClaim, one: Mention) -> CheckedClaim:
    keys = one.post.received.copy_key, one.text_key, one.sentence_key
    stored = StoredMention(verdict.claim_id, one.claim.text, one.stance, one.fallback, *keys)
    return verdict.model_copy(update={"post_stance": one.stance, "mention": stored})


def _status(post: CleanPost, has_claim: bool) -> Status:
    if has_claim:
        return Status.CHECKED
    return Status.NO_CLAIM if post.is_english or post.language is None else Status.UNSUPPORTED_LANGUAGE
