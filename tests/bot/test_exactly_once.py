"""Lost replies, late requests, lag, expired logins and other editors."""

import pytest

from tests.bot.project import SOURCE
from tests.standin import person, reference, statement

NAMES = ["Ada Quenneville", "Imani Voss", "Tendai Mharapara", "Lucius Varnado", "Nalani Kekauoha"]
# Without a description, the wiki does not refuse a duplicate.
# An identifier gives no description, so the wiki itself would not refuse a duplicate.
PEOPLE = [{"name": name, "viaf": str(113230702 + number)} for number, name in enumerate(NAMES)]
CHEMIST = "Q593644"


@pytest.mark.parametrize("kind", ["drop_reply", "cut_reply", "5xx_after", "html_after"])
def test_a_create_whose_reply_is_lost_is_found_and_not_sent_again(project, run, kind):
    project.wiki.search_lag = 3600
    project.approve(*PEOPLE)
    project.wiki.faults.add(kind, when="write", skip=2)
    output = run("write")
    run("write")
    assert len(project.writes()) == len(project.created()) == 5
    assert all(qid in output for qid in project.created())


def test_a_request_that_lands_late_is_waited_for_while_the_others_go_on(project, run):
    project.wiki.search_lag = 3600
    project.approve(*PEOPLE[:3])
    project.wiki.faults.add("land_late", when="write", seconds=None)
    assert "not known whether" in run("write", status=1)
    run("write", status=1)
    assert len(project.created()) == 2
    project.wiki.faults.land()
    run("write")
    assert len(project.writes()) == len(project.created()) == 3


@pytest.mark.parametrize("kind", ["drop_request", "5xx_before", "html_before", "empty"])
def test_a_request_that_never_landed_is_sent_again_only_after_the_wait(project, run, kind):
    project.approve(PEOPLE[0])
    project.wiki.faults.add(kind, when="write")
    run("write", status=1)
    assert not project.created()
    project.configure(settle_minutes=0)
    run("write")
    assert len(project.created()) == 1


def test_the_wait_goes_by_the_wikis_clock(project, run, standin_only):
    project.wiki.advance(-86_400)
    project.approve(PEOPLE[0])
    project.wiki.faults.add("drop_request", when="write")
    run("write", status=1)
    project.wiki.advance(590)
    run("write", status=1)
    project.wiki.advance(10)
    run("write")
    assert len(project.created()) == 1


def test_an_item_that_was_deleted_before_its_create_was_settled_is_not_created_again(project, run, other):
    project.approve(PEOPLE[0])
    project.wiki.faults.add("land_late", when="write", seconds=None)
    run("write", status=1)
    project.wiki.faults.land()
    other.delete(project.created()[0])
    project.configure(settle_minutes=0)
    run("write")
    assert len(project.created()) == 1 and "deletion log" in project.people()[0].reason


def test_a_twin_waits_while_the_first_create_is_unsettled(project, run):
    twin = {"name": "Ada Quenneville", "birth": "1850", "viaf": "113230702"}
    project.approve(twin, twin | {"name": "Quenneville, Ada"})
    project.wiki.faults.add("land_late", when="write", seconds=None)
    run("write", status=1)
    assert len(project.writes()) == 1


@pytest.mark.parametrize("kind", ["maxlag", "429", "read_only", "rate_limit", "expired_session"])
def test_a_passing_refusal_is_waited_out(project, run, kind):
    project.approve(*PEOPLE[:2])
    project.wiki.faults.add(kind, when="write", skip=1, times=2)
    assert ("Trying again" if kind == "expired_session" else "Waiting") in run("write")
    assert len(project.created()) == 2


def test_lasting_lag_stops_the_run_cleanly_and_the_next_goes_on(project, run, clock):
    project.approve(*PEOPLE[:2])
    project.wiki.faults.add("maxlag", when="write", times=None, retry_after=5)
    output = run("write", status=1)
    assert "Waiting 5 s" in output and "2 left for the next run" in output
    assert clock.sleeps == [5, 10, 20, 40, 60, 60]
    project.wiki.faults.clear()
    run("write")
    assert len(project.created()) == 2


def test_the_item_is_read_again_after_a_wait(project, run, other):
    qid = other.create(person("", NAMES[0]))
    project.approve({"name": NAMES[0], "occupation": "chemist", "is": qid})
    project.wiki.faults.before(lambda request: other.add_statement(qid, "P106", CHEMIST), when="write")
    project.wiki.faults.add("maxlag", when="write")
    run("write")
    assert len(project.statements(qid, "P106")) == len(project.edits()) == 1


@pytest.mark.parametrize("faults", [(), ("drop_reply",), ("drop_reply", "drop_reply"), ("5xx_after", "drop_request")])
def test_a_value_that_someone_adds_at_the_same_moment_ends_up_once(project, run, other, faults):
    qid = other.create(person("", NAMES[0]))
    project.approve({"name": NAMES[0], "occupation": "chemist", "is": qid})
    project.wiki.faults.before(lambda request: other.add_statement(qid, "P106", CHEMIST), when="write")
    for kind in faults:
        project.wiki.faults.add(kind, when="write")
    run("write")
    assert project.references(qid, "P106") == [[{"P854": SOURCE, "P813": "2020-06-09"}]]


def test_a_change_that_someone_makes_at_the_same_moment_is_not_overwritten(project, run, other):
    qid = other.create(person("", NAMES[0], occupations=[CHEMIST]))
    project.approve({"name": NAMES[0], "occupation": "chemist", "is": qid})
    theirs = statement("P106", CHEMIST, references=[reference(P854="https://example.org/theirs")])
    theirs["id"] = project.statements(qid, "P106")[0]["id"]
    project.wiki.faults.before(lambda request: other.edit(qid, {"claims": [theirs]}), when="write")
    run("write")
    assert [one["P854"] for one in project.references(qid, "P106")[0]] == ["https://example.org/theirs", SOURCE]


def test_an_undo_that_lands_late_does_not_take_away_the_edit_that_followed_it(project, run, other):
    qid = other.create(person("", NAMES[0], occupations=[CHEMIST]))
    project.approve({"name": NAMES[0], "occupation": "chemist", "is": qid})
    theirs = project.statements(qid, "P106")[0] | {"references": [reference(P854="https://example.org/theirs")]}
    project.wiki.faults.before(lambda request: other.edit(qid, {"claims": [theirs]}), when="write")
    project.wiki.faults.add("land_late", when="edit", seconds=None)
    run("write")
    project.wiki.faults.land()
    assert [one["P854"] for one in project.references(qid, "P106")[0]] == ["https://example.org/theirs", SOURCE]


def test_an_unrelated_edit_at_the_same_moment_needs_no_repair(project, run, other):
    qid = other.create(person("", NAMES[0]))
    project.approve({"name": NAMES[0], "occupation": "chemist", "is": qid})
    project.wiki.faults.before(lambda request: other.add_statement(qid, "P27", "Q30"), when="write")
    run("write")
    assert len(project.edits()) == 1


def test_an_item_that_is_merged_at_the_same_moment_is_followed(project, run, other):
    old, new = (other.create(person("", NAMES[0], text)) for text in ("one", None))
    project.approve({"name": NAMES[0], "occupation": "chemist", "is": old})
    project.wiki.faults.before(lambda request: other.merge(old, new), when="write")
    run("write")
    assert project.wiki.values(new, "P106") == [CHEMIST]


def test_a_wiki_that_answers_no_write_is_not_sent_every_row(project, run):
    project.approve(*PEOPLE, {"name": "Odessa Marchbank", "birth": "1850"})
    project.wiki.faults.add("5xx_before", when="write", times=None)
    assert "5 failures in a row" in run("write", status=1)
    assert len(project.writes()) == 5
