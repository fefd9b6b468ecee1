import sqlite3

import pytest
from msgspec.structs import replace

from entities.properties import OCCUPATION
from linker.results import Suggestion
from review.approvals import approval, approvals, hypothetical, term_decisions
from review.decisions import decide, note_created, send_back, set_problem
from review.model.answers import Answer, StaleError, read_choice, read_fact_names
from review.model.entry import term_id
from review.queue.pages import entry
from review.store.counts import State
from review.store.history import history
from tests.facts import linked_terms
from tests.review.builders import candidates, link, row, say, store
from workspace.errors import InputError

ADA = row("Ada Quenneville", occupation="chemist, poet", gender="female")
CHEMIST, POET = term_id(OCCUPATION.kind, "Chemist."), term_id(OCCUPATION.kind, "poet")


@pytest.fixture
def ada(ws):
    return store(ws, ADA)[0]


@pytest.mark.parametrize(
    ("typed", "choice"),
    [
        ("2", 2),
        (" 2.0 ", 2),
        ("2,00", 2),
        ("q42", "Q42"),
        ("wd:Q42", "Q42"),
        ("https://www.wikidata.org/wiki/Q42", "Q42"),
        ("https://m.wikidata.org/wiki/Q42#P31", "Q42"),
        ("www.wikidata.org/entity/Q42/", "Q42"),
        ("https://www.wikidata.org/w/index.php?title=Q42&oldid=7", "Q42"),
        ("http://127.0.0.1:8181/w/index.php?title=Special:EntityPage/Q42", "Q42"),
        ("NEW", "new"),
        ("Skip ", "skip"),
    ],
)
def test_decisions_as_people_type_them(typed, choice):
    assert read_choice(typed) == choice


@pytest.mark.parametrize(
    "typed",
    [
        "yes",
        "1.5",
        "1 or 2",
        "Q0",
        "P31",
        "Q1 Q2",
        "https://en.wikipedia.org/wiki/Ada",
        "https://en.wikipedia.org/wiki/Q5",
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(InputError, match="is not a decision"):
        read_choice(typed)


def test_sensitive_facts_are_approved_by_name():
    assert read_fact_names("Gender, ethnic group and date of birth") == {"gender", "ethnic_group", "birth"}
    assert read_fact_names("sex or gender;death date") == {"gender", "death"}
    assert read_fact_names("birth death") == {"birth", "death"}
    with pytest.raises(InputError, match="Name each fact"):
        read_fact_names("yes")
    with pytest.raises(InputError, match="Did you mean 'gender'"):
        read_fact_names("gendre")


def test_nothing_is_approved_without_a_decision(ws, ada):
    say(ws, ada, source_url="https://example.org/ada", sensitive="gender")
    assert list(approvals(ws)) == []


def test_a_rank_is_stored_as_its_item(ws, ada):
    say(ws, ada, "2", "Ana")
    store(ws, ADA, linker=lambda record: link(record, ("Q3", "Q1", "Q2")), relink=True)
    [approved] = approvals(ws)
    assert (approved.qid, approved.reviewer, approved.rejected) == ("Q2", "Ana", {"Q1", "Q3"})
    [logged] = history(ws)
    assert [one.qid for one in logged.ranking.candidates] == ["Q1", "Q2", "Q3"]


def test_a_typed_item_is_checked_and_a_merge_followed(ws, ada):
    assert say(ws, ada, "Q901").decision.qid == "Q900"
    for id_, typed, fault in (
        (ada, "Q902", "not a person"),
        (ada, "Q999", "not found"),
        (CHEMIST, "Q900", "is a person"),
    ):
        with pytest.raises(InputError, match=fault):
            say(ws, id_, typed)
    with pytest.raises(InputError, match="no candidate 4"):
        say(ws, ada, "4")
    assert decide(ws, Answer(ada, "Q3"), fetch=None).decision.qid == "Q3"


def test_undo_restores_what_was_before(ws, ada):
    before = entry(ws, ada).ranking
    say(ws, ada, "1")
    say(ws, ada, "new", sensitive="gender")
    undone = say(ws, ada, "undo")
    assert (undone.decision.qid, undone.sensitive) == ("Q1", set())
    undone = say(ws, ada, "undo")
    assert (undone.state, undone.ranking, list(history(ws))) == (State.OPEN, before, [])
    with pytest.raises(InputError, match="no decision here"):
        say(ws, ada, "undo")


def test_the_log_cannot_be_rewritten(ws, ada):
    say(ws, ada, "1")
    for statement in ("DELETE FROM decisions", "UPDATE decisions SET choice = 'Q2'"):
        with pytest.raises(sqlite3.IntegrityError):
            ws.db.execute(statement)


@pytest.mark.parametrize(
    "settle",
    [{"decision": "2", "reviewer": "ana"}, {"decision": "skip", "reviewer": "Ana"}, {"decision": "2"}],
)
def test_disagreement_holds_the_row_until_it_is_settled(ws, ada, settle):
    say(ws, ada, "1", "Ana")
    assert "Ana: Q1, Bo: Q2" in say(ws, ada, "2", "Bo").reason
    assert say(ws, ada, "2", "Chidi", unseen=frozenset({1, 2, 3})).state == State.DISPUTED
    assert list(approvals(ws)) == []
    say(ws, ada, **settle)
    assert approval(ws, ada).qid == "Q2"


def test_a_person_overrules_an_example(ws, ada):
    say(ws, ada, "1", "model-labelled")
    assert say(ws, ada, "2", "Ana").decision.qid == "Q2"
    assert [(one.how, one.stands) for one in history(ws)] == [("example", False), ("person", True)]


def test_what_could_not_be_searched_is_never_new(ws, ada):
    say(ws, ada, "new")
    store(ws, ADA, linker=lambda record: link(record, (), Suggestion.NOT_SEARCHED), relink=True)
    assert list(approvals(ws)) == []
    with pytest.raises(InputError, match="could not be searched"):
        say(ws, ada, "new")
    store(ws, ADA)
    assert approval(ws, ada).qid == ""


def test_new_lapses_when_a_later_search_finds_someone(ws, ada):
    say(ws, ada, "new")
    store(ws, ADA, linker=lambda record: link(record, ("Q8", "Q1")), relink=True)
    assert approval(ws, ada) is None
    assert "Q8 has been found since" in entry(ws, ada).reason


def test_finding_the_item_that_the_bot_made_opens_nothing(ws, ada):
    say(ws, ada, "new")
    store(ws, replace(ADA, qid="Q8"), linker=lambda record: link(record, ("Q8",), Suggestion.MATCH))
    note_created(ws, ada, "Q8")
    assert [(one.id, one.changed) for one in approvals(ws)] == [(ada, set())]


def test_a_row_sent_back_keeps_its_candidates_and_its_source(ws, ada):
    seen = say(ws, ada, "new", source_url="https://example.org/ada", sensitive="gender").stamp
    for _ in range(2):
        send_back(ws, ada, "Q8 has the same label.", candidates("Q8"))
    store(ws, ADA, linker=lambda record: link(record, ("Q1", "Q2", "Q3", "Q4", "Q5")), relink=True)
    back = entry(ws, ada)
    assert (back.state, back.reason, len(back.log)) == (State.OPEN, "Sent back: Q8 has the same label.", 2)
    assert [one.qid for one in back.ranking.candidates] == ["Q8", "Q1", "Q2", "Q3", "Q4"]
    with pytest.raises(StaleError):
        say(ws, ada, "new", stamp=seen)
    with pytest.raises(InputError):
        say(ws, ada, "undo")
    say(ws, ada, "new")
    again = approval(ws, ada)
    assert again.rejected == {"Q8", "Q1", "Q2", "Q3", "Q4"}
    assert (again.source_url, again.sensitive) == ("https://example.org/ada", {"gender"})


def test_a_refused_write_shows_on_the_row(ws, ada):
    say(ws, ada, "1")
    set_problem(ws, ada, "The item is protected.")
    assert entry(ws, ada).reason == "The item is protected."
    assert say(ws, ada, "2").reason == ""


def test_a_term_is_decided_once_and_a_row_can_differ(ws, ada):
    [other] = store(ws, row("Imani Voss", occupation="CHEMIST"), file="other.csv")
    assert entry(ws, CHEMIST).uses == 2
    for id_, decision in ((ada, "1"), (other, "1"), (CHEMIST, "1"), (POET, "new")):
        say(ws, id_, decision)
    say(ws, other, "2", term=CHEMIST)
    assert [[term.qid for term in linked_terms(one)] for one in approvals(ws)] == [["Q71"], ["Q72"]]
    say(ws, other, "skip", term=CHEMIST)
    assert linked_terms(approval(ws, other))[0].qid == "Q71"
    store(ws)
    assert term_decisions(ws) == {(OCCUPATION.kind, "chemist"): "Q71", (OCCUPATION.kind, "poet"): ""}
    assert entry(ws, POET).state == State.RETIRED


def test_a_terms_candidates_stay_put_unless_there_are_others(ws, ada):
    def relink(*qids):
        def linker(record):
            linked = link(record)
            return replace(linked, terms=tuple(replace(one, candidates=candidates(*qids)) for one in linked.terms))

        store(ws, ADA, linker=linker, relink=True)
        return [[one.qid for one in entry(ws, id_).ranking.candidates] for id_ in (CHEMIST, POET)]

    say(ws, POET, "2")
    assert relink("Q72", "Q71") == [["Q71", "Q72"], ["Q71", "Q72"]]
    assert relink("Q73") == [["Q73"], ["Q71", "Q72"]]


def test_a_preview_stores_nothing(ws, ada):
    preview = hypothetical(ws, Answer(ada, "Q2", "", "https://example.org/ada", "gender"))
    assert (preview.qid, preview.sensitive, preview.rejected) == ("Q2", {"gender"}, {"Q1", "Q3"})
    assert entry(ws, ada).log == ()


@pytest.mark.parametrize(
    "url", ["C:\\notes.xlsx", "javascript:alert(1)", "https://docs.google.com/d/1", "http://a.org http://b.org"]
)
def test_a_source_is_one_public_address(ws, ada, url):
    with pytest.raises(InputError, match="source_url"):
        say(ws, ada, "1", source_url=url)


@pytest.mark.parametrize(
    "example",
    [
        lambda ws, ada: say(ws, CHEMIST, "1", "model-labelled"),
        lambda ws, ada: say(ws, ada, "2", "model-labelled", term=POET),
        lambda ws, ada: say(ws, ada, "", "model-labelled", sensitive="gender"),
        lambda ws, ada: say(ws, ada, "", "model-labelled", source_url="https://example.org/ada"),
    ],
)
def test_an_approval_says_if_any_part_of_it_is_an_example(ws, ada, example):
    say(ws, ada, "1", "Ana")
    assert not approval(ws, ada).model_labelled
    example(ws, ada)
    assert approval(ws, ada).model_labelled
