"""What was typed or chosen stays: drafts, undo and the filter."""

import pytest

from review.approvals import approval
from tests.review.builders import row, say, store
from tests.review.page.driver import NAMES, choices

TYPED = ("https://example.org/ada", ["gender"], "see the obituary")


def fill_in(me):
    me.page.check("#sensitive [value=gender]")
    me.type("#source", TYPED[0])
    me.type("#note", TYPED[2])


WAYS_AWAY_AND_BACK = {
    "filter": lambda me: (me.choose("state", "decided"), me.choose("state", "open")),
    "arrows": lambda me: me.press("ArrowRight", "ArrowLeft"),
    "reload": lambda me: me.reload(),
    "undo": lambda me: me.press("1", "u"),
    "undo under another filter": lambda me: (me.press("s"), me.choose("state", "disputed"), me.press("u")),
}


def test_a_source_ticks_and_a_note_outlast_every_way_of_leaving_the_row(folder, ids, open_page):
    me = open_page()
    fill_in(me)
    for way, leave_and_return in WAYS_AWAY_AND_BACK.items():
        leave_and_return(me)
        assert (me.text("#mention"), me.typed()) == (NAMES[0], TYPED), way
    me.press("1")
    assert approval(folder, ids[0]).source_url == TYPED[0]
    me.click("Show the open rows")
    assert (me.text("#mention"), me.typed()) == (NAMES[1], ("", [], ""))


@pytest.mark.parametrize("by", ["pointer", "key"])
def test_a_doubled_undo_takes_back_one_decision(folder, ids, open_page, by):
    me = open_page()
    me.press("1", "2")
    if by == "pointer":
        me.page.locator("#undo").dblclick(delay=200)
    else:
        me.press("u")
        me.page.keyboard.press("u")
    me.settle()
    assert choices(folder) == ["Q1", "Q2", "undo"]
    me.press("u")
    assert me.text("#mention") == NAMES[0]


def test_the_filter_counts_its_rows_and_outlasts_a_reload_with_the_row(folder, ids, open_page):
    say(folder, ids[0], "skip")
    me = open_page()
    me.sees("[name=state]", "Open (2)")
    me.sees("[name=state]", "Skipped (1)")
    me.choose("state", "")
    me.choose("evidence", "birth conflicts")
    me.press("ArrowRight")
    me.reload()
    assert (me.text("#mention"), me.text("#show-filters")) == (NAMES[1], "Filters: 1")
    me.sees("[name=state] :checked", "All (3)")
    me.choose("evidence", "birth agrees")
    me.sees("[name=state] :checked", "All (0)")


def test_an_address_with_a_filter_that_is_not_offered_shows_the_open_rows(ids, open_page):
    me = open_page("?state=finished&catalogue=gone&colour=red")
    assert (me.text("#mention"), me.text("#alert")) == (NAMES[0], "")


def test_a_name_that_is_not_open_is_traced(folder, ids, open_page):
    say(folder, ids[1], "1")
    me = open_page()
    me.type("[name=text]", "voss")
    me.sees("#end", "1 row is under Decided")
    me.click("Show Decided")
    assert me.text("#mention") == NAMES[1]


def test_a_catalogue_shows_only_its_own_terms(folder, open_page):
    store(folder, row(NAMES[0], occupation="engineer, poet"))
    store(folder, row(NAMES[1], occupation="poet"), file="poets.csv")
    me = open_page()
    me.choose("catalogue", "poets")
    me.sees("[name=state] :checked", "Open (2)")
    assert me.text("#question") == "Which occupation is meant by “poet”?"
    me.press("ArrowRight")
    assert me.text("#question") == f"Is {NAMES[1]} already in Wikidata?"


def test_the_end_says_what_is_left(ids, open_page):
    me = open_page()
    me.press("1", "ArrowRight", "ArrowRight")
    me.sees("#end", "2 rows are still open")
    me.click("Show the open rows")
    me.press("s", "1")
    me.sees("#end", "No open rows are left, but 1 row is skipped")
    me.click("Show the skipped rows")
    me.press("n")
    me.sees("#end", "Every row is decided")
