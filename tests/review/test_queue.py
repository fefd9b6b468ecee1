from collections import Counter
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entities.properties import PERSON
from linker.results import Suggestion
from review.accept import accept_confident
from review.approvals import approval, approvals
from review.decisions import send_back
from review.model.entry import term_id
from review.queue.fair_greedy import fair_greedy
from review.queue.options import balance_queue, read_share
from review.queue.order import save_targets
from review.queue.pages import Filter, entries, entry, page, progress
from review.store.counts import State
from review.store.history import history
from tests.facts import invented_name
from tests.review.builders import candidates, link, row, say, store
from workspace.errors import InputError
from workspace.folder import Workspace

PEOPLE = Filter(kinds=frozenset({PERSON}))


def confident(record):
    return link(record, (f"Q{record.row}000", "Q2"), Suggestion.MATCH)


def crowd(size, **fields):
    return [row(invented_name(number), **fields) for number in range(size)]


def test_fair_greedy_on_the_textbook_list():
    rows = ["A1", "A2", "A3", "A4", "B1", "A5", "B2"]
    order = fair_greedy([one[0] for one in rows], {"A": 0.5, "B": 0.5})
    assert [rows[place] for place in order] == ["A1", "B1", "A2", "B2", "A3", "A4", "A5"]


@given(st.lists(st.sampled_from("ABCD"), max_size=40), st.sampled_from([(1, 1, 1, 1), (2, 1, 1, 0), (4, 2, 1, 1)]))
def test_fair_greedy_is_the_plain_procedure(groups, weights):
    targets = {group: weight / sum(weights) for group, weight in zip("ABCD", weights, strict=True)}
    order, rest = list(range(len(groups)))[:1], list(range(1, len(groups)))
    while rest:
        placed = Counter(groups[place] for place in order)
        lag = {group: placed[group] - share * len(order) if share else 99 for group, share in targets.items()}
        order.append(min(rest, key=lambda place: lag[groups[place]]))
        rest.remove(order[-1])
    assert fair_greedy(groups, targets) == order


def test_saved_targets_order_the_queue_also_after_the_next_link(ws):
    men = crowd(4, gender="male")
    save_targets(ws, "gender", "equal")
    store(ws, *men, row("W1", gender="F"), row("W2", gender="woman"), row("U"))
    assert [one.mention for one in entries(ws, PEOPLE)][:5] == [invented_name(0), "W1", "U", invented_name(1), "W2"]
    balance_queue(ws, "Gender", "female=75%, male=25%")
    assert [one.row for one in entries(ws, PEOPLE)] == [1, 5, 6, 2, 3, 4, 7]
    balance_queue(ws, "none", "")
    assert [one.row for one in entries(ws, PEOPLE)] == [1, 2, 3, 4, 5, 6, 7]


def test_the_queue_balances_regions_and_the_users_own_columns(ws):
    places = ["France", "German", "UK", "Ghana", "Kenyan", "Peru"]
    store(ws, *(row(place, citizenships=(place,), cells={"Wave": str(at // 4)}) for at, place in enumerate(places)))
    balance_queue(ws, "region", "")
    assert [one.mention for one in entries(ws, PEOPLE)][:3] == ["France", "Ghana", "Peru"]
    balance_queue(ws, "wave", "pool")
    assert [one.row for one in entries(ws, PEOPLE)] == [1, 5, 2, 3, 6, 4]
    for dimension, shares, fault in (
        ("gender", "", "no row has a known gender"),
        ("colour", "", "Use: gender"),
        ("region", "Afrika=50%", "no row has 'Afrika'"),
        ("region", "Africa=80%,Europe=80%", "add up to 160%"),
        ("region", "half", "equal, pool"),
    ):
        with pytest.raises(InputError, match=fault):
            balance_queue(ws, dimension, shares)


def test_shares_as_people_type_them():
    assert {read_share(text, "") for text in ("10%", "10 %", "10", "0.1", "0,1")} == {0.1}
    for text in ("1", "120%", "-5", "some"):
        with pytest.raises(InputError):
            read_share(text, "")


def test_pages_follow_each_other_in_both_directions(ws):
    ids = store(ws, *crowd(7, occupation="poet"), linker=lambda r: confident(r) if r.row % 2 else link(r))
    say(ws, ids[1], "skip")
    first = page(ws, Filter(), limit=3)
    second = page(ws, Filter(), first[-1].cursor, limit=3)
    assert [one.mention for one in first + second] == ["poet", *(invented_name(n) for n in (0, 2, 3, 4, 5))]
    assert page(ws, Filter(), second[0].cursor, 3, backwards=True) == first[::-1]
    assert progress(ws, PEOPLE) == {State.OPEN: 6, State.SKIPPED: 1}
    assert [one.row for one in page(ws, Filter(suggestion=Suggestion.UNSURE))] == [4, 6]
    assert [
        one.row for one in page(ws, Filter(text=invented_name(6).upper().replace("A", "Á"), verdict="birth conflicts"))
    ] == [7]
    assert page(ws, Filter(verdict="birth agrees")) == []


def test_a_decision_and_a_page_take_no_more_steps_on_a_long_queue(ws):
    def steps(size):
        ids = store(ws, *crowd(size, occupation="poet"))
        counted = []
        ws.db.set_progress_handler(lambda: counted.append(1), 10)
        decided = say(ws, ids[-10], "1")
        page(ws, Filter(), decided.cursor, 5), page(ws, Filter(frozenset({State.LINKED})), limit=1), progress(ws)
        approval(ws, decided.id)
        ws.db.set_progress_handler(None, 0)
        return len(counted)

    assert 1.3 * steps(20) > steps(1000)


VERSIONS = [
    row("Ada Voss", occupation="poet"),
    row("Ada Voss", occupation="poet, cook", gender="female"),
    row("Bo Li", occupation="cook"),
    row("Bo Li", occupation="diver", do_not_publish=True),
    row("Cy Okafor", occupation="Poet"),
]
TABLES = st.lists(st.sampled_from(VERSIONS), unique_by=lambda record: record.key)
LINKINGS = st.tuples(st.just("link"), TABLES, st.sampled_from(list(Suggestion)), st.sampled_from(["a.csv", "b.csv"]))
CHOICES = st.sampled_from(["1", "2", "new", "skip", "undo", "reopen", "publish", "back", "accept"])
ANSWERS = st.tuples(st.just("say"), st.integers(0, 9), CHOICES, st.sampled_from(["Ana", "Bo"]))


@settings(max_examples=60)
@given(st.lists(LINKINGS | ANSWERS | ANSWERS, min_size=8, max_size=25))
def test_stored_states_and_counts_always_follow_from_the_log(tmp_path_factory, events):
    with Workspace(tmp_path_factory.mktemp("states")) as ws:
        ws.db.execute("PRAGMA synchronous = OFF")
        store(ws, VERSIONS[0], VERSIONS[2], file="a.csv")
        for event, subject, choice, where in events:
            everything = list(entries(ws, Filter(frozenset())))
            if event == "link":
                store(ws, *subject, file=where, linker=partial(link, suggestion=choice), relink=True)
            elif choice == "accept":
                accept_confident(ws, sample=0)
            elif choice == "back":
                send_back(ws, everything[subject % len(everything)].id, "A clash.", candidates("Q8"))
            else:
                with suppress(InputError):
                    say(ws, everything[subject % len(everything)].id, choice, where)
            everything = list(entries(ws, Filter(frozenset())))
            stored = dict(ws.db.execute("SELECT id, state || suggestion FROM mentions"))
            assert stored == {one.id: one.state + one.ranking.suggestion for one in everything}
            assert progress(ws) == Counter(one.state for one in everything if not one.retired)
            uses = Counter(term_id(t.kind, t.text) for one in everything if not one.retired for t in one.terms)
            assert uses == Counter({one.id: one.uses for one in everything if not one.is_person})


def test_accept_takes_only_confident_matches_and_keeps_a_sample(ws):
    suggestions = {41: Suggestion.NEW, 42: Suggestion.UNSURE, 43: Suggestion.NOT_SEARCHED}
    ids = store(
        ws,
        *crowd(46, gender="female", source_url="https://example.org/a"),
        linker=lambda r: link(r, ("Q1",), suggestions.get(r.row, Suggestion.MATCH)) if r.row > 40 else confident(r),
    )
    say(ws, ids[45], "skip")
    outcome = accept_confident(ws)
    assert (outcome.accepted[PERSON], outcome.kept_back[PERSON], outcome.shared) == (36, 4, 2)
    assert all(one.qid and not one.sensitive and one.record.row <= 40 for one in approvals(ws))
    assert {one.how for one in history(ws) if one.stands} == {"bulk"}
    assert not accept_confident(ws).accepted


def test_the_checked_sample_stands_for_its_lot(ws):
    store(ws, *crowd(40), linker=confident)
    accept_confident(ws)
    sample, accepted = list(entries(ws, PEOPLE)), next(approvals(ws))
    for id_ in (sample[0].id, sample[1].id, accepted.id):
        say(ws, id_, "2", "Ana")
    assert sorted(one.weight for one in history(ws) if one.how == "person") == [1, 19.5, 19.5]
    assert approval(ws, accepted.id).qid == "Q2"


def test_a_bulk_acceptance_lapses_with_the_linkers_confidence(ws):
    [id_] = store(ws, *crowd(1), linker=confident)
    accept_confident(ws, sample=0)
    assert approval(ws, id_)
    store(ws, *crowd(1), relink=True)
    assert (approval(ws, id_), entry(ws, id_).state) == (None, State.OPEN)
