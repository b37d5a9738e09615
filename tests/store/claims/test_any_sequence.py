"""Posts, edits, merges, splits, reviews, undos and erasures, in orders that nobody thought of."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import count

import pytest
from sqlalchemy import select

from claimstream.errors import UsageError
from claimstream.exports.results import export_results
from claimstream.schemas.claims import CheckedClaim, StoredMention
from claimstream.schemas.events import Deletion, Lane
from claimstream.schemas.exports import Format, Per
from claimstream.schemas.ledger import Selection
from claimstream.schemas.results import Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.editing import split_claim
from claimstream.store.claims.lookup import read_claims
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.reviews import list_reviews, record_ruling
from claimstream.store.claims.undoing import undo_act
from claimstream.store.database import Database, open_database
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.ranking import Ranking
from claimstream.store.reports.verdict_log import verdicts_after
from claimstream.store.tables import post_claims
from claimstream.store.tables.base import metadata
from claimstream.web.review_exports import claim_reviews
from tests.store.claims.test_editing import DAY
from tests.store.scenes import arrival, at_minute, checked, claim, results, states, take


class Desk:
    """Each version of each post has a word of its own, and names the claims that it is grouped with."""

    def __init__(self, ledger, seed):
        self.ledger, self.database, self.chance = ledger, ledger.database, random.Random(seed)
        self.words = (f"w{seed}x{number}z" for number in count())
        self.standing, self.gone, self.done = {}, set(), Counter()
        self.held = None

    def run(self, steps):
        acts = [self.post] * 3 + [self.work] * 3 + [self.undo] * 2
        acts += [self.edit, self.erase, self.merge, self.merge, self.split, self.split, self.review]
        for act in self.chance.choices(acts, k=steps):
            # A choice from nothing, or an act that the product refuses, changes nothing.
            with suppress(IndexError, UsageError):
                act()
                self.done[act.__name__] += 1

    def post(self):
        for _ in range(2):
            fields = {"as_of": self.chance.choice([None, None, DAY]), "platform": "net"}
            if self.standing and self.chance.random() < 0.3:
                fields["context_id"] = parent = self.chance.choice(list(self.standing))
                fields["context"] = self.chance.choice([None, self.standing[parent][-1]])
            id = digest(words := self._text())
            self.standing[id] = [words]
            self.ledger.accept([arrival(id, words, **fields)], Lane.LIVE)

    def edit(self):
        versions = self.standing[id := self.chance.choice(list(self.standing))]
        versions.append(self._text())
        edited_at = at_minute(0) + timedelta(seconds=len(versions))
        self.ledger.accept([arrival(id, versions[-1], platform="net", edited_at=edited_at)], Lane.LIVE)

    def erase(self):
        id = self.chance.choice(list(self.standing))
        self.gone.update(words.split()[0] for words in self.standing.pop(id))
        if self.chance.random() < 0.5:
            self.ledger.accept([Deletion("net", id)], Lane.LIVE)
        else:
            erase_selection(self.database, Selection(post_id=id))

    def work(self):
        """Commits the last batch only now, so that the other acts happen while a worker holds one."""
        if self.held:
            self.ledger.commit(*self.held)
        lease = take(self.ledger) or take(self.ledger, Lane.BACKFILL)
        self.held = lease and (lease, list(map(self._check, lease.posts)))

    def merge(self):
        merge_claims(self.database, self._link().claim_id, self._link().claim_id, reviewer="Ana")

    def split(self):
        link = self._link()
        typed = self.chance.choice([None, f"Typed from {link.wording}"])
        split_claim(self.database, link.claim_id, [link.post], reviewer="Ana", text=typed)

    def review(self):
        ruling = Ruling(verdict=self.chance.choice(list(Verdict)), reviewer="Ana", note="Seen.")
        record_ruling(self.database, self._link().claim_id, ruling)

    def undo(self):
        acts = [act for act in list_reviews(self.database) if act.action != "undo" and not act.undone]
        act = self.chance.choice(acts[:2])
        undo_act(self.database, act.claim_id, act.id, reviewer="Bo")

    def _text(self):
        return " ".join([next(self.words), *self.chance.sample("abcdef", self.chance.choice([1, 1, 2]))])

    def _link(self):
        with self.database.read() as transaction:
            links = select(post_claims).order_by(post_claims.c.post, post_claims.c.position)
            return self.chance.choice(transaction.execute(links).all())

    def _check(self, post):
        """As in the pipeline, a claim that is stored keeps its text, and a mention has the post's own."""
        word, *ids = post.text.split()
        with self.database.read() as transaction:
            stored = read_claims(transaction, ids)
        made = []
        for id in ids:
            wording = f"{word} says {id} of {(post.context or 'nobody').split()[0]}"
            home = stored[id] if id in stored and stored[id].text else None
            fields = dict(claim(home.text if home else wording)) | {"claim_id": home.id if home else id}
            mention = StoredMention(id, wording, text_key=digest(post.text))
            made.append(CheckedClaim(**fields, stored=home, mention=mention))
        return checked(post, *made)


def assert_sound(ledger, gone):
    with ledger.database.read() as transaction:
        tables = {name: transaction.execute(select(table)).all() for name, table in metadata.tables.items()}
    stored = repr(tables)
    assert [word for word in gone if word in stored] == []
    assert states(ledger) == Counter(row.status for row in tables["posts"])
    shown = {
        (id, one.claim_id) for id, result in results(ledger).items() for one in result.claims if one.text
    }
    ids = {row.number: row.post_id for row in tables["posts"] if row.status == "checked"}
    assert shown == {(ids[link.post], link.claim_id) for link in tables["post_claims"]}
    assert {id for id, _ in shown} == set(ids.values())
    spread = {one.claim_id: one.posts for one in Ranking(ledger.database).page(limit=500).claims}
    assert spread == Counter(claim_id for _, claim_id in shown)


def outputs(database):
    files = [export_results(database, Format.JSONL, per) for per in Per]
    return repr([*map(list, files), list(claim_reviews(database)), verdicts_after(database, 0)])


@pytest.mark.parametrize("seed", range(2))
def test_the_counters_stay_true_and_no_erased_word_is_left(ledger, seed):
    desk = Desk(ledger, seed)
    for _ in range(20):
        desk.run(5)
        assert_sound(ledger, desk.gone)
    assert len(desk.done) == 8
    given = outputs(ledger.database)
    assert {word for word in desk.gone if word in given} == set()
    assert all(versions[-1] in given for versions in desk.standing.values())


def test_desks_and_workers_at_once_never_deadlock_on_postgres(postgres_url, monkeypatch):
    errors, translate = [], Database._translated

    def noting(database, error):
        errors.append(translate(database, error))
        return errors[-1]

    monkeypatch.setattr(Database, "_translated", noting)  # a retry would hide them
    with open_database(Settings(database_url=postgres_url)) as database:
        desks = [Desk(Ledger(database), seed) for seed in range(4)]
        with ThreadPoolExecutor(len(desks)) as pool:
            list(pool.map(lambda desk: desk.run(60), desks))
        assert errors == []
        assert_sound(desks[0].ledger, {word for desk in desks for word in desk.gone})
