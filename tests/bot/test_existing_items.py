"""What the bot adds to an item, and what it leaves alone."""

import json

import pytest

from bot.wiki.removals import removed_by
from entities.live.id_map import IdMap
from tests.bot.project import SOURCE, WIKIPEDIA
from tests.standin import person, reference, statement, thing

CHEMIST, POET, PHYSICIST, INVENTOR = "Q593644", "Q49757", "Q169470", "Q205375"
OURS = {"P854": SOURCE, "P813": "2020-06-09"}
NAME = "Odessa Marchbank"


def odessa(other, **facts):
    return other.create(person("", NAME, **facts))


@pytest.mark.parametrize("had", [POET, PHYSICIST])
def test_a_new_value_joins_the_others_and_alone_gets_the_reference(project, run, other, had):
    qid = odessa(other, occupations=[had])
    before = project.statements(qid, "P106")
    project.approve({"name": NAME, "occupation": "inventor", "is": qid})
    run("write")
    assert project.wiki.values(qid, "P106") == [had, INVENTOR]
    assert project.statements(qid, "P106")[:1] == before
    assert project.references(qid, "P106") == [[], [OURS]]
    (request,) = project.writes()
    assert "remove" not in request.params["data"] and "clear" not in request.params
    assert (request.params["maxlag"], request.params["bot"]) == ("5", "1")
    assert "operator@example.org" in request.user_agent


def test_a_known_fact_gains_the_source_once_and_keeps_all_it_had(project, run, other):
    known = statement("P106", CHEMIST, "preferred", [reference(P854="https://example.org/a")], {"P1480": "Q5727902"})
    qid = odessa(other, occupations=[known])
    project.approve({"name": NAME, "occupation": "chemist", "is": qid})
    run("write")
    assert project.references(qid, "P106") == [[{"P854": "https://example.org/a"}, OURS]]
    (after,) = project.statements(qid, "P106")
    assert after["rank"] == "preferred" and "P1480" in after["qualifiers"]
    run("write")
    assert len(project.edits()) == 1


def test_the_same_source_retrieved_on_another_day_is_already_there(project, run, other):
    cited = reference(P854=SOURCE.replace("https", "http") + "/", P813="2015-01-01")
    qid = odessa(other, description="chemist", occupations=[statement("P106", CHEMIST, references=[cited])])
    project.approve({"name": NAME, "occupation": "chemist", "is": qid})
    assert "nothing to add" in run("write")
    assert not project.writes()


def test_wikipedia_is_provenance_of_new_statements_and_no_source_for_old_ones(project, run, other):
    qid = odessa(other, occupations=[CHEMIST])
    project.approve({"name": NAME, "occupation": "Chemist, inventor", "is": qid}, source=WIKIPEDIA)
    run("write")
    assert project.references(qid, "P106") == [[], [{"P143": "Q328", "P4656": WIKIPEDIA, "P813": "2020-06-09"}]]


def test_a_year_is_neither_added_beside_a_full_date_nor_cited_for_it(project, run, other):
    project.approve({"name": NAME, "birth": "1921", "is": odessa(other, born="1921-04-02")})
    run("write")
    assert not project.writes()


def test_the_reference_goes_on_the_date_that_the_row_has(project, run, other):
    qid = odessa(other, born=["1898", "1898-06-01"])
    project.approve({"name": NAME, "birth": "1898-06-01", "is": qid})
    run("write")
    assert project.references(qid, "P569") == [[], [OURS]]


def test_a_conflict_goes_back_once_and_then_only_that_fact_is_left_out(project, run, other):
    qid = odessa(other, born=[statement("P569", "1919", "deprecated"), "1921"])
    project.approve({"name": NAME, "birth": "1919", "occupation": "chemist", "is": qid})
    assert "the row has 1919" in run("write")
    (entry,) = project.people()
    assert not project.writes() and entry.state == "open" and "has 1921" in entry.reason
    project.decide(qid)
    assert "birth held" in run("write")
    assert project.wiki.values(qid, "P106") == [CHEMIST]
    assert [one["rank"] for one in project.statements(qid, "P569")] == ["deprecated", "normal"]


def test_a_deprecated_value_is_not_added_again(project, run, other):
    qid = odessa(other, occupations=[statement("P106", CHEMIST, "deprecated")])
    project.approve({"name": NAME, "occupation": "chemist", "is": qid})
    assert "deprecated" in run("write")
    assert not project.writes()


def test_a_value_that_an_editor_removed_before_the_bot_came_stays_out(project, run, other):
    qid = odessa(other, occupations=[CHEMIST])
    other.call("wbremoveclaims", claim=project.statements(qid, "P106")[0]["id"])
    project.approve({"name": NAME, "occupation": "chemist; poet", "is": qid})
    assert "was removed" in run("write")
    assert project.wiki.values(qid, "P106") == [POET]


@pytest.mark.parametrize("born", ["1850", "1850-04", "1850-04-02"])
def test_so_do_a_date_and_an_identifier(project, run, other, born):
    qid = odessa(other, born=born, P214="12345678")
    for prop in ("P569", "P214"):
        other.call("wbremoveclaims", claim=project.statements(qid, prop)[0]["id"], summary="wrong, see the talk page")
    project.approve({"name": NAME, "birth": "1850", "viaf": "12345678", "is": qid})
    assert run("write").count("was removed") == 2
    assert not project.writes()


@pytest.mark.parametrize(
    ("summary", "key"),
    [
        ("/* wbsetaliases-remove:2|en */ Dessa Vane, O. Marchbank, private", "alias=Dessa Vane"),
        ("/* wbsetsitelink-remove:1|enwiki */ Odessa Marchbank", "sitelink=enwiki"),
    ],
)
def test_a_removed_alias_or_sitelink_is_read_from_its_summary(summary, key):
    assert key in removed_by(summary, IdMap({}))
    assert not removed_by(summary.replace("remove", "add"), IdMap({}))


def test_the_year_that_is_left_does_not_hide_the_revert_of_a_full_date(project, run, other):
    qid = odessa(other, born="1850")
    project.approve({"name": NAME, "birth": "1850-04-02", "is": qid})
    run("write")
    other.revert(project.edits()[0].id)
    assert "now reverted" in run("run")
    project.approve({"name": NAME, "birth": "1850-04-02", "occupation": "poet", "is": qid})
    assert "not put back" in run("write")


def test_two_rows_for_one_item_are_asked_about_and_give_one_statement(project, run, other):
    qid = odessa(other)
    project.wiki.search_lag = 3600
    row = {"name": NAME, "occupation": "chemist", "is": qid}
    project.approve(row, row | {"name": "Odessa L. Marchbank"})
    assert run("write").count(f"of the same table, was given {qid} too") == 2
    assert not project.writes()
    project.decide(qid, qid)
    run("write")
    assert project.references(qid, "P106") == [[OURS]]
    assert len(project.edits()) == 1


def test_an_old_approval_follows_the_merge_of_the_person(project, run, other):
    old, new = odessa(other), other.create(person("", "Odessa L. Marchbank"))
    project.approve({"name": NAME, "occupation": "chemist", "is": old})
    other.merge(old, new)
    run("write")
    assert project.wiki.values(new, "P106") == [CHEMIST]


def test_a_merged_value_is_written_under_the_id_that_is_left(project, run, other):
    qid, old, new = odessa(other), *(other.create(thing("", label, P31="Q28640")) for label in ("glazier", "glazer"))
    project.approve({"name": NAME, "occupation": "glazier", "is": qid})
    other.merge(old, new)
    run("write")
    assert project.wiki.values(qid, "P106") == [new]


def test_names_are_added_and_never_replaced(project, run, other):
    qid = odessa(other, language="mul", died="1990")
    other.edit(qid, {"aliases": {"en": [{"language": "en", "value": "O. Marchbank"}]}})
    project.approve({"name": NAME, "aliases": "Dessa Vane; o. marchbank", "is": qid}, answer={"sensitive": "aliases"})
    run("write")
    entity = project.wiki.entity(qid)
    assert list(entity["labels"]) == ["mul"]
    assert [alias["value"] for alias in entity["aliases"]["en"]] == ["O. Marchbank", "Dessa Vane"]
    assert json.loads(project.writes()[0].params["data"]).keys() == {"aliases"}


def test_what_an_editor_reverted_is_not_put_back_even_after_a_new_decision(project, run, other):
    qid = odessa(other)
    project.approve({"name": NAME, "occupation": "chemist", "is": qid})
    run("write")
    other.revert(project.edits()[0].id)
    assert "now reverted" in run("run")
    project.approve({"name": NAME, "occupation": "chemist; poet", "is": qid})
    assert "not put back" in run("run")
    assert project.wiki.values(qid, "P106") == [POET]


def test_a_row_that_changed_after_approval_is_not_written_although_link_was_not_run(project, run, other):
    qid = odessa(other)
    project.approve({"name": NAME, "occupation": "chemist", "is": qid})
    project.table({"name": NAME, "occupation": "poet"})
    assert "changed after it was approved" in run("write")
    assert not project.writes()


def test_nothing_is_written_from_a_table_that_cannot_be_read(project, run, other):
    project.approve({"name": NAME, "occupation": "chemist", "is": odessa(other)})
    (project.root / "people.csv").unlink()
    assert "cannot be read" in run("write", status=1)
    assert not project.writes()


def test_a_decision_that_is_taken_back_during_the_run_is_not_written(project, run, other):
    project.approve({"name": "Ada Quenneville", "birth": "1850"}, {"name": "Imani Voss", "birth": "1860"})
    project.wiki.faults.before(lambda request: project.decide("skip", "skip"), when="write")
    run("write")
    assert len(project.created()) == 1


def test_a_rows_old_dates_do_not_lift_the_care_for_a_living_person(project, run, other):
    qid = odessa(other, born="1980")
    project.approve({"name": NAME, "birth": "1850", "citizenship": "Nigeria", "is": qid})
    run("write")
    project.decide(qid)
    assert "may be alive" in run("write")
    assert not project.writes()
