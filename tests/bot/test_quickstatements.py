import pytest

from tests.bot.project import OWN_SOURCE, SOURCE, batch_in
from tests.standin import person, reference, statement
from tests.standin.builders import GREGORIAN

ADA = {"name": "Ada Quenneville", "birth": "c. 1850", "occupation": "botanist"}
CITED = f'S854\t"{SOURCE}"\tS813\t+2020-06-09T00:00:00Z/11'


@pytest.fixture
def export(project, run):
    def export(*more):
        output = run("plan", "--quickstatements", project.root / "edits.txt", *more)
        return output, (project.root / "edits.txt").read_text(encoding="utf-8").splitlines()

    return export


def test_a_new_person_with_two_sources(project, export):
    project.approve(ADA | {"source_url": "https://example.org/a|b"})
    both = f'S854\t"https://example.org/a%7Cb"\tS813\t+2020-06-09T00:00:00Z/11\t!{CITED}'
    assert export()[1] == [
        "CREATE",
        'LAST\tLmul\t"Ada Quenneville"',
        'LAST\tLen\t"Ada Quenneville"',
        'LAST\tDen\t"botanist (born c. 1850)"',
        f"LAST\tP31\tQ5\t{both}",
        f"LAST\tP569\t+1850-00-00T00:00:00Z/9\tP1480\tQ5727902\t{both}",
        f"LAST\tP106\tQ2374149\t{both}",
    ]
    assert not project.writes()


def test_a_reference_names_the_date_as_the_item_spells_it(project, export, other):
    year = {"time": "+1850-01-01T00:00:00Z", "precision": 9, "calendarmodel": GREGORIAN}
    qid = other.create(person("", ADA["name"], born=[year | {"timezone": 0, "before": 0, "after": 0}]))
    project.approve({"name": ADA["name"], "birth": "1850", "is": qid})
    assert export()[1] == [f"{qid}\tP569\t+1850-01-01T00:00:00Z/9\t{CITED}"]


def test_handed_over_rows_are_not_created_again_until_released(project, run, export):
    project.approve(ADA)
    batch = batch_in(export()[0])
    output, lines = export()
    assert lines.count("CREATE") == 1 and "0 edits planned" in output and f"--release {batch}" in output
    run("write")
    assert not project.writes() and "QuickStatements" in run("undo", batch, status=2)
    run("plan", "--release", batch)
    run("write")
    assert len(project.created()) == 1


def test_a_later_run_finds_the_q_id_and_takes_no_namesake_for_it(project, run, export, other, monkeypatch):
    project.approve({"name": ADA["name"], "birth": "1850"})
    project.configure(account="")
    monkeypatch.delenv("MINORITYBOT_PASSWORD")
    export()
    other.create(person("", ADA["name"]))
    assert "found on the wiki: 0" in run("run")
    cited = [reference(P854=SOURCE, P813="2020-06-09")]
    human, born = statement("P31", "Q5", references=cited), statement("P569", "1850", references=cited)
    qid = other.create(person("", ADA["name"], P31=human, born=born, description="poet"))
    assert "found on the wiki: 1" in run("run")
    project.approve({"name": ADA["name"], "birth": "1850", "occupation": "poet"})
    assert f"{qid}\tP106\tQ49757\t{CITED}" in export()[1]


def test_an_export_searches_again_and_sends_back_while_a_dry_run_only_tells(project, run, export, other):
    project.approve(ADA)
    other.create(person("", ADA["name"], born="1850"))
    assert "would go back to review" in run("plan")
    assert project.people()[0].state == "new"
    assert export()[1] == []
    assert project.people()[0].state == "open"


def test_an_export_does_not_replace_the_table(project, run):
    project.approve(ADA)
    assert "Choose another name" in run("plan", "--quickstatements", project.root / "people.csv", status=2)
    assert "1 edit planned" in run("plan")


def test_on_an_existing_item_each_reference_has_a_line_of_its_own(project, export, other):
    qid = other.create(person("", ADA["name"], occupations=["Q49757"], description="poet"))
    project.approve(ADA | {"occupation": "botanist; poet", "source_url": OWN_SOURCE, "is": qid})
    own = CITED.replace(SOURCE, OWN_SOURCE)
    lines = [line for line in export()[1] if "\tP106\t" in line]
    assert lines == [f"{qid}\tP106\t{job}\t{cited}" for job in ("Q2374149", "Q49757") for cited in (own, CITED)]


def test_status_does_not_advise_writing_a_row_that_waits_for_an_export(project, run, export):
    ada = ADA | {"viaf": "113230702"}
    project.approve(ada, ada | {"name": "Ada M. Quenneville"})
    export()
    output = run("status")
    assert "waiting for an earlier edit" in output
    assert "Next: run the exported commands" in output
