from datetime import UTC, datetime

import numpy as np
from sqlalchemy import select

from claimstream.english.obstacles import REASONS
from claimstream.models.embedder import Embedder
from claimstream.pipeline.group.racing import RaceMerger
from claimstream.pipeline.group.recent import RecentClaims
from claimstream.pipeline.stored import pack
from claimstream.schemas.claims import DENIAL, Obstacle, StoredClaim
from claimstream.schemas.results import Result, Verdict
from claimstream.store.claims.editing import split_claim
from claimstream.store.reports.ranking import Ranking
from claimstream.store.tables import posts

RUMOUR = "The Orvale council closed 12 public libraries in 2024."
REWORDING = "In 2024 the Orvale council shut 12 public libraries."
LARGE_MODELS = {"normalize", "retrieve", "rerank", "classify"}


def ids(results):
    return [result.claims[0].claim_id for result in results]


def june(day):
    return datetime(2026, 6, day, 12, tzinfo=UTC)


def test_copies_share_one_check_in_a_batch_and_after_a_restart(desk_with, database_url):
    desk = desk_with(database_url=database_url)
    first, twin = desk.post(RUMOUR, f"RT @ida: {RUMOUR} https://t.co/x")
    copy, shouted = desk_with(database_url=database_url).post(
        f"{RUMOUR} 😡 #Orvale", f"WOW! {RUMOUR.upper()}"
    )

    assert len({*ids([first, twin, copy, shouted])}) == 1
    assert copy.claim_score == first.claim_score
    assert {"detect", "retrieve"} <= first.timings_ms.keys()
    assert all({"detect", *LARGE_MODELS}.isdisjoint(one.timings_ms) for one in (twin, copy, shouted))


def test_a_known_sentence_in_another_post_reuses_its_verdict(desk):
    [first] = desk.post(RUMOUR)
    [second] = desk.post(f"I really cannot believe what I have just been reading.\n{RUMOUR}")

    assert ids([second]) == ids([first])
    assert (LARGE_MODELS - {"normalize"}).isdisjoint(second.timings_ms)


def test_a_rewording_joins_its_claim_in_a_batch_and_on_another_worker(desk_with):
    desk, other = desk_with(), desk_with()
    assert len({*ids(desk.checker.check([RUMOUR, REWORDING]))}) == 1
    other.post("The Tarnby ferry carried 90,000 passengers in 2023.")

    assert ids(desk.post(RUMOUR)) == ids(other.post(REWORDING))


def test_claims_that_differ_stay_apart(desk):
    changes = [
        ("12", "21"),
        ("2024", "2023"),
        ("Orvale", "Tarnby"),
        ("closed", "never closed"),
        ("closed", "opened"),
    ]
    texts = [RUMOUR, *(RUMOUR.replace(*change) for change in changes), RUMOUR.replace("libraries", "pools")]

    assert len({*ids(desk.post(*texts))}) == len(texts)


def test_a_word_that_an_nli_model_takes_for_a_synonym_keeps_claims_apart(desk):
    assert len({*ids(desk.post("Ginger tea treats asthma.", "Ginger tea prevents asthma."))}) == 2


def test_today_is_the_posts_day(desk):
    text = "The Orvale council closed 12 public libraries {}."
    first = desk.claim(text.format("today"), created_at=june(1))

    assert "1 June 2026" in first.text
    assert desk.claim(text.format("today"), created_at=june(2)).claim_id != first.claim_id
    assert desk.claim(text.format("yesterday"), created_at=june(2)).claim_id == first.claim_id


def test_workers_that_meet_a_claim_at_once_end_with_one(desk_with, database_url):
    desks = [desk_with(database_url=database_url) for _ in range(3)]
    leases = [desk.lease(text) for desk, text in zip(desks, [RUMOUR, RUMOUR, REWORDING], strict=True)]
    checked = [desk.checker.check(lease.posts) for desk, lease in zip(desks, leases, strict=True)]
    for desk, lease, results in zip(desks, leases, checked, strict=True):
        desk.ledger.commit(lease, results)
    merger = RaceMerger(desks[0].database)

    assert [merger.merge(), merger.merge()] == [1, 0]
    assert [claim.posts for claim in Ranking(desks[0].database).page().claims] == [3]


def test_grouping_never_undoes_a_split(desk):
    source, _ = ids(desk.post(RUMOUR, REWORDING))
    with desk.database.read() as transaction:
        number = transaction.scalar(select(posts.c.number).where(posts.c.text == REWORDING))
    split = split_claim(desk.database, source, [number], reviewer="Ana")

    assert RaceMerger(desk.database).merge() == 0
    later = desk.post(RUMOUR, f"RT @ida: {REWORDING}")
    assert ids(later) == [source, split]
    assert "not checked yet" not in later[1].claims[0].reason


def test_a_debunk_or_a_question_does_not_spread_the_rumour(desk):
    rumour, debunk, question = desk.post(
        RUMOUR, f"{RUMOUR} That is completely false.", f"Is it true that {RUMOUR.replace('The', 'the')[:-1]}?"
    )

    assert debunk.claims[0].text == DENIAL + rumour.claims[0].text
    assert [one.claims[0].post_stance for one in (rumour, debunk, question)] == ["asserts", "denies", "asks"]
    assert ids([question]) == ids([rumour]) != ids([debunk])
    assert Ranking(desk.database).one(*ids([rumour])).spread == 1


def test_a_long_post_gives_each_of_its_claims_up_to_the_setting(desk_with):
    thread = (
        f"1/ {RUMOUR}\nHonestly I am so tired of all of this, friends.\n"
        "2/ Unemployment in Tarnby rose to 14 percent in March 2025.\n"
        "3/ The new Selm motorway cost taxpayers 800 million euros."
    )
    [result] = desk_with().checker.check([thread])
    [capped] = desk_with(max_claims_per_post=1).checker.check([thread])

    assert sorted(
        name for claim in result.claims for name in ("Orvale", "Tarnby", "Selm") if name in claim.text
    ) == [
        "Orvale",
        "Selm",
        "Tarnby",
    ]
    assert [claim.text for claim in capped.claims] == [result.claims[0].text]


def test_passages_settle_no_claim_about_a_video_and_none_that_is_cut_short(desk):
    desk.add_evidence({"text": RUMOUR})
    video, cut = desk.post(f"This video shows that {RUMOUR}", f"RT @ida: {RUMOUR[:-1]} after the…")

    for result, obstacle in (video, Obstacle.UNSEEN_MEDIA), (cut, Obstacle.CUT_SHORT):
        [claim] = result.claims
        assert (claim.verdict, claim.reason, claim.evidence) == (
            Verdict.NOT_ENOUGH_EVIDENCE,
            REASONS[obstacle],
            (),
        )


def test_what_only_the_ledger_needs_is_not_serialized(desk):
    [result] = desk.checker.check([RUMOUR])

    assert (
        result.claims[0].model_dump().keys()
        == Result.model_json_schema()["$defs"]["Claim"]["properties"].keys()
    )
    assert Ranking(desk.database).page().claims == ()


def test_memory_holds_a_fixed_number_of_claims_and_keeps_those_in_use(desk):
    embedder = Embedder(desk.database.settings)
    recent = RecentClaims(desk.database, embedder, room=3)
    vectors = np.eye(embedder.dimension, dtype=np.float32)[:10]
    for number in [0, 1, 2, 0, 3, 4, 0, 5, 6, 0, 7, 8, 0, 9]:
        recent.touch(StoredClaim(str(number), "", vector=pack(vectors[number])))

    assert [id for near in recent.nearest(vectors, 0.9, 5) for id in near] == ["0", "8", "9"]
