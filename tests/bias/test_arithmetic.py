from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bias.baselines import Baseline, Cell, adults, researchers
from bias.compare import compare, shortfall
from bias.dimensions import DIMENSIONS
from bias.places import place_values
from bias.question import read_cohort, read_dimensions
from bias.report.tables import breakdown_table
from bias.tally import Tally, profiles, tally_people
from tests.bias import world
from tests.facts import entity_of
from workspace.errors import InputError

EVEN = Baseline("even", "", [Cell(None, "women", 500), Cell(None, "men", 500)])
PLACES = [world.NIGERIA, world.ISRAEL, world.GERMANY, world.SOVIET_UNION, world.CZECHOSLOVAKIA, "Q213", "Q51", "Q9"]


def by_gender(women, men, missing=0):
    tally = Tally(women + men + missing, missing, 0, women + men, {"women": women, "men": men})
    return compare("all", DIMENSIONS["gender"], tally, EVEN)


def sets_of(values):
    return st.sets(st.sampled_from(values), max_size=3).map(sorted).map(tuple)


@given(
    st.dictionaries(st.tuples(sets_of(PLACES), sets_of([world.WOMAN, world.MAN, "Q9"])), st.integers(1, 10**6)),
    st.sampled_from(["region", "country", "north_south", "gender", "region_gender"]),
    st.sampled_from([None, adults(), researchers()]),
    st.booleans(),
)
def test_everybody_is_accounted_for_once(counts, dimension, baseline, whole):
    people = profiles(Counter(counts), place_values(PLACES, lambda qids: {}))
    tally = tally_people(people, DIMENSIONS[dimension], baseline, whole)
    assert tally.total == sum(counts.values())
    assert tally.known + tally.missing + tally.unplaced + sum(tally.without_baseline.values()) == pytest.approx(
        tally.total
    )
    assert max(tally.groups.values(), default=0) <= tally.known + 1e-6
    assert whole or sum(tally.groups.values()) == pytest.approx(tally.known)


@pytest.mark.parametrize(
    ("women", "men", "missing", "expected"),
    [
        (200, 800, 0, ("under", True, 600)),
        (200, 800, 600, ("under", False, 600)),
        (0, 1000, 0, ("under", True, 1000)),
        (800, 200, 599, ("over", True, 0)),
        (48000, 52000, 0, ("near parity", False, 4000)),
        (30, 40, 0, ("near parity", False, 10)),
        (2, 20, 0, ("too few", False, 18)),
        (0, 0, 5, ("too few", False, None)),
    ],
)
def test_verdicts(women, men, missing, expected):
    (row,) = (row for row in by_gender(women, men, missing).rows if row.group == "women")
    assert (row.verdict, row.certain, row.missing_to_parity) == expected


def test_the_shortfall_goes_to_those_below_their_baseline():
    assert shortfall(by_gender(200, 800)) == {"women": 1, "men": 0}
    assert shortfall(by_gender(5, 5)) == {}


def test_a_former_state_adds_nothing_beside_its_successor():
    values = (world.CZECHOSLOVAKIA, "Q213", world.USA)
    people = profiles(Counter({(values, ()): 2}), place_values(values, lambda qids: {}))
    assert tally_people(people, DIMENSIONS["region"], None, False).groups == {"Europe": 1, "Northern America": 1}


@pytest.mark.parametrize(
    ("facts", "region"),
    [
        ({"P17": (world.NIGERIA,)}, "Africa"),
        ({"P1366": (world.NIGERIA, world.NAMIBIA)}, "Africa"),
        ({"P1366": (world.NIGERIA, world.FRANCE), "P30": ("Q15",)}, None),
        ({"P1366": (world.RUSSIA, world.SOVIET_UNION)}, None),
        ({"P1366": (world.NIGERIA, "Q9")}, None),
        ({"P1366": ("Q9002",)}, "Africa"),
        ({"P1366": ("Q9003",)}, None),
        ({"P30": ("Q15",)}, "Africa"),
        ({"P30": ("Q15", "Q48")}, None),
        ({"P30": ("Q49",)}, None),
    ],
)
def test_a_value_is_placed_only_where_all_links_agree_within_three_hops(facts, region):
    chain = {"Q9001": world.NIGERIA, "Q9002": "Q9001", "Q9003": "Q9002"}
    items = {qid: entity_of(qid, P1366=(heir,)) for qid, heir in chain.items()} | {"Q8": entity_of("Q8", **facts)}
    placed = place_values(["Q8"], lambda qids: {qid: items[qid] for qid in qids if qid in items})
    assert placed["Q8"].place.groups.get("region") == region


@pytest.mark.parametrize(
    ("text", "years"), [("1950–1999", (1950, 1999)), ("1980s", (1980, 1989)), ("1970", (1970, 1970))]
)
def test_years_as_people_type_them(text, years):
    assert read_cohort(text).born == years


@pytest.mark.parametrize("text", ["1999-1950", "1950-99", "soon"])
def test_other_years_are_refused(text):
    with pytest.raises(InputError, match="1950-1999"):
        read_cohort(text)


def test_a_misspelt_table_gets_a_guess():
    with pytest.raises(InputError, match="Did you mean 'gender'"):
        read_dimensions(["region,gendre"])


def test_a_long_table_of_few_people_shows_the_countries_that_lack_most():
    tally = Tally(5, 0, 0, 5, {"Germany": 5})
    shown = [row[0] for row in breakdown_table(compare("all", DIMENSIONS["country"], tally, adults())).rows]
    assert {"Germany", "China", "India", "Nigeria", "Brazil"} <= set(shown)
    assert "Andorra" not in shown
