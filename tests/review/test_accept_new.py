from itertools import product

import pytest

from linker.results import Suggestion
from review.accept_new import SMALLEST_SAMPLE, accept_new
from review.approvals import approvals
from review.queue.pages import Filter, entries, entry
from review.store.counts import State
from tests.review.builders import link, row, say, store

NAMES = [
    f"Ama {first}{last}" for first, last in product("BDKLM", ("ala", "ele", "ili", "olo", "ulu", "ara", "ere", "iri"))
]
ROWS = [*map(row, NAMES), row("Bare Name", None), row("Known Number", None, identifiers={"P214": "123"})]
REST = len(ROWS) - 1 - SMALLEST_SAMPLE


def surely_new(record):
    return link(record, suggestion=Suggestion.NEW)


@pytest.fixture
def sample(ws):
    store(ws, *ROWS, linker=surely_new)
    first = accept_new(ws, sample=0)
    assert (first.accepted, first.to_check, first.waiting, first.too_bare) == (0, SMALLEST_SAMPLE, REST, 1)
    return [one.id for one in entries(ws, Filter(sampled=True))]


def test_the_rest_is_accepted_once_people_have_checked_the_whole_sample(ws, sample):
    for id_ in sample[2:]:
        say(ws, id_, "new", "Ana")
    say(ws, sample[0], "skip", "Ana")
    say(ws, sample[1], "new", "model-labelled")
    waiting = accept_new(ws)
    assert (waiting.accepted, waiting.to_check) == (0, 2)
    for id_ in sample[:2]:
        say(ws, id_, "new", "Ana")
    assert accept_new(ws).accepted == REST
    assert {one.record.name for one in approvals(ws) if not one.qid} == {*NAMES, "Known Number"}


def test_one_error_in_the_sample_bars_the_rest_for_good(ws, sample):
    for id_ in sample:
        say(ws, id_, "new", "Ana")
    wrong = say(ws, sample[0], "1", "Bo")
    for _ in range(2):
        outcome = accept_new(ws)
        assert (outcome.accepted, outcome.to_check, outcome.barred, outcome.errors) == (0, 0, REST, [wrong.mention])


def test_later_rows_need_a_sample_of_their_own_and_a_doubt_reopens_a_row(ws, sample):
    for id_ in sample:
        say(ws, id_, "new", "Ana")
    ids = store(ws, *ROWS, row("Late Comer"), linker=surely_new)
    outcome = accept_new(ws)
    assert (outcome.accepted, outcome.to_check, entry(ws, ids[-1]).state) == (REST, 1, State.OPEN)
    store(ws, *ROWS, relink=True)
    assert len(list(approvals(ws))) == SMALLEST_SAMPLE
