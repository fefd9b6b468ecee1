"""The page fits a small laptop and a phone, and a key saves only what is in view."""

import pytest

from linker.results import Candidate, Link, Ranking, Suggestion
from tests.review.builders import link, row, store
from tests.review.page.driver import NAMES, choices

LAPTOP = {"width": 1280, "height": 720 - 44}  # leaves room for a bar of steps
PHONE = {"width": 390, "height": 664}
LONG_HEADER = "legislative_membership_type_at_the_last_election"


def pad(route):
    """Makes any row a large one."""
    reply = route.fetch().json()
    card = reply["card"]
    card["sensitive"] |= {f"fact_{n}": "A value of some length" for n in range(7)}
    card["facts"] += [{"label": f"Fact {n}", "value": "University of Ibadan", "url": ""} for n in range(15)]
    for candidate in card["candidates"]:
        candidate.update(probability=0.1, evidence=candidate["evidence"] * 4)
    route.fulfill(json=reply)


@pytest.fixture
def crowded(folder, open_page):
    person = row(NAMES[0], 1970, gender="female", cells={LONG_HEADER: "Woman Representative"})
    store(folder, person, row(NAMES[1]), linker=lambda one: link(one, [f"Q{n}" for n in range(1, 6)], Suggestion.NEW))

    def open_at(viewport):
        me = open_page(viewport=viewport)
        me.page.route("**/api/next", pad)
        me.reload()
        return me

    return open_at


def test_a_large_row_has_all_its_controls_in_view_and_they_stay_put(crowded, previews):
    me = crowded(LAPTOP)
    me.sees("#preview", "It is not approved")
    for part in ("#question", "#search", "#none .marked", "#source", ".tick:has([value])", "#note", "#edit-title"):
        me.sees_whole(part)
    assert me.page.locator("#sensitive input").count() == 8
    assert me.page.evaluate("document.documentElement.scrollHeight") == LAPTOP["height"]
    assert me.box("#facts dd:has-text('Woman Representative')")["width"] > 150

    places = {me.box("#sensitive")["y"]}
    previews.may_answer.clear()
    me.page.check("#sensitive [value=gender]")
    me.sees("#preview", "Waiting")
    places.add(me.box("#sensitive")["y"])
    previews.may_answer.set()
    me.sees("#preview", "edit a new item")
    assert places == {me.box("#sensitive")["y"]}


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE])
def test_a_key_for_a_choice_out_of_view_shows_it_and_saves_nothing(folder, crowded, viewport):
    me = crowded(viewport)
    me.press("5")
    assert choices(folder) == []
    me.sees_whole(".marked:has-text('Q5') > button")
    me.press("Enter")
    assert choices(folder) == ["Q5"]


def test_a_phone_cuts_neither_values_nor_the_status(crowded):
    me = crowded(PHONE)
    me.sees_whole("#question")
    assert me.box("#facts dd:has-text('Woman Representative')")["width"] > 150
    me.press("u")
    me.sees("#status", "show the decided ones")
    me.sees_whole("#status")
    assert me.page.evaluate(
        "['html', '#status'].every((one) => (e => e.scrollWidth <= e.clientWidth)(document.querySelector(one)))"
    )


def test_unlikely_people_take_a_line_each_until_one_is_marked(folder, open_page):
    def strangers(record):
        offered = link(record, [f"Q{n}" for n in range(1, 6)]).person
        weak = tuple(Candidate(one.qid, "A Stranger", 0.001, "singer", one.evidence) for one in offered.candidates)
        return Link(record, Ranking(offered.kind, record.name, Suggestion.UNSURE, weak))

    store(folder, row(NAMES[0]), linker=strangers)
    me = open_page(viewport=LAPTOP)
    me.sees("#none .marked", "None of these")
    assert me.box("#unlikely")["height"] < 180
    assert "Birth conflicts" not in me.text("#unlikely")
    me.press("Enter", "ArrowUp")
    assert "Birth conflicts" in me.text("#unlikely .marked")
    assert choices(folder) == []
