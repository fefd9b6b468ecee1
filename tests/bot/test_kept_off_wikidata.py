"""Example decisions, a rehearsal's ids and unapproved sensitive facts, by every route to the wiki."""

import pytest

from tests.bot.project import OWN_SOURCE
from tests.standin import person
from workspace.settings import NAMED_WIKIS, Settings

ADA = {"name": "Ada Quenneville", "birth": "1850"}
REAL_SOURCE = "https://www.loc.gov/people"  # cited, never opened
MODEL = "Model-labelled"


@pytest.fixture
def as_wikidata(project, monkeypatch):
    monkeypatch.setitem(NAMED_WIKIS, "wikidata", project.wiki.api_url)


@pytest.mark.parametrize("command", ["write", "run"])
def test_a_model_labelled_decision_waits_for_a_person(project, run, as_wikidata, command):
    project.approve(ADA, source=REAL_SOURCE, answer={"reviewer": MODEL})
    run(command)
    assert not project.writes() and "model-labelled" in run("status", "--held")
    project.decide("new")
    run(command)
    assert len(project.created()) == 1


def test_a_persons_vote_does_not_cover_a_model_labelled_approval_of_a_sensitive_fact(project, run, as_wikidata):
    project.approve(ADA | {"gender": "female"}, source=REAL_SOURCE, answer={"reviewer": MODEL, "sensitive": "gender"})
    project.decide("new")
    assert "model-labelled" in run("write")
    assert not project.writes()


def test_the_demos_decisions_are_not_exported(cli, tmp_path):
    cli("demo", "--workspace", tmp_path)
    output = cli("plan", "--index", "example.index", "--quickstatements", "edits.txt").stdout
    assert "model-labelled" in output and not (tmp_path / "edits.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "source", ["https://example.org/a", "http://www.Example.com./a", "https://people.invalid.test/a"]
)
def test_a_placeholder_is_no_source_on_wikidata(project, run, as_wikidata, source):
    project.approve(ADA | {"source_url": source}, source=REAL_SOURCE)
    assert "placeholder" in run("write")
    assert not project.writes()


@pytest.mark.parametrize("host", ["http://www.wikidata.org", "https://m.wikidata.org", "https://WWW.Wikidata.org:443"])
def test_wikidata_is_known_by_each_of_its_addresses(host):
    assert Settings(wiki=f"{host}/w/api.php").api_url == NAMED_WIKIS["wikidata"]


def test_the_ids_of_a_rehearsal_are_refused_on_wikidata(project, run, as_wikidata):
    project.approve(ADA, source=REAL_SOURCE)
    project.configure(wiki="wikidata", id_map={"Q5": "Q901"})
    assert "id_map" in run("write", status=2)
    assert not project.writes()


@pytest.mark.parametrize("is_new", [True, False])
def test_nothing_sensitive_leaves_without_approval(project, run, other, is_new):
    row = {
        "name": "Imani Voss (née Adebayo)",
        "nickname": "Zuzu",
        "birth": "1960-04-27",
        "death": "2019",
        "occupation": "chemist",
        "gender": "female",
        "ethnic_group": "African Americans",
        "citizenship": "Nigeria",
        "aliases": "Imani Okoro",
        "notes": "a refugee",
        "source_url": OWN_SOURCE,
        "is": "new" if is_new else other.create(person("", "Imani Voss", language="fr")),
    }
    project.approve(row, name="black_women", title="Black women")
    export = project.root / "edits.txt"
    batch = run("plan", "--quickstatements", export).split("as batch ")[1][:12]
    run("plan", "--release", batch)
    run("write")
    (request,) = project.writes()
    secrets = ["Zuzu", "Adebayo", "-04-27", "+2019", "–", "Q6581072", "Q49085", "Q1033", "Okoro", "refugee", "lack"]
    for sent in (export.read_text(encoding="utf-8"), request.params["data"] + request.params["summary"]):
        assert "Q593644" in sent
        assert not [secret for secret in secrets if secret in sent]
