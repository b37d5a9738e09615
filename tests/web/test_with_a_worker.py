"""Reviews, merges, splits and erasing on Postgres, while Redis and a worker bring in more posts."""

from itertools import count

from claimstream.schemas.ledger import Selection
from claimstream.store.ledger.erasure import erase_selection
from scripts.deployment import Deployment
from scripts.servers import wait_for
from tests.store.ledger.test_removal import everything_stored
from tests.web.conftest import Visitor

LIBRARIES = "The Orvale council closed 12 public libraries in 2024."
JOBS = "Unemployment in Tarnby rose to 14 percent in March 2025."


def test_what_reviewers_did_holds_for_later_posts_and_an_erased_post_leaves_nothing(
    tmp_path, postgres_url, redis_url
):
    with Deployment(tmp_path, database_url=postgres_url, redis_url=redis_url, threads=1) as deployment:
        processes = deployment.start("dispatch"), deployment.start("worker")
        site, ids = Visitor(deployment.ledger.database), count(1)

        def post(text):
            site.post("/v1/posts", json=[{"id": (id := next(ids)), "text": text}]).raise_for_status()
            wait_for(
                lambda: deployment.require_running(*processes) or not site.ledger.status().pending,
                "results",
                600,
            )
            return site.get(f"/v1/posts/{id}").json()["claims"][0]

        def act(claim_id, name, **body):
            seen = site.get(f"/v1/claims/{claim_id}").json()["revision"]
            return (
                site.post(f"/v1/claims/{claim_id}/{name}", json={"revision": seen, **body})
                .raise_for_status()
                .json()
            )

        rumour = post(f"{LIBRARIES} So sad.")["claim_id"]
        assert post(joke := f"{LIBRARIES} Love this game!")["claim_id"] == rumour
        split = act(rumour, "split", post_ids=["2"])["claim_id"]
        assert [post(text)["claim_id"] for text in (joke, f"{LIBRARIES} I am so angry.")] == [split, rumour]

        jobs = post(JOBS)["claim_id"]
        act(rumour, "reviews", verdict="refuted", note="It closed none.")
        act(rumour, "merge", into=jobs)
        assert post(LIBRARIES)["claim_id"] == jobs
        erase_selection(site.ledger.database, Selection(post_id="5"))
        later = post(LIBRARIES)
        assert (later["verdict"], later["basis"], "Orvale" in later["text"]) == ("refuted", "review", True)
        given = [site.get(f"/v1/{path}").text for path in ("export", "verdicts/stream?after=0&follow=false")]
        assert "Tarnby" not in "".join([*given, everything_stored(site.ledger.database, postgres_url)])

        act(jobs, "undo", review_id=site.get("/v1/reviews").json()["items"][0]["id"])
        assert (post(LIBRARIES)["claim_id"], site.get(f"/v1/claims/{rumour}").json()["basis"]) == (
            rumour,
            "review",
        )
