"""The wiki follows the review, and decisions follow their rows."""

import csv

import pytest

from tests.bot.project import OWN_SOURCE
from tests.standin import person, reference

ODESSA = {"name": "Odessa Marchbank", "birth": "1850", "occupation": "chemist"}
ADA = {"name": "Ada Quenneville", "birth": "1860", "occupation": "botanist"}
CHEMIST, POET = "Q593644", "Q49757"


@pytest.fixture
def written(project, run, other):
    qid = other.create(person("", ODESSA["name"]))
    project.approve(ODESSA | {"is": qid})
    run("write")
    return qid


def rewrite(path, change):
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    change(lines)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)


def test_a_corrected_link_moves_the_facts(project, run, other, written):
    right = other.create(person("", ODESSA["name"], "American chemist"))
    project.decide(right)
    assert "1 to take something back" in run("plan")
    run("write")
    assert project.wiki.values(written, "P106") == [] and not project.wiki.entity(written)["descriptions"]
    assert project.wiki.values(right, "P106") == [CHEMIST]
    assert '"people_improved": 1' in run("report", "--json")


def test_a_corrected_value_replaces_the_bots_own_and_its_description(project, run, written):
    project.approve(ODESSA | {"occupation": "poet", "is": written})
    run("write")
    assert project.wiki.values(written, "P106") == [POET]
    assert project.wiki.entity(written)["descriptions"]["en"]["value"] == "poet (born 1850)"


def test_an_export_takes_back_too(project, run, written):
    project.approve(ODESSA | {"occupation": "poet", "is": written})
    run("plan", "--quickstatements", project.root / "edits.txt")
    commands = (project.root / "edits.txt").read_text(encoding="utf-8")
    assert commands.index(f"-{written}\tP106\t{CHEMIST}\n") < commands.index(f"\n{written}\tP106\t{POET}\t")


def test_what_someone_has_built_on_stays_and_is_listed(project, run, other, written):
    (ours,) = project.statements(written, "P106")
    other.edit(written, {"claims": [ours | {"references": [*ours["references"], reference(P854=OWN_SOURCE)]}]})
    project.table(ODESSA | {"do_not_publish": "yes"})
    run("write")
    assert (project.wiki.values(written, "P106"), project.wiki.values(written, "P569")) == ([CHEMIST], [])
    assert f"At Talk:{written}" in run("status")


def test_a_created_person_who_is_withheld_is_left_for_an_administrator(project, run):
    project.approve(ADA)
    run("write")
    project.table(ADA | {"do_not_publish": "yes"})
    run("write")
    (qid,) = project.created()
    assert project.wiki.values(qid, "P106") == []
    assert f"{{{{rfd links|{qid}}}}}" in run("status")


def test_a_vanished_row_or_table_removes_nothing(project, run, written):
    project.table(ADA)
    project.link()
    run("write")
    (project.root / "people.csv").unlink()
    run("forget", "people")
    run("run")
    assert project.wiki.values(written, "P106") == [CHEMIST]


def test_a_scheduled_run_stops_before_a_large_take_back(project, run):
    names = ("Ada Quenneville", "Imani Voss", "Tendai Mharapara", "Selam Quillon", "Kofi Tarkwell", "Nuru Halloway")
    rows = [ADA | {"name": name} for name in names]
    project.approve(*rows)
    run("write")
    project.table(*(row | {"do_not_publish": "yes"} for row in rows))
    assert "minoritybot write" in run("run", status=1)
    assert all(project.wiki.values(qid, "P106") for qid in project.created())
    run("write")
    assert not any(project.wiki.values(qid, "P106") for qid in project.created())


def test_decisions_follow_save_as_and_the_old_table_is_not_written(project, run):
    project.approve(ODESSA, ADA)
    project.table(ODESSA, ADA | {"occupation": ""}, name="people_v2")
    project.link("people_v2")
    assert [one.state for one in project.people("people_v2")] == ["new", "new"]
    run("write")
    assert [project.wiki.values(qid, "P106") for qid in project.created()] == [[CHEMIST], []]


def test_decisions_follow_a_split_and_a_merge(project, run):
    project.approve(ODESSA, ADA)
    for name, rows in (("chemists", [ODESSA]), ("botanists", [ADA]), ("all", [ADA, ODESSA])):
        project.table(*rows, name=name)
        project.link(name)
        assert {one.state for one in project.people(name)} == {"new"}
    run("write")
    assert len(project.created()) == 2


def test_a_row_that_is_added_changes_no_other(project):
    rows = [
        ODESSA | {"birth": "03/04/1850"},
        ADA | {"birth": "25/12/1860"},
        ADA | {"name": "Imani Voss", "birth": "14/02/1855"},
    ]
    project.approve(*rows)
    project.table(*rows, ADA | {"name": "Selam Quillon", "birth": "12/25/1850"})
    project.link()
    assert [one.state for one in project.people()] == ["new", "new", "new", "open"]


def test_a_review_file_whose_lines_no_longer_fit_their_ids_is_refused(project, run):
    project.table(ODESSA, ADA)
    project.link()
    run("review", "export", path := project.root / "review.csv")

    def sort_without_the_ids(lines):
        first, second = (line for line in lines if line["kind"] == "person")
        first["mention"], second["mention"] = second["mention"], first["mention"]
        first["decision"] = "new"

    rewrite(path, sort_without_the_ids)
    assert "Odessa Marchbank" in run("review", "import", path, status=2)
    assert {one.state for one in project.people()} == {"open"}


def test_a_fact_that_is_corrected_in_a_review_file_is_reported_and_not_overwritten(project, run):
    project.table(ODESSA)
    project.link()
    run("review", "export", path := project.root / "review.csv")
    rewrite(path, lambda lines: next(one for one in lines if one["kind"] == "person").update(birth="1851"))
    assert "1851" in run("review", "import", path, status=None)
    run("review", "export", path, status=2)
    assert "1851" in path.read_text(encoding="utf-8")


def test_an_unnamed_workbook_that_differs_from_the_page_is_a_dispute(project, run, other):
    qid = other.create(person("", ODESSA["name"]))
    project.table(ODESSA)
    project.link()
    run("review", "export", path := project.root / "review.csv")
    project.decide(qid, reviewer="")
    rewrite(path, lambda lines: next(one for one in lines if one["kind"] == "person").update(decision="new"))
    run("review", "import", path)
    assert project.people()[0].state == "disputed"


def test_the_users_table_comes_back_with_its_q_ids(project, run, written):
    project.approve(ODESSA | {"is": written}, ADA)
    run("write")
    run("export", "people", path := project.root / "linked.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        found = [(line["name"], line["qid"], line["status"]) for line in csv.DictReader(file)]
    assert found == [(ODESSA["name"], written, "written"), (ADA["name"], project.created()[0], "created")]
