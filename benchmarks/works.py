"""The benchmarks' four kinds of work, and how well a run did each."""

import json
from collections.abc import Sequence
from statistics import fmean

from claimstream.evaluation.datasets import read_labelled_claims
from claimstream.evaluation.desk import Outcome, closest_claim, read_desk_posts, score_desk
from claimstream.evaluation.meteor import meteor
from claimstream.evaluation.posts import read_normalized_posts
from claimstream.evaluation.report import PRODUCT
from claimstream.evaluation.verdict_scores import Answers
from claimstream.formats.posts import read_posts
from claimstream.schemas.events import Arrival
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Verdict
from claimstream.settings import Settings
from scripts.deployment import ROOT

DATA = ROOT.parent / "shared" / "data"
PASSAGES = DATA / "evidence" / "passages.jsonl"
DESKS = sorted(documents.parent for documents in DATA.glob("desk/*/docs"))
WORKS = {
    "claims": DATA / "verdicts" / "averitec_dev.jsonl",
    "distinct": DATA / "normalization" / "dev.csv",
    "stream": DATA / "stream" / "mixed.jsonl",
}


def read_work(name: str, limit: int | None = None) -> list[Post]:
    """`name` is one of `WORKS`, or "documents" for the posts of `DESKS`."""
    if name == "documents":
        return [one.post for one in read_desk_posts(DESKS, Settings())][:limit]
    posts = [event.post for event in read_posts(WORKS[name], Settings()) if isinstance(event, Arrival)]
    return (posts if name == "stream" else list({post.text: post for post in posts}.values()))[:limit]


def quality(name: str, results: Sequence[Result]) -> dict[str, float]:
    """Of the whole path, so a post that the detector drops counts against every later stage."""
    scorers = {"claims": _verdicts, "distinct": _wordings, "stream": _detection, "documents": _desk}
    return scorers[name](results)


def _desk(results: Sequence[Result]) -> dict[str, float]:
    labels = {one.post.text: one for one in read_desk_posts(DESKS, Settings())}
    pairs = [(labels[result.text], result) for result in results]
    scores = score_desk([Outcome(one, closest_claim(one, result), False) for one, result in pairs])
    return {name: score.value for name, score in scores.systems[PRODUCT].items() if score.value is not None}


def _verdicts(results: Sequence[Result]) -> dict[str, float]:
    labels = {claim.text: claim.verdict for claim in read_labelled_claims(WORKS["claims"], Settings())}
    answers = Answers.of(
        [labels[result.text.strip()] for result in results],
        [
            (main.verdict, main.confidence) if main else (Verdict.NOT_ENOUGH_EVIDENCE, 1)
            for main in (next(iter(result.claims), None) for result in results)
        ],
    ).estimates()
    scores = {name: answers[name].value for name in ("coverage", "precision", "true_claims_refuted")}
    # A short run may give no firm verdict, and so have no precision.
    return {name: value for name, value in scores.items() if value is not None}


def _wordings(results: Sequence[Result]) -> dict[str, float]:
    gold = {row.text: row.claims[0] for row in read_normalized_posts(WORKS["distinct"], Settings())}
    kept = [result for result in results if result.claims]
    scores = meteor([gold[result.text.strip()] for result in kept], [one.claims[0].text for one in kept])
    return {"kept": len(kept) / len(results), "their_meteor": fmean(scores)}


def _detection(results: Sequence[Result]) -> dict[str, float]:
    with WORKS["stream"].open(encoding="utf-8") as lines:
        origins = {row["id"]: row["origin"] for row in map(json.loads, lines)}
    return {
        name: fmean(bool(result.claims) for result in results if origins[result.post_id] == origin)
        for name, origin in (("claims_kept", "claim"), ("everyday_let_through", "everyday"))
    }
