import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogues.keys import keep_keys
from catalogues.load import catalogue_from_rows
from linker.people.lookalikes import lookalikes
from linker.people.rows import Tie
from linker.summary import describe_repeats

HEADER = ["name", "birth", "occupation", "town", "source_url", "viaf", "qid"]
CHEMIST, POET = ["Mary Okafor", "", "chemist", "Aba"], ["Mary Okafor", "", "poet", "Jos"]


def records(*rows):
    return catalogue_from_rows(HEADER, rows).records


def keys(*rows):
    return [record.key for record in records(*rows)]


class History:
    """Keeps every record by key, as a workspace does."""

    def __init__(self, *rows):
        self.stored = {}
        self.first = self.read(*rows)

    def read(self, *rows):
        kept = keep_keys(records(*rows), self.stored.values())
        self.stored |= {record.key: record for record in kept}
        return [record.key for record in kept]


def test_stored_keys_are_made_the_same_in_every_release():
    assert keys(["Harold Amos", "1918"], CHEMIST, POET) == [
        "171a54ddd0ccbad6",
        "6d12d8a9c7750e4b-9f6756b2301",
        "6d12d8a9c7750e4b-ff6a8629891",
    ]


def test_only_name_and_dates_make_the_key():
    (key,) = keys(["Ada B. Oke", "1921", "chemist"])
    assert keys(POET, ["ADA B OKE", "1921.0", "poet", "Aba", "https://example.org/a", "113230702"])[1] == key
    assert key not in keys(["Ada B. Oke", "1922"], ["Ada C. Oke", "1921"])


ROWS = st.tuples(*map(st.sampled_from, (["A B", "C D"], ["", "1902"], ["", "poet", "chemist"], ["", "Aba", "Jos"])))


@given(st.lists(ROWS, unique=True, max_size=12), st.randoms())
def test_sorting_changes_no_key(rows, random):
    shuffled = random.sample(rows, len(rows))
    assert dict(zip(rows, keys(*rows), strict=True)) == dict(zip(shuffled, keys(*shuffled), strict=True))
    assert len(set(keys(*rows, *rows))) == 2 * len(rows)


@given(st.lists(st.lists(ROWS, unique=True, max_size=6), max_size=5))
def test_keys_stay_distinct_and_unchanged_rows_keep_theirs(versions):
    history, before = History(), {}
    for rows in versions:
        now = dict(zip(rows, history.read(*rows), strict=True))
        assert len(set(now.values())) == len(rows)
        assert all(now[row] == before[row] for row in now.keys() & before.keys())
        before = now


def test_a_twin_neither_takes_nor_breaks_the_others_decision():
    history = History(CHEMIST)
    poet, chemist = history.read(POET, CHEMIST)
    assert [chemist] == history.first != [poet]
    assert history.read(POET) == [poet]


def test_edited_twins_keep_their_keys():
    history = History(CHEMIST, POET)
    edited = [[*POET, "https://example.org/a", "113230702"], ["Mary Okafor", "", "chemist; inventor", "Aba"]]
    assert history.read(*edited) == history.first[::-1]


def test_a_stranger_in_a_twins_place_is_decided_afresh():
    history = History(CHEMIST, POET)
    assert history.read(CHEMIST, ["Mary Okafor", "", "pilot", "Ife"])[1] not in history.first


def test_renumbering_never_swaps_twins():
    history = History(["Mary Okafor", "", "chemist", "1"], ["Mary Okafor", "", "poet", "2"])
    assert history.read(["Mary Okafor", "", "poet", "1"], ["Mary Okafor", "", "chemist", "2"]) == history.first[::-1]


def test_twins_told_apart_by_a_running_number_alone_keep_it():
    rows = [["Mary Okafor", "", "", "1"], ["Mary Okafor", "", "", "2"]]
    history = History(*rows)
    assert history.read(*reversed(rows)) == history.first[::-1]


@pytest.mark.parametrize(
    ("one", "other", "is_joined"),
    [
        (["Dr. José Peña", "1921"], ["PENA, Jose", "1921-04-02"], False),
        (["Lê Thị Thúy", "1960"], ["Lê Thị Thủy", "1960"], False),
        (["James Thomas", "1870"], ["Thomas James", "1870"], False),
        (["Yusuf Tarkhani", "1870"], ["Yousef Tarkhani", "1870"], False),
        (["Odessa J. Marchbank", "1870"], ["Odessa Marchbank"], False),
        (["Smt. Asha Rao"], ["Asha Rao"], False),
        (["Ada Oke", "", "", "", "", "113230702"], ["Ada Oke-Lin", "", "", "", "", "113230702"], True),
        (["Ada Oke", "", "", "", "", "", "Q1"], ["Ada Lin", "", "", "", "", "", "Q1"], True),
        (["Ada Oke", "1921"], ["Ada Oke"], False),
        (["Ada Oke", "1921"], ["Ada Oke", "1922"], False),
        (["Ada Oke", "1921", "poet"], ["Ada Oke", "1921", "chemist"], False),
        (["Ada L. Oke", "1921"], ["Ada Lucille Oke", "1921"], False),
        (["Ada Oke", "", "", "", "", "113230702"], ["Bo Lin", "", "", "", "", "113230702"], False),
        (["Ada Oke", "1921-04-02"], ["Ada Oke", "1921-09-20"], False),
        (["Lucius Varnado Jr.", "1921"], ["Lucius Varnado Sr.", "1890"], None),
        (["Mary Smith", "1902"], ["Mary Smith", "1967"], None),
        (["Ada Oke", "1921"], ["Bo Oke", "1923"], None),
        (["Ada Oke", "", "", "", "", "", "Q1"], ["Ada Oke", "", "", "", "", "", "Q2"], None),
    ],
)
def test_the_same_person_twice(one, other, is_joined):
    for rows in (records(one, other), records(other, one)):
        ties = [found.tie is Tie.JOINED for _, _, found in lookalikes(dict(enumerate(rows)), {0, 1})]
        assert ties == ([] if is_joined is None else [is_joined])


def test_a_repeat_is_found_behind_many_namesakes():
    rows = [["Wei Wang", str(year)] for year in range(1700, 2000, 6)] + [["Wang Wei", "1706"]]
    assert describe_repeats(catalogue_from_rows(HEADER, rows, name="a")) == [
        "Warning: a, row 51: Wang Wei may be the person of row 2 (the same name and the same dates)."
    ]
