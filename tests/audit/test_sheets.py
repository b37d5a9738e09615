import csv
import json

import openpyxl
import pytest
from typer.testing import CliRunner

from claimstream.audit.estimating import estimate_from
from claimstream.audit.sampling import write_sample
from claimstream.cli.commands import audit as command
from claimstream.errors import UsageError
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import ResultFilter, Selection
from claimstream.schemas.results import Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.reviews import record_ruling
from claimstream.store.database import open_database
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import arrival, checked, drain, no_claim

FIRST_ID = 1_700_000_000_000_000_000


def fill(ledger):
    """10 refuted posts, 20 supported and 70 with no claim. Those that start with "Lie" are false."""
    kinds = ["Lie"] * 10 + ["=Fact"] * 20 + ["Café, chat\n"] * 70
    posts = [arrival(str(FIRST_ID + n), f"{kind} {n}", source=f"s{n % 2}") for n, kind in enumerate(kinds)]
    ledger.accept(posts, Lane.BACKFILL)
    verdicts = {"L": Verdict.REFUTED, "=": Verdict.SUPPORTED}
    drain(ledger, lambda p: checked(p, verdict=verdicts[p.text[0]]) if p.text[0] in verdicts else no_claim(p))


@pytest.fixture
def audit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open_database(Settings()) as database:
        fill(Ledger(database))
    return lambda line: CliRunner().invoke(command.app, ["audit", *line.split()], catch_exceptions=False)


def read(path):
    with open(path, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        return list(csv.reader(file))


def write(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def labelled(path):
    header, *rows = read(path)
    return [header, *([id, text, "yes" if text.startswith("Lie") else "no"] for id, text, _ in rows)]


def test_the_sheet_is_blind_seeded_and_filtered(audit):
    for name, flags in {"a": "", "b": "", "c": "--seed 2", "d": "--source s1 --status checked"}.items():
        audit(f"sample --size 30 --output {name}.csv {flags}")
    header, *rows = read("a.csv")

    assert header == ["post_id", "text", "label"]
    assert (len({id for id, _, _ in rows}), {label for *_, label in rows}) == (30, {""})
    kinds = [text[0] for _, text, _ in rows]
    assert set(kinds) == {"L", "'", "C"}
    assert sum(map(str.__ne__, kinds, kinds[1:])) > 10
    assert read("a.csv") == read("b.csv") != read("c.csv")
    assert sorted(int(id[1:]) - FIRST_ID for id, _, _ in read("d.csv")[1:]) == list(range(1, 30, 2))


def test_a_sheet_with_labels_is_never_overwritten(audit, tmp_path):
    audit("sample --size 30 --output a.csv")
    audit("sample --size 30 --output a.csv")
    rows = labelled("a.csv")
    write(tmp_path / "a.csv", rows)
    with pytest.raises(UsageError, match="may hold a coder's labels"):
        audit("sample --size 30 --output a.csv")
    assert read("a.csv") == rows


def test_the_estimate_is_weighted_by_the_strata_as_they_were_drawn(ledger, database, tmp_path):
    fill(ledger)
    for size in (30, 20, 40):
        write_sample(database, ResultFilter(), size, 0, tmp_path / f"{size}.csv")
    sheet = write(tmp_path / "ann.csv", labelled(tmp_path / "30.csv"))
    record_ruling(database, digest("Lie 0"), Ruling(verdict=Verdict.SUPPORTED, reviewer="Al", note="So."))
    erase_selection(database, Selection(source="s1"))

    found = estimate_from(database, [sheet])
    assert found.low < found.estimate == pytest.approx(0.1)
    assert 0.15 < found.high < 0.3
    assert (found.posts, found.sampled, found.labelled, found.model_count) == (100, 30, 30, 10)


def test_a_sheet_gives_the_same_however_it_was_saved(audit, tmp_path):
    audit("sample --size 30 --output a.csv")
    header, *rows = labelled("a.csv")
    write(tmp_path / "plain.csv", [header, *rows])
    write(tmp_path / "windows.csv", [header, *rows], "cp1252", delimiter=";")
    write(tmp_path / "unicode.txt", [header, *sorted(rows)], "utf-16", delimiter="\t")
    write(
        tmp_path / "rounded.csv",
        [header, *(["1.7E+18", text, f" {label.upper()}"] for _, text, label in rows)],
    )
    write(tmp_path / "bare.csv", [["Ann's"], ["Label", "Post ID"], *([y[0], id[1:]] for id, _, y in rows)])
    book = openpyxl.Workbook()
    for row in [[*header, "notes"], *([float(id[1:]), text, label, "ok"] for id, text, label in rows)]:
        book.active.append(row)
    book.save("excel.xlsx")

    names = ("plain.csv", "windows.csv", "unicode.txt", "rounded.csv", "bare.csv", "excel.xlsx")
    found = [json.loads(audit(f"estimate {name} --json").stdout) | {"sheets": None} for name in names]
    assert found == found[:1] * len(names)
    assert found[0]["labelled"] == 30


def test_rows_that_give_no_label_are_counted_and_named(audit, tmp_path):
    audit("sample --size 30 --output a.csv")
    header, blank, odd, removed, twice, *rows = labelled("a.csv")
    changed = [
        [*blank[:2], ""],
        [*odd[:2], "false"],
        [*twice[:2], "yes"],
        [*twice[:2], "no"],
        ["x", "?", "no"],
    ]
    write(tmp_path / "ann.csv", [header, *changed, *rows])

    done = audit("estimate ann.csv --json")
    [sheet] = json.loads(done.stdout)["sheets"]
    assert (sheet["labelled"], sheet["blank"], sheet["removed"]) == (26, [blank[0][1:]], [removed[0][1:]])
    assert [name.split()[0] for name in sheet["odd"] + sheet["unknown"]] == [odd[0][1:], twice[0][1:], "x"]
    assert f"1 row removed: {removed[0][1:]}" in done.stderr
    assert "'false'" in done.stderr


def test_two_sheets_give_agreement_disagreements_and_a_figure(audit, tmp_path):
    audit("sample --size 100 --output a.csv")
    rows = labelled("a.csv")
    write(tmp_path / "ann.csv", rows)
    doubted = [row for row in rows if row[2] == "yes"][:2]
    write(tmp_path / "bob.csv", [[*row[:2], "no"] if row in doubted else row for row in rows])

    found = json.loads(audit("estimate ann.csv bob.csv --json --figure share.svg").stdout)
    assert [found[name] for name in ("estimate", "agreement", "kappa")] == pytest.approx(
        [0.09, 0.98, 36 / 41]
    )
    labels = {"ann.csv": "yes", "bob.csv": "no"}
    assert found["disagreements"] == [{"post_id": row[0][1:], "labels": labels} for row in doubted]
    assert "N = 100" in (tmp_path / "share.svg").read_text()
    assert f"Disagreement on {doubted[0][0][1:]}" in audit("estimate ann.csv bob.csv").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("estimate a.csv", "No row has a label"),
        ("estimate ann.csv ann.csv", "named twice"),
        ("estimate ann.csv bob.csv", "not from the same sample"),
        ("estimate other.csv", "audit sample` was run"),
        ("estimate headless.csv", "no label column"),
        ("estimate ann.csv --figure share.doc", r"\.pdf"),
        ("sample --size 9 --output c.csv --source none", "no post to sample"),
    ],
)
def test_a_wrong_call_names_its_cause(audit, tmp_path, line, cause):
    audit("sample --size 30 --output a.csv")
    audit("sample --size 30 --output b.csv --seed 5")
    write(tmp_path / "ann.csv", labelled("a.csv"))
    write(tmp_path / "bob.csv", labelled("b.csv"))
    write(tmp_path / "other.csv", [["post_id", "label"], ["x", "yes"]])
    write(tmp_path / "headless.csv", [["post_id", "answer"], ["x", "yes"]])
    with pytest.raises(UsageError, match=cause):
        audit(line)
