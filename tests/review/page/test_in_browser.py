import sqlite3

import pytest

from linker.results import Suggestion
from review.approvals import approval, approvals
from review.decisions import send_back
from review.queue.pages import entry
from review.store.counts import State
from tests.facts import linked_terms
from tests.review.builders import candidates, link, row, say, store
from tests.review.page.driver import NAMES, choices


def test_one_key_decides_and_undo_brings_the_same_candidates_back(folder, ids, open_page):
    me = open_page()
    me.sees("#mention", NAMES[0])
    me.press("2")
    me.sees("#mention", NAMES[1])
    me.sees("#progress-text", "1 of 3 decided")
    before = me.text("#candidates")
    me.page.fill("#source", "https://example.org/imani")
    me.press("Escape", "n", "u")
    assert me.page.input_value("#source") == "https://example.org/imani"
    assert (me.text("#mention"), me.text("#candidates")) == (NAMES[1], before)
    assert entry(folder, ids[1]).state == State.OPEN
    me.press("s", "N")
    me.sees("#end", "No open rows are left, but 1 row is skipped")
    assert [(one.qid, one.reviewer) for one in approvals(folder)] == [("Q2", "Ama"), ("", "Ama")]
    me.choose("state", "skipped")
    me.sees("#mention", NAMES[1])


def test_no_probability_argues_against_an_item_that_the_bot_found(folder, ids, open_page):
    send_back(folder, ids[0], "Q8 was created for row 9.", candidates("Q8"))
    me = open_page()
    me.sees("#candidates", "Found by the bot")
    shown = ["%" in one for one in me.page.locator(".candidate").all_text_contents()]
    assert shown == [False, True, True, True, False]


def test_a_held_or_doubled_key_decides_one_row(folder, ids, open_page):
    me = open_page()
    me.look()
    for _ in range(4):
        me.page.keyboard.down("1")  # all but the first are repeats
        me.settle()
        me.look()
    me.page.keyboard.up("1")
    assert choices(folder) == ["Q1"]
    me.press("2")
    me.page.keyboard.press("2")
    me.sees("#status", "ignored")
    assert choices(folder) == ["Q1", "Q2"]


def test_enter_takes_no_doubtful_candidate_by_default(folder, ids, open_page):
    me = open_page()
    me.press("Enter")
    assert choices(folder) == []
    me.press("ArrowDown", "r", "Enter")
    me.page.keyboard.press("Enter")
    assert choices(folder) == []
    me.press("Enter")
    assert choices(folder) == ["Q2"]


def test_a_double_click_decides_one_row(folder, ids, open_page):
    me = open_page()
    me.look()
    me.page.get_by_role("button", name="Choose").first.dblclick(delay=60)
    me.sees("#mention", NAMES[1])
    assert choices(folder) == ["Q1"]


def test_typing_and_browser_shortcuts_decide_nothing(folder, ids, open_page):
    me = open_page()
    for field in ("#source", "#note", "#search-text", "#reviewer"):
        me.look()
        me.page.focus(field)
        me.page.keyboard.type("1nsu")
    me.press("Enter", "Control+1", "Alt+n", "5")
    assert choices(folder) == []
    me.press("?")
    me.page.uncheck("#use-keys")
    me.press("Escape", "1")
    assert choices(folder) == []


@pytest.mark.parametrize("fault", ["server gone", "disk full"])
def test_a_decision_that_was_not_saved_stays_on_show(folder, ids, open_page, monkeypatch, fault):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    me = open_page()
    me.page.fill("#note", "checked")
    if fault == "server gone":
        me.page.route("**/api/decide", lambda route: route.abort(), times=1)
    else:
        monkeypatch.setattr("review.page.actions.Actions.card", fail)
    me.press("Escape", "1")
    me.sees("#alert", "Not saved")
    assert (me.text("#mention"), me.text("#status"), choices(folder)) == (NAMES[0], "Not saved.", [])
    monkeypatch.undo()
    me.press("1")
    assert (me.text("#alert"), entry(folder, ids[0]).standing.note) == ("", "checked")


def test_a_row_that_changed_while_on_show_is_shown_again(folder, ids, open_page):
    me = open_page()
    rows = (row(name, 1970, gender="female") for name in NAMES)
    store(folder, *rows, linker=lambda record: link(record, ("Q8", "Q1")), relink=True)
    me.press("n")
    me.sees("#alert", "changed")
    me.sees("#candidates", "Q8")
    me.press("ArrowRight")
    me.sees("#mention", NAMES[1])
    me.sees("#candidates", "Q8")
    assert choices(folder) == []


def test_the_edit_follows_the_choice_the_source_and_the_approvals(folder, open_page):
    (id_, other) = store(folder, row(NAMES[0], gender="female"), row(NAMES[1], gender="female"))
    me = open_page()
    me.sees("#preview", "edit Q1 from the list")
    me.sees("#preview", "It is not approved")
    me.press("ArrowDown", "r")
    me.page.keyboard.type("not an address")
    me.press("Enter", "Enter")
    me.sees("#alert", "is not one web address")
    me.page.fill("#source", "https://example.org/ada")
    me.page.get_by_label("Gender: female").check()
    me.sees("#preview", "edit Q2 from https://example.org/ada")
    assert "not approved" not in me.text("#preview")
    me.press("2", "1")
    ada, imani = approval(folder, id_), approval(folder, other)
    assert (ada.qid, ada.source_url, ada.sensitive) == ("Q2", "https://example.org/ada", {"gender"})
    assert (imani.source_url, imani.sensitive) == ("", set())


def test_a_wiki_that_hangs_or_fails_never_blocks_deciding(folder, previews, open_page):
    store(folder, *(row(f"Person {letter}") for letter in "ABCDEFGHIJKLMNO"))
    previews.may_answer.clear()
    me = open_page()
    me.sees("#preview", "You can decide without it")
    me.press(*"1" * 14)
    assert choices(folder) == ["Q1"] * 14
    previews.failure = "The wiki is down."
    previews.may_answer.set()
    me.sees("#preview", "The wiki is down")
    me.press("1")
    assert len(choices(folder)) == 15


def test_an_occupation_is_decided_once_and_a_row_can_differ(folder, open_page):
    ids = store(folder, *(row(name, occupation="engineer") for name in NAMES))
    me = open_page()
    me.sees("#notices", "all 3 rows")
    me.press("1")
    me.sees("#terms", "engineer (Q71)")
    me.click("Change for this row")
    me.sees("#notices", f"{NAMES[0]} only")
    me.press("2")
    me.sees("#terms", "engineer (Q72), for this row only")
    me.press("1", "1", "1")
    assert [linked_terms(one)[0].qid for one in approvals(folder)] == ["Q72", "Q71", "Q71"]
    me.press(*"uuuu")
    assert entry(folder, ids[0]).standing.overrides == {}


def test_a_dispute_is_shown_and_settled(folder, ids, open_page):
    say(folder, ids[1], "1", "Bo")
    say(folder, ids[1], "Q900", "Chi")
    me = open_page()
    me.choose("state", "disputed")
    me.sees("#notices", "Chi chose Typed Person (Q900)")
    me.click("Choose Typed Person")
    assert approval(folder, ids[1]).qid == "Q900"


def test_a_person_who_was_not_searched_cannot_be_created(folder, open_page):
    store(folder, row(NAMES[0]), linker=lambda record: link(record, (), Suggestion.NOT_SEARCHED))
    me = open_page()
    me.press("n")
    me.sees("#alert", "could not be searched")
    assert choices(folder) == []


def test_filters(folder, open_page):
    store(folder, *(row(name) for name in NAMES), row("Nguyễn Thị Hạnh"))
    me = open_page()
    me.press("f")
    me.page.keyboard.type("nguyen")
    me.look()
    me.sees("#mention", "Nguyễn Thị Hạnh")
    me.choose("evidence", "birth agrees")
    me.sees("#end", "No row passes this filter")
    me.choose("evidence", "conflicts")
    me.sees("#candidates li.candidate:first-child", "✕ Birth conflicts: row 1880, item 1921")
    assert choices(folder) == []


def test_markup_stays_text_and_fits_a_narrow_screen(folder, open_page):
    name = "<img src=x onerror=alert(1)><b>Ada</b>" + "x" * 80
    store(folder, row(name, notes="</dd><script>alert(1)</script>", source_url="javascript:alert(1)"))
    me = open_page(viewport={"width": 320, "height": 640})
    assert me.text("#mention") == name
    me.sees("#facts", "javascript:alert(1)")
    assert me.page.locator("main img, main script, #facts a, h1 b").count() == 0
    assert me.page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_screen_reader_gets_names_verdicts_and_the_new_row(ids, open_page):
    me = open_page()
    me.press("1")
    assert me.page.evaluate("document.activeElement.textContent") == NAMES[1]
    spoken = me.page.locator("body").aria_snapshot()
    assert f'button "Choose {NAMES[1]} (Q2)"' in spoken
    assert "Birth conflicts" in spoken
    assert f"Saved. {NAMES[0]} is {NAMES[0]} (Q1)" in spoken
    nameless = [line for line in spoken.splitlines() if line.strip(" -:") in ("button", "textbox", "combobox", "link")]
    assert nameless == []
