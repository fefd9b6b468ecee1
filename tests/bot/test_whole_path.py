"""From the paper's catalogue to edits, through the installed command."""

import csv
import gzip
import json
from contextlib import closing

import pytest

from bot.plan.effects import planned_people
from bot.plan.preview import previewer
from entities.index.build import build_index
from entities.index.source import IndexSource
from entities.live.source import LiveSource
from review.approvals import approvals, hypothetical
from review.model.answers import Answer
from tests.bot.project import OWN_SOURCE, Project
from tests.standin import StandinWiki, person
from workspace.folder import Workspace

AMOS = "Q5659918"


def test_harold_amos_gains_his_occupation_and_a_new_person_gets_one_item(shared, snapshot_index, cli, tmp_path):
    cli("link", shared / "linking/catalogues/black_scientists.yaml", "--index", snapshot_index)
    cli("review", "export", "review.csv")
    with (tmp_path / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    new = next(line for line in lines if line["kind"] == "person" and line["suggestion"] == "new")
    new |= {"decision": "new", "source_url": OWN_SOURCE}
    for line in lines:
        if line["mention"].lower() in ("amos, harold", "microbiologist"):
            line["decision"] = "1"
    with (tmp_path / "review.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)
    cli("review", "import", "review.csv")
    (audit,) = json.loads(cli("report", "--json").stdout)["audits"]
    people = next(one for one in audit["accuracy"] if one["kind"] == "person")
    assert (people["decisions"], people["correct"]["count"], people["correct"]["total"]) == (2, 1, 1)
    offline = cli("plan", "--index", snapshot_index).stdout
    assert "microbiologist (Q3779582)" in offline and "Nothing was rechecked" in offline

    with gzip.open(shared / "linking/snapshot.jsonl.gz") as snapshot:
        amos = next(line for line in snapshot if f'"id":"{AMOS}"'.encode() in line[:40])
    with StandinWiki([amos]) as wiki:
        project = Project(tmp_path, wiki, wiki.add_account("PeopleBot", bot=True))
        project.configure(edits_per_minute=60_000)
        for _ in range(2):
            cli("write", env={"MINORITYBOT_PASSWORD": project.account.password})
            assert (len(project.writes()), len(project.created())) == (2, 1)
        assert wiki.values(AMOS, "P106") == ["Q901", "Q3779582"]
        (provenance,) = project.references(AMOS, "P106")[1]
        assert provenance.keys() == {"P143", "P4656", "P813"} and provenance["P813"] == "2020-06-09"


@pytest.fixture
def small_index(project, other):
    qid = other.create(person("", "Odessa Marchbank", born="1850"))
    row = {"name": "Odessa Marchbank", "birth": "1850", "occupation": "chemist", "is": qid}
    project.approve(row, {"name": "Imani Voss", "birth": "1860", "citizenship": "Nigeria", "gender": "female"})
    dump, index = project.root / "dump.jsonl", project.root / "people.index"
    dump.write_text(json.dumps(project.wiki.entity(qid)) + "\n", encoding="utf-8")
    build_index([str(dump)], index)
    return index


def test_an_export_from_an_index_needs_no_network_and_says_what_it_could_not_check(project, run, small_index):
    project.configure(contact="")
    project.wiki.requests.clear()
    output = run("plan", "--index", small_index, "--quickstatements", project.root / "edits.txt")
    assert "Nothing was rechecked" in output and "2 edits planned" in output
    assert "0 edits planned" in run("plan", "--index", small_index)
    assert not project.wiki.requests


def test_an_index_in_the_settings_is_not_used_by_plan_or_write(project, run, other, small_index):
    project.configure(index=str(small_index))
    other.create(person("", "Imani Voss", born="1860"))
    assert "would go back" in run("plan")
    run("write")
    assert not project.created()


def test_the_preview_is_the_plan(project, run, small_index):
    planned = run("plan")
    with Workspace(project.root) as folder, closing(LiveSource(folder.settings, None)) as source:
        previews = list(map(previewer(folder, source), approvals(folder)))
    shown = sorted(f"  + {change}" for preview in previews for change in preview.changes)
    assert shown == sorted(line for line in planned.splitlines() if line.startswith("  + "))
    assert "new reference on birth" in planned and [one.fact for p in previews for one in p.held] == ["gender"]


def test_a_typed_item_under_another_name_is_named_and_asked_about_once(project, run, other):
    qid = other.create(person("", "Ama Serwaa", born="1850"))
    project.table({"name": "Odessa Marchbank", "birth": "1850", "occupation": "chemist"})
    project.link()
    with Workspace(project.root) as folder, closing(LiveSource(folder.settings, None)) as source:
        preview = previewer(folder, source)(hypothetical(folder, Answer(project.people()[0].id, qid)))
    project.decide(qid)
    assert not preview.changes and "is 'Ama Serwaa', whose name is not the row's" in str(preview.held)
    assert "is 'Ama Serwaa', whose name is not the row's" in run("write")
    assert not project.writes()
    project.decide(qid)
    run("write")
    assert project.wiki.values(qid, "P106") == ["Q593644"]


def test_the_effect_of_the_plans_leaves_out_what_is_held_or_written(project, run, small_index):
    with Workspace(project.root) as folder, closing(IndexSource(small_index)) as source:
        (before, after), (nobody, new) = planned_people(folder, source)
        assert (before.occupations, after.occupations) == ((), ("Q593644",))
        assert (nobody, new.is_person, new.citizenships, new.genders) == (None, True, ("Q1033",), ())
        run("write")
        assert planned_people(folder, source) == []
