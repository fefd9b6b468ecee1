"""Any column to any property, within its constraints, and described as editors would."""

import csv
import os
import subprocess
import sys

import pytest

from tests.bot.project import SOURCE, WIKIPEDIA, batch_in
from tests.standin import person, statement, thing

ADA = {"name": "Ada Quenneville", "birth": "1850", "death": "1910", "occupation": "botanist"}


def wiki_property(prop, datatype, label, *constraints):
    return thing(prop, label, P2302=list(constraints)) | {"type": "property", "datatype": datatype}


def constraint(kind, **parameters):
    return statement("P2302", kind, qualifiers=parameters)


def approve(project, row, *statements, **more):
    """The row's keys that start with a capital are left to `statements`."""
    columns = {role: role for role in row if role.islower() and role != "is"}
    project.approve(row, columns=columns, statements=statements, **more)


def write(project, run):
    output = run("write")
    (qid,) = project.created()
    return qid, output


@pytest.fixture
def defined(project, standin_only):
    def define(*properties):
        project.wiki.add(wiki_property("P31", "wikibase-item", "instance of"), *properties)
        for one in properties:
            project.wiki.add_property(one["id"], one["datatype"])

    return define


@pytest.mark.parametrize(
    ("datatype", "more", "cell", "value"),
    [
        ("string", {}, "B.Quenn.", "B.Quenn."),
        ("external-id", {}, "a-17", "a-17"),
        ("url", {}, "https://example.org/ada", "https://example.org/ada"),
        ("commonsMedia", {}, "https://upload.wikimedia.org/wikipedia/commons/6/6c/Ada_Q.jpg", "Ada Q.jpg"),
        ("monolingualtext", {"language": "fr"}, "La Botaniste", {"text": "La Botaniste", "language": "fr"}),
        ("quantity", {"unit": "Q174728"}, "172", {"amount": "+172", "unit": "http://www.wikidata.org/entity/Q174728"}),
        ("time", {}, "2 April 1875", {"time": "+1875-04-02T00:00:00Z", "precision": 11}),
        ("wikibase-item", {}, "Nigeria", {"id": "Q1033"}),
    ],
)
def test_a_column_of_any_datatype_is_written_with_its_source(project, run, defined, datatype, more, cell, value):
    defined(wiki_property("P9000", datatype, "made up"))
    project.wiki.add(thing("Q174728", "centimetre"))
    approve(project, ADA | {"Cell": cell}, {"property": "P9000", "column": "Cell", "sensitive": "false", **more})
    qid, _ = write(project, run)
    (written,) = project.statements(qid, "P9000")
    found = written["mainsnak"]["datavalue"]["value"]
    assert ({key: found[key] for key in value} if isinstance(value, dict) else found) == value
    assert project.references(qid, "P9000")[0][0]["P854"] == SOURCE


def test_qualifiers_conditions_constants_and_separators(project, run, standin_only):
    project.wiki.add(thing("Q7001", "Gold Medal", P31="Q618779"), thing("Q7002", "Silver Medal", P31="Q618779"))
    row = {"name": ADA["name"], "birth": "1850", "Prize": "Gold Medal/Silver Medal", "Year": "1901/1905"}
    approve(
        project,
        row | {"Id": "113230702", "Type": "VIAF"},
        {"property": "P166", "column": "Prize", "qualifiers": {"P585": {"column": "Year"}}},
        {"property": "P214", "column": "Id", "where": {"Type": "VIAF"}},
        {"property": "P496", "column": "Id", "where": {"Type": "ORCID"}},
        {"property": "P106", "value": "botanist"},
        separator="/",
    )
    qid, _ = write(project, run)
    years = [one["qualifiers"]["P585"][0]["datavalue"]["value"]["time"][:5] for one in project.statements(qid, "P166")]
    assert (project.wiki.values(qid, "P166"), years) == (["Q7001", "Q7002"], ["+1901", "+1905"])
    assert [project.wiki.values(qid, prop) for prop in ("P214", "P496", "P106")] == [["113230702"], [], ["Q2374149"]]


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"property": "P9001", "column": "name"}, "no property P9001"),
        ({"property": "P9000", "column": "name"}, "cannot be written"),
        ({"property": "P172", "value": "Yoruba"}, "P172"),
        ({"property": "P166", "column": "Prize"}, "no column 'Prize'"),
    ],
)
def test_a_mapping_that_cannot_be_written_is_refused_at_link(project, run, defined, mapping, cause):
    defined(wiki_property("P9000", "globe-coordinate", "made up"))
    project.table(ADA, statements=[mapping])
    assert cause in run("link", project.root / "people.yaml", status=2)


def test_a_property_that_the_bot_does_not_know_is_sensitive(project, run, defined):
    defined(wiki_property("P9000", "string", "made up"))
    approve(project, ADA | {"Cell": "x1"}, {"property": "P9000", "column": "Cell"})
    qid, output = write(project, run)
    assert not project.statements(qid, "P9000") and "'x1' is sensitive" in output


@pytest.mark.parametrize(
    ("rule", "datatype", "cell", "written"),
    [
        (constraint("Q21502404", P1793=r"\d+"), "string", "12; ab", ["12"]),
        (constraint("Q19474404"), "string", "12; 13", ["12"]),
        (constraint("Q21510859", P2305="Q1033"), "wikibase-item", "Nigeria; United States", ["Q1033"]),
        (constraint("Q21510865", P2308="Q6256"), "wikibase-item", "Q1033; Q49085", ["Q1033"]),
        (constraint("Q21510856", P2306={"entity-type": "property", "id": "P585"}), "external-id", "12", []),
        (constraint("Q21502838", P2306={"entity-type": "property", "id": "P31"}), "external-id", "12", []),
    ],
)
def test_what_would_break_a_constraint_is_held(project, run, defined, rule, datatype, cell, written):
    defined(wiki_property("P9000", datatype, "made up", rule))
    mapping = {"property": "P9000", "column": "Cell", "sensitive": "false", "separator": ";"}
    approve(project, ADA | {"Cell": cell}, mapping)
    qid, output = write(project, run)
    assert project.wiki.values(qid, "P9000") == written, output
    assert "constraint of P9000" in output


def test_a_needed_citation_is_not_wikipedia(project, run, defined, other):
    defined(wiki_property("P106", "wikibase-item", "occupation", constraint("Q54554025")))
    project.approve(ADA | {"is": (qid := other.create(person("", ADA["name"])))}, source=WIKIPEDIA)
    assert "citation-needed" in run("write") and not project.statements(qid, "P106")


def test_no_second_birthplace_is_added(project, run, other, standin_only):
    project.wiki.add(thing("Q7003", "Ibadan", P31="Q515", P17="Q1033"))
    qid = other.create(person("", ADA["name"], P19="Q1033"))
    project.approve(ADA | {"birthplace": "Ibadan", "is": qid})
    assert "birthplace held" in run("write") and project.wiki.values(qid, "P19") == ["Q1033"]


def test_a_name_item_needs_a_column_that_says_which_and_one_spelling(project, run, standin_only):
    given, family = "Q11879590", "Q101352"
    project.wiki.add(thing("Q7004", "Ada", P31=given), *(thing(qid, "Oke", P31=family) for qid in ("Q7005", "Q7006")))
    project.approve({"given_name": "Ada", "family_name": "Oke", "birth": "1850"})
    qid, _ = write(project, run)
    assert (project.wiki.values(qid, "P735"), project.wiki.values(qid, "P734")) == (["Q7004"], [])


@pytest.mark.parametrize(
    ("language", "label", "description"),
    [
        ("es", "escritor", "escritora nigeriana (1850–1910)"),
        ("pt", "escritor", "escritora nigeriana (1850–1910)"),
        ("fr", "écrivain ou écrivaine", "écrivaine nigériane (1850–1910)"),
        ("de", "Schriftsteller", "nigerianische Schriftstellerin (1850–1910)"),
    ],
)
def test_a_description_in_the_catalogues_language(project, run, standin_only, language, label, description):
    project.wiki.add(thing("Q36180", "writer", P31="Q28640", labels={language: label}))
    row = ADA | {"occupation": "writer", "citizenship": "Nigeria", "gender": "female"}
    project.approve(row, language=language, answer={"sensitive": "gender"})
    qid, _ = write(project, run)
    found = {code: one["value"].replace("-", "–") for code, one in project.wiki.entity(qid)["descriptions"].items()}
    assert found == {"en": "Nigerian writer (1850–1910)", language: description}


def test_a_description_gives_away_nothing_that_is_held(project, run):
    project.approve({"name": ADA["name"], "birth": "1980-05-06", "occupation": "botanist", "citizenship": "Nigeria"})
    qid, _ = write(project, run)
    assert project.wiki.entity(qid)["descriptions"]["en"]["value"] == "botanist (born 1980)"


def test_a_person_whom_nothing_identifies_is_held(project, run):
    project.approve({"name": ADA["name"]})
    assert "nothing would tell who this is" in run("write") and not project.created()


# The real command, with one more entry in the file of properties.
WITH_A_NEW_PROPERTY = '''
import pathlib
read_text = pathlib.Path.read_text
ENTRY = """
[P9000]
role = "patron"
label = "patron"
datatype = "wikibase-item"
headers = ["patron"]
classes = ["Q43229"]
"""
pathlib.Path.read_text = lambda path, **how: read_text(path, **how) + (ENTRY if path.name == "properties.toml" else "")
import minoritybot.cli
minoritybot.cli.main()
'''


def test_one_entry_adds_a_property_from_reading_to_undoing(project, other, standin_only):
    def run(*arguments):
        command = [sys.executable, "-c", WITH_A_NEW_PROPERTY, *arguments]
        done = subprocess.run(command, cwd=project.root, env=os.environ, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    project.configure(edits_per_minute=1_000_000)
    project.wiki.add(thing("Q7007", "Lakeside Trust", P31="Q43229"))
    project.wiki.add_property("P9000", "wikibase-item")
    qid = other.create(person("", ADA["name"], "botanist"))
    (project.root / "a.csv").write_text(f"name,Patron,source_url\n{ADA['name']},Lakeside Trust,{SOURCE}\n")
    run("link", "a.csv")
    run("review", "export", "review.csv")
    with (project.root / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    assert sorted(line["kind"] for line in lines) == ["patron", "person"]
    (project.root / "done.csv").write_text("id,decision\n" + "".join(f"{line['id']},1\n" for line in lines))
    run("review", "import", "done.csv")
    assert "patron (P9000): Lakeside Trust (Q7007)" in run("plan")
    batch = batch_in(run("write"))
    assert project.wiki.values(qid, "P9000") == ["Q7007"]
    run("undo", batch)
    assert project.wiki.values(qid, "P9000") == []
