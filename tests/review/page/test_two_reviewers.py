"""Two people on one server at once."""

import pytest

from review.approvals import approval
from review.queue.pages import entry
from tests.review.builders import row, say, store
from tests.review.page.driver import NAMES, choices

HERS, HIS = "https://example.org/ana", "https://example.org/bo"


def sit_down(open_page, name, query=""):
    reviewer = open_page(query)
    reviewer.type("#reviewer", name)
    return reviewer


@pytest.fixture
def on_one_row(ids, open_page):
    return [sit_down(open_page, name, "?text=Ada") for name in ("Ana", "Bo")]


def test_each_is_dealt_rows_that_are_open_now_while_the_wiki_hangs(folder, previews, open_page):
    ids = store(folder, *(row(f"Person {letter}") for letter in "ABCDEFGHIJ"))
    previews.may_answer.clear()
    ana, bo = sit_down(open_page, "Ana"), sit_down(open_page, "Bo")
    assert (ana.text("#mention"), bo.text("#mention")) == ("Person A", "Person B")
    ana.press(*"111111")
    bo.press("2")
    assert (ana.text("#mention"), bo.text("#mention")) == ("Person H", "Person I")
    bo.press("2", "2")
    bo.sees("#end", "1 row is still open")
    ana.press("1")
    ana.sees("#end", "Every row is decided")
    assert "".join(approval(folder, id_).reviewer[0] for id_ in ids) == "ABAAAAAABB"
    assert len(choices(folder)) == 10


def test_going_back_and_on_again_passes_over_what_another_decided(folder, ids, open_page):
    me = open_page()
    me.press("ArrowRight", "ArrowLeft")
    say(folder, ids[1], "1", "Bo")
    me.press("ArrowRight")
    assert me.text("#mention") == NAMES[2]


def test_the_last_row_is_shared_openly_and_a_closed_tab_frees_its_row(folder, ids, open_page):
    say(folder, ids[2], "1")
    ana, bo = sit_down(open_page, "Ana"), sit_down(open_page, "Bo")
    with ana.page.expect_response("**/api/showing"):
        ana.page.clock.run_for(20_000)
    chi = open_page()
    chi.sees("#company", "also open in the tab of Ana")
    bo.reload()
    assert bo.text("#mention") == NAMES[1]


def test_a_reloaded_tab_keeps_its_own_name(ids, open_page):
    ana = open_page()
    assert ana.page.input_value("#reviewer") == "Ama"
    ana.type("#reviewer", "Ana")
    with ana.page.expect_popup() as opened:  # the same browser
        ana.page.evaluate("window.open(location.href)")
    opened.value.wait_for_selector("main[aria-busy=false]")
    opened.value.fill("#reviewer", "Bo")
    ana.reload()
    assert ana.page.input_value("#reviewer") == "Ana"
    ana.type("#reviewer", "")
    ana.reload()
    assert ana.page.input_value("#reviewer") == ""


def test_after_not_saved_untouched_fields_take_what_the_other_stored(folder, ids, on_one_row):
    ana, bo = on_one_row
    bo.type("#note", "looked twice")
    ana.type("#source", HERS)
    ana.page.check("#sensitive [value=gender]")
    ana.press("1")
    bo.press("1")
    bo.sees("#alert", "Not saved")
    bo.sees("#notices", HERS)
    assert bo.typed() == (HERS, ["gender"], "looked twice")
    bo.press("Enter")
    assert choices(folder) == ["Q1"]
    bo.press("1")
    assert choices(folder) == ["Q1", "Q1"]
    assert entry(folder, ids[0]).source_url == HERS


def test_an_emptied_field_and_a_tick_do_not_reach_a_source_that_came_later(folder, ids, open_page):
    say(folder, ids[0], source_url=HIS)
    bo = open_page()
    bo.type("#source", "")
    bo.page.check("#sensitive [value=gender]")
    say(folder, ids[0], "1", "Ana", source_url=HERS)
    bo.press("1")
    bo.sees("#alert", "Not saved")
    assert bo.typed() == (HERS, [], "")


def test_both_change_one_persons_occupation(folder, open_page):
    store(folder, row(NAMES[0], occupation="engineer"))
    open_page().press("1")
    ana, bo = (sit_down(open_page, name, "?text=Ada") for name in ("Ana", "Bo"))
    for reviewer in (ana, bo):
        reviewer.click("Change for this row")
    ana.press("2")
    bo.press("n")
    bo.sees("#alert", "Not saved")
    bo.sees("#notices", "For this row, Ana chose engineer (Q72)")
    assert choices(folder) == ["Q71", "Q72"]
