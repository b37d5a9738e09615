import gzip
from datetime import date

import pytest

from claimstream.errors import InputError
from claimstream.formats.post_fields import Overrides
from claimstream.producer import backfill as module
from claimstream.producer.backfill import Backfill
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Receipt
from claimstream.schemas.results import Status
from tests.formats.saved import save
from tests.store.scenes import arrival, drain, no_claim, take


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(module, "_BATCH_EVENTS", 2)


def accept(ledger, *paths, limit=None, **overrides):
    run = Backfill(ledger, Overrides(**overrides), limit)
    steps = (step for path in paths if not run.is_full for step in run.accept(path, lambda _: None))
    return run, sum((step.receipt for step in steps), Receipt())


def test_an_interrupted_file_resumes_and_a_finished_one_adds_nothing(ledger, tmp_path):
    path = save(tmp_path / "a.csv", "text,note\nSame,\nSame,\nSame,\n,no text\nLast,\n")
    steps = Backfill(ledger, Overrides()).accept(path, lambda _: None)
    next(steps)
    steps.close()
    assert take(ledger, Lane.BACKFILL).posts[0].text == "Same"  # work is there before the file ends

    assert accept(ledger, path)[1] == Receipt(new=2, duplicates=2, rejects=1)
    assert accept(ledger, path)[1] == Receipt(duplicates=4, rejects=1)
    assert (ledger.status().accepted, ledger.status().rejected) == (4, 1)


def test_a_changed_file_is_read_again_from_the_top(ledger, tmp_path):
    path = save(tmp_path / "a.txt", "One\nTwo\n")
    accept(ledger, path)
    run, receipt = accept(ledger, save(path, "Six, a new one\nTwo\n"))
    assert receipt == Receipt(new=1, duplicates=1)
    assert next(run.follow()) == {Status.PENDING: 2}


def test_two_files_that_reuse_an_id_lose_neither_post(ledger, tmp_path):
    files = save(tmp_path / "a.csv", "id,text\n1,One\n"), save(tmp_path / "b.csv", "id,text\n1,Uno\n")
    assert accept(ledger, *files)[1] == Receipt(new=2)


def test_the_limit_spans_files_and_can_be_raised_later(ledger, tmp_path):
    files = save(tmp_path / "a.txt", "A\nB\n"), save(tmp_path / "b.txt", "C\nD\nE\n")
    assert accept(ledger, *files, limit=3)[1] == Receipt(new=3)
    assert accept(ledger, *files, limit=3)[1] == Receipt(duplicates=3)
    assert accept(ledger, *files)[1] == Receipt(new=2, duplicates=3)


def test_another_as_of_date_checks_the_posts_again(ledger, tmp_path):
    path = save(tmp_path / "a.txt", "One\n")
    accept(ledger, path)
    drain(ledger, no_claim)
    assert accept(ledger, path, as_of=date(2020, 1, 1))[1] == Receipt(edits=1)


def test_a_run_waits_for_its_own_posts_only_whoever_brought_them(ledger, tmp_path):
    accept(ledger, save(tmp_path / "earlier.txt", "One\n"))
    run, _ = accept(ledger, save(tmp_path / "a.txt", "One\n"))
    states = run.follow()
    assert next(states) == {Status.PENDING: 1}
    drain(ledger, no_claim)
    ledger.accept([arrival("other")], Lane.BACKFILL)
    assert list(states) == [{Status.NO_CLAIM: 1}]


def test_what_was_read_of_a_damaged_file_is_kept(ledger, tmp_path):
    path = save(tmp_path / "a.jsonl.gz", gzip.compress(b'"One"\n"Two"\n"Three"\n')[:-4])
    with pytest.raises(InputError, match="cut short"):
        accept(ledger, path)
    assert ledger.status().accepted == 3
