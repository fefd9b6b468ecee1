"""A workspace that release 0.1.0 made opens whole. In it:

Odessa Marchbank   linked to Q900 by Ana, with gender and ethnic group approved; written in the first batch
Imani Voss         created in that batch, with her gender held
Kofi Tarkwell      new, and handed over to QuickStatements
Selam Quillon      alive; new by Bo, with gender and citizenship approved but not her birthday; not yet written
Zuri Ashgrove      new, in a bare table with headers that have since gained a meaning; not yet written
Nuru Halloway      do_not_publish
Tendai Orrick      skipped
Yewande Prewitt, Amara Lindqvist and Bongani Fairlie are open, and in the review files.
"""

import csv
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from entities.index.layout import APPLICATION_ID
from review.approvals import approvals
from review.store.merges import survivors
from workspace.database import FORMAT_VERSION
from workspace.folder import Workspace

FIXTURE = Path(__file__).with_name("format_1")
STATES = {
    "Odessa Marchbank": "linked",
    "Imani Voss": "new",
    "Kofi Tarkwell": "new",
    "Selam Quillon": "new",
    "Nuru Halloway": "do-not-publish",
    "Tendai Orrick": "skipped",
    "Yewande Prewitt": "open",
    "Amara Lindqvist": "open",
    "Bongani Fairlie": "open",
    "Zuri Ashgrove": "new",
}
FILLED_IN = {
    "Yewande Prewitt": {"decision": "1", "approve_sensitive": "gender; ethnic_group", "reviewer": "Bo"},
    "Amara Lindqvist": {"decision": "new", "reviewer": "Bo"},
}


@pytest.fixture
def old(project):
    """The project, with the old workspace in its folder and the old items on its wiki."""
    shutil.copytree(FIXTURE, project.root, dirs_exist_ok=True)
    dump = (FIXTURE / "database.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(project.root / "minoritybot.sqlite")) as db:
        db.executescript(dump.replace("wiki.example", project.wiki.url.removeprefix("http://")))
    project.wiki.store.last_revision = 1000  # later than any in the journal
    project.wiki.store.next_item += 1000
    project.wiki.add(*(FIXTURE / "wiki.jsonl").read_bytes().splitlines())
    return project


def states(project):
    return {one.mention: str(one.state) for name in ("people", "bare") for one in project.people(name)}


def approved(project):
    with Workspace(project.root) as folder:
        return {one.record.name: one for one in approvals(folder)}


def batch_of(project, account):
    with Workspace(project.root) as folder:
        return folder.db.execute("SELECT id FROM batches WHERE account = ?", (account,)).fetchone()[0]


def test_decisions_and_approvals_are_there(old):
    assert states(old) == STATES
    odessa, selam = approved(old)["Odessa Marchbank"], approved(old)["Selam Quillon"]
    assert (odessa.qid, odessa.reviewer, odessa.sensitive) == ("Q900", "Ana", {"gender", "ethnic_group"})
    assert [(one.prop, str(one.value.plain)) for one in odessa.statements] == [
        *[("P569", "1850-04-02"), ("P570", "1931"), ("P106", "Q593644"), ("P106", "Q49757"), ("P101", "Q800")],
        *[("P1416", "Q801"), ("P21", "Q6581072"), ("P27", "Q1033"), ("P172", "Q49085")],
    ]
    assert (selam.reviewer, selam.sensitive) == ("Bo", {"gender", "citizenship"})
    assert selam.record.identifiers == {"P496": "0000-0002-1825-0097"}
    with Workspace(old.root) as folder:
        assert folder.db.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            folder.db.execute("UPDATE decisions SET note = ''")


def test_holds_journal_and_measurement_are_there(old, run):
    held = run("status", "--held")
    assert "Imani Voss: gender held" in held and "Selam Quillon: birth held" in held
    assert batch_of(old, "PeopleBot") in run("status")
    achieved = old.root / "achieved.csv"
    run("report", "--csv", achieved)
    assert all(name in achieved.read_text(encoding="utf-8") for name in ("Odessa Marchbank", "Imani Voss"))
    with Workspace(old.root) as folder:
        query = "SELECT DISTINCT source FROM measurements JOIN measured_shares ON measurement = id"
        assert folder.db.execute(query).fetchall() == [("the index old.index (3 people)",)]


def test_a_merge_in_the_old_journal_reaches_the_report(old):
    with closing(sqlite3.connect(old.root / "minoritybot.sqlite")) as db, db:
        db.execute("UPDATE edits SET merged_into = 'Q77', fate = 'merged' WHERE qid = 'Q900'")
    with Workspace(old.root) as folder:
        assert list(survivors(folder.db).values()) == ["Q77"]


def test_what_was_approved_is_written_and_nobody_twice(old, run):
    run("write")
    created = {old.wiki.entity(qid)["labels"]["en"]["value"]: qid for qid in old.created()}
    assert sorted(created) == ["Selam Quillon", "Zuri Ashgrove"]
    selam = created["Selam Quillon"]
    assert old.wiki.values(selam, "P21") == ["Q6581072"]
    assert "'1975-06-12' is far from the other years" in run("status", "--held")
    assert old.wiki.values("Q900", "P106") == ["Q593644", "Q49757"]


def test_a_hand_over_waits_until_it_is_released(old, run):
    batch = batch_of(old, "")
    assert f"handed over to QuickStatements in batch {batch}" in run("plan")
    assert "label (mul, en): Kofi Tarkwell" in run("plan", "--release", batch)


def test_an_old_batch_is_undone(old, run):
    assert "Imani Voss" in run("undo", batch_of(old, "PeopleBot"))
    item = old.wiki.entity("Q900")
    assert (sorted(item["claims"]), item["aliases"]) == (["P106", "P31", "P569"], {})
    assert old.references("Q900", "P106") == [[{"P854": "https://example.org/theirs"}]]
    assert old.wiki.values("Q900", "P569") == ["+1850-00-00T00:00:00Z"]


def fill_in_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = [line | FILLED_IN.get(line["mention"], {}) for line in csv.DictReader(file)]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)


def fill_in_workbook(path):
    book = openpyxl.load_workbook(path)
    header, *rows = book.worksheets[0].iter_rows()
    for row in rows:
        cells = {head.value: cell for head, cell in zip(header, row, strict=True)}
        for column, text in FILLED_IN.get(cells["mention"].value, {}).items():
            cells[column].value = text
    book.save(path)


@pytest.mark.parametrize("relink", [False, True])
@pytest.mark.parametrize(("name", "fill_in"), [("review.csv", fill_in_csv), ("review.xlsx", fill_in_workbook)])
def test_an_old_review_file_imports(old, run, name, fill_in, relink):
    fill_in(old.root / name)
    if relink:
        run("link", old.root / "people.yaml")
    run("review", "import", old.root / name)
    assert states(old) == STATES | {"Yewande Prewitt": "linked", "Amara Lindqvist": "new"}
    yewande = approved(old)["Yewande Prewitt"]
    assert (yewande.qid, yewande.sensitive) == ("Q902", {"gender", "ethnic_group"})


def test_linking_again_reopens_nothing(old, run):
    before = approved(old)
    output = run("link", old.root / "people.yaml", old.root / "bare.csv")
    assert states(old) == STATES
    after = approved(old)
    assert all(after[name].sensitive == one.sensitive and not after[name].changed for name, one in before.items())
    assert after["Odessa Marchbank"].statements == before["Odessa Marchbank"].statements
    assert "read as before the upgrade" in output and "Place of birth" in output


def test_an_old_index_is_refused_with_the_command_that_rebuilds_it(old, run):
    index = old.root / "old.index"
    with closing(sqlite3.connect(index)) as db:
        db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1; CREATE TABLE about (x)")
    assert "minoritybot index" in run("link", old.root / "people.yaml", "--index", index, status=2)
