"""`new` is said only where the live search could have seen the person."""

import pytest

from catalogues.load import catalogue_from_rows
from linker.linking import Linker
from tests.standin import person, thing


@pytest.fixture
def rank(live):
    def rank_row(name, birth=""):
        return next(Linker(live).link(catalogue_from_rows(["name", "birth"], [[name, birth]])))[0].person

    return rank_row


@pytest.mark.parametrize("name", ["Əli Məmmədzadə", "Ŋuŋgu Kwaŋa", "Grace d'Aguilar", "Søren Łukaszewicz"])
def test_letters_reach_the_engine_as_it_needs_them(wiki, rank, name):
    wiki.add(person("Q9001", name, born="1950"))
    assert rank(name, "1950").suggestion == "match"


def test_an_item_that_does_not_say_what_it_is_makes_a_row_unsure(wiki, rank):
    wiki.add(thing("Q9001", "Odessa Marchbank", P569="1850"))
    ranking = rank("Odessa Marchbank", "1850")
    assert (ranking.suggestion, ranking.candidates[0].qid) == ("unsure", "Q9001")


def test_hits_without_labels_are_fetched_or_leave_doubt(wiki, rank):
    wiki.labels_keyword_hits = False
    wiki.add(*(person(f"Q{9000 + number}", f"Bo{'b' * number} Marchbank") for number in range(1, 40)))
    wiki.add(person("Q9999", "Dessa Marchbank", born="1850"))
    assert rank("Odessa Marchbank", "1850").suggestion != "new"


def test_a_name_that_its_item_may_have_only_in_characters_is_never_new(wiki, rank):
    wiki.add(person("Q9001", "林滄敏", language="zh"))
    assert rank("Tsang-Min Lin", "1958-10-15").suggestion == "unsure"
