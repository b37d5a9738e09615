"""From new evidence to the claims that it bears on, with real models."""

from claimstream.claim_checker import ClaimChecker
from claimstream.evidence import library
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.schemas.jobs import JobKind
from claimstream.store.jobs.leases import Jobs

ARTICLE = """# Fact check

Posts on social media claim that the Orvale council closed 12 public libraries in 2024.

This is false. All of them remain open, a spokeswoman told us on Monday.
"""


def test_an_article_that_quotes_a_rumour_and_denies_it_in_the_next_paragraph_finds_its_claim(desk, tmp_path):
    database = desk.database
    rumour = desk.claim("The Orvale council closed 12 public libraries in 2024.")
    desk.claim("Unemployment in Tarnby rose to 14 percent in 2024.")
    (file := tmp_path / "article.md").write_text(ARTICLE)
    library.add(database, file)
    embed_pending(database, Embedder(database.settings), 9)

    with ClaimChecker() as checker:
        found = checker.search(database, [*map(int, Jobs(database).take(JobKind.SEARCH, 9).subjects)])

    assert {id for ids in found.values() for id in ids} == {rumour.claim_id}
