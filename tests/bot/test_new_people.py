"""Each person is created once, and only when that is safe."""

import re

import pytest

from tests.bot.project import OWN_SOURCE, SOURCE, WIKIPEDIA
from tests.standin import person

ADA = {"name": "Ada Quenneville", "birth": "1850", "death": "1910", "occupation": "botanist"}
IMANI = {"name": "Imani Voss", "birth": "1860"}
ARTICLE = "https://en.wikipedia.org/wiki/Ada_Quenneville"


def test_a_new_person_is_one_edit_with_a_reference_on_every_statement(project, run):
    project.wiki.wikipedia.add_page("en", "Ada Quenneville")
    more = {"aliases": "Ada Marsh", "citizenship": "Nigeria", "gender": "female", "ethnic_group": "African Americans"}
    row = ADA | more | {"name": "Quenneville, Dr. Ada", "viaf": "12345678", "wikipedia": ARTICLE}
    project.approve(row, answer={"source_url": OWN_SOURCE, "sensitive": "gender; ethnic_group"}, focus_list="Q901")
    run("write")
    (qid,) = project.created()
    entity = project.wiki.entity(qid)
    assert {code: term["value"] for code, term in entity["labels"].items()} == dict.fromkeys(("mul", "en"), ADA["name"])
    assert entity["descriptions"]["en"]["value"] == "Nigerian botanist (1850–1910)"
    assert entity["aliases"]["en"][0]["value"] == "Ada Marsh"
    assert entity["sitelinks"]["enwiki"]["title"] == "Ada Quenneville"
    assert set(entity["claims"]) == {"P31", "P569", "P570", "P106", "P27", "P21", "P172", "P214", "P5008"}
    cited = {prop: [one["P854"] for one in project.references(qid, prop)[0]] for prop in entity["claims"]}
    assert cited.pop("P21") == cited.pop("P172") == [OWN_SOURCE]
    assert all(urls == [OWN_SOURCE, SOURCE] for urls in cited.values())
    assert "0 edits made" in run("write")
    assert "now" not in run("run")
    assert len(project.edits()) == 1


def test_nothing_is_written_without_a_decision(project, run):
    project.table(ADA)
    project.link()
    run("write")
    assert not project.writes()


@pytest.mark.parametrize(
    ("text", "prop", "time", "precision", "more"),
    [
        ("19th century", "P569", "+1900-00-00", 7, ""),
        ("c. 1840", "P569", "+1840-00-00", 9, "Q5727902"),
        ("1840s", "P569", "+1840-00-00", 8, ""),
        ("fl. 1870", "P1317", "+1870-00-00", 9, ""),
        ("1840-03-04 00:00:00", "P569", "+1840-03-04", 11, "Q1985727"),
        ("1500-02-29", "P569", "+1500-02-29", 11, "Q1985786"),
    ],
)
def test_dates_keep_their_precision_and_calendar(project, run, text, prop, time, precision, more):
    project.approve({"name": "Ada Quenneville", "birth": text})
    run("write")
    (written,) = project.statements(project.created()[0], prop)
    value = written["mainsnak"]["datavalue"]["value"]
    assert (value["time"][:11], value["precision"]) == (time, precision)
    assert more in str(written)
    assert "now reverted" not in run("run")


def test_a_person_who_appeared_since_the_approval_sends_the_row_back(project, run, other):
    project.approve(ADA, IMANI)
    qid = other.create(person("", ADA["name"], born="1850"))
    run("write")
    ada = project.people()[0]
    assert (ada.state, ada.ranking.candidates[0].qid) == ("open", qid)
    assert len(project.created()) == 1
    project.decide("new", "")
    run("write")
    assert len(project.created()) == 2


def test_a_clash_of_label_and_description_goes_back_untweaked_and_later_rows_go_on(project, run, other):
    project.approve({"name": "Ada Quenneville", "occupation": "botanist"}, IMANI)
    made = []
    project.wiki.faults.before(
        lambda request: made.append(other.create(person("", "Ada Quenneville", "botanist"))),
        when=lambda request: "Quenneville" in request.params.get("data", ""),
    )
    run("write")
    ada = project.people()[0]
    assert (ada.state, ada.ranking.candidates[0].qid) == ("open", made[0])
    assert len(project.writes()) == 2 and len(project.created()) == 1
    project.decide("new", "")
    assert "tells them apart" in run("write")
    assert len(project.created()) == 1


def test_an_article_that_another_item_has_sends_the_row_back(project, run, other):
    project.wiki.wikipedia.add_page("en", "Ada Quenneville")
    project.approve(ADA | {"wikipedia": ARTICLE})
    qid = other.create(person("", "Mrs Marsh", sitelinks={"enwiki": "Ada Quenneville"}))
    run("write")
    assert project.people()[0].ranking.candidates[0].qid == qid
    assert not project.created()


@pytest.mark.parametrize("kind", ["missing", "section", "list", "disambiguation"])
def test_an_article_that_is_not_the_persons_is_no_sitelink_and_shows_no_notability(project, run, kind):
    wikipedia = project.wiki.wikipedia
    wikipedia.add_page("en", "List of botanists")
    if kind == "disambiguation":
        wikipedia.add_page("en", "Ada Quenneville", disambiguation=True)
    elif kind != "missing":
        wikipedia.add_redirect("en", "Ada Quenneville", "List of botanists", "Q" * (kind == "section"))
    project.approve(ADA | {"wikipedia": ARTICLE}, source=WIKIPEDIA)
    assert "a new person needs" in run("write")
    assert not project.writes()


def test_no_item_is_created_when_the_search_fails(project, run):
    project.approve(ADA)
    project.wiki.faults.add("5xx_before", when="search", times=None)
    assert "search" in run("write", status=1)
    assert not project.writes()
    project.wiki.faults.clear()
    run("write")
    assert len(project.created()) == 1


@pytest.mark.parametrize("catalogues", [1, 2])
def test_rows_that_share_an_identifier_are_one_item_with_the_facts_of_both(project, run, catalogues):
    project.wiki.search_lag = 3600
    first = ADA | {"viaf": "113230702"}
    again = first | {"name": "Quenneville, Ada", "occupation": "poet"}
    if catalogues == 1:
        project.approve(first, again)
    else:
        project.approve(first)
        project.approve(again, name="poets")
    assert "1 for a new item" in run("plan")
    run("write")
    (qid,) = project.created()
    assert set(project.wiki.values(qid, "P106")) == {"Q2374149", "Q49757"}


def test_namesakes_of_different_years_are_two_items(project, run):
    project.approve({"name": "Mary Okafor", "birth": "1902"}, {"name": "Mary Okafor", "birth": "1967"})
    run("write")
    project.decide("new", "new")  # few bear the name, so the reviewer is asked
    run("write")
    project.decide("", "new")  # and the search may then show them the first one
    run("write")
    assert len(project.created()) == 2


@pytest.mark.parametrize("search_lag", [0, 3600])
@pytest.mark.parametrize(
    "change", [{"name": "Ada Queneville"}, {"name": "Ada Marsh"}, {"birth": "1860"}, {"birth": "", "death": ""}]
)
def test_a_row_that_is_corrected_after_its_create_makes_no_second_item(project, run, change, search_lag):
    project.wiki.search_lag = search_lag
    project.approve(ADA)
    run("write")
    project.approve(IMANI, ADA | change)
    run("write")
    ada, _ = project.created()
    assert project.people()[1].state == "open" and ada in project.people()[1].reason


def test_a_deleted_item_is_not_created_again(project, run, other):
    project.approve(ADA)
    run("write")
    other.delete(project.created()[0])
    assert "now deleted" in run("run")
    project.approve(ADA | {"occupation": "poet"})
    project.approve(ADA, name="copy")
    assert "not created again" in run("write")
    assert len(project.created()) == 1


def test_a_refusal_is_shown_on_its_row_and_the_others_go_on(project, run, other):
    qid = other.create(person("", "Odessa Marchbank"))
    project.approve(ADA, {"name": "Odessa Marchbank", "occupation": "poet", "is": qid}, IMANI)
    other.protect(qid)
    run("write", status=1)
    assert "protectedpagetext" in project.people()[1].reason
    assert "protectedpagetext" in run("status")
    assert len(project.created()) == 2


def test_every_summary_ends_in_the_same_whole_editgroups_link(project, run):
    project.approve(ADA, IMANI, title="[[Main Page]] /* x */ " + "very long " * 100)
    run("write")
    comments = [edit.comment for edit in project.edits()]
    links = {re.search(r"\(\[\[:toolforge:editgroups/b/CB/[0-9a-f]{12}\|details]]\)$", one)[0] for one in comments}
    assert len(comments) == 2 and len(links) == 1
    assert all(len(one) < 260 and one.count("[[") == 1 for one in comments)


@pytest.mark.parametrize("birth", ["1850", "1980"])
def test_the_title_of_a_list_says_nothing_about_anyone_on_it(project, run, birth):
    project.approve({"name": "Imani Voss", "birth": birth, "occupation": "chemist"}, title="Black chemists")
    run("write")
    assert "Black" not in str(project.writes()[0].params)
    assert not project.statements(project.created()[0], "P172")


def test_linking_again_does_not_reopen_the_people_that_were_created(project, run):
    project.approve(ADA)
    run("write")
    project.configure(cache_days=0)
    run("link", project.root / "people.yaml")
    assert project.people()[0].ranking.candidates[0].qid == project.created()[0]
    assert project.people()[0].state == "new"


def test_a_wikibase_without_mul_labels_gets_english_ones(project, run, standin_only):
    project.wiki.store.has_mul = False
    project.approve(ADA, IMANI)
    run("write")
    assert [list(project.wiki.entity(qid)["labels"]) for qid in project.created()] == [["en"], ["en"]]
    assert len(project.writes()) == 3


def test_a_held_fact_is_added_by_a_later_edit_once_it_is_released(project, run):
    project.approve({"name": "Imani Voss", "birth": "1980-05-06", "gender": "female"})
    run("write")
    project.decide("new", source_url=OWN_SOURCE, sensitive="gender; birth")
    run("write")
    (qid,) = project.created()
    assert project.wiki.values(qid, "P21") == ["Q6581072"]
    assert [time[1:11] for time in project.wiki.values(qid, "P569")] == ["1980-05-06"]
