"""Places, bodies and awards: the rest of the cell decides among namesakes."""

import pytest

from catalogues.load import catalogue_from_rows
from entities.index.source import IndexSource
from linker.linking import Linker
from tests.entities.index.items import index_file
from tests.standin import person, thing

CITY, UNIVERSITY, AWARD = "Q515", "Q3918", "Q618779"
ITEMS = [
    thing("Q30", "United States", P31="Q6256"),
    thing("Q145", "United Kingdom", P31="Q6256"),
    thing("Q771", "Massachusetts", aliases=["MA"], P31="Q35657", P17="Q30"),
    thing("Q350", "Cambridge", P31=CITY, P17="Q145"),
    thing("Q49111", "Cambridge", P31=CITY, P17="Q30", P131="Q771"),
    thing("Q1068752", "Howard University", P31=UNIVERSITY, P17="Q30"),
    thing("Q7001", "Cambridge", P31=AWARD),
    person("Q1", "Mary Smith", P69="Q1068752"),
    person("Q2", "Mary Smith"),
]


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    source = IndexSource(index_file(tmp_path_factory.mktemp("named"), ITEMS))

    def link_row(**cells):
        catalogue = catalogue_from_rows(["name", *cells], [["Mary Smith", *cells.values()]])
        return next(Linker(source).link(catalogue))[0]

    return link_row


@pytest.mark.parametrize(
    ("cells", "qid"),
    [
        ({"birthplace": "Cambridge, MA"}, "Q49111"),
        ({"birthplace": "Cambridge, United Kingdom"}, "Q350"),
        ({"birthplace": "Cambridge", "citizenship": "United States"}, "Q49111"),
        ({"employer": "Dept. of Botany, Howard University"}, "Q1068752"),
        ({"award": "Cambridge"}, "Q7001"),
    ],
)
def test_the_first_candidate(link, cells, qid):
    (ranking,) = [one for one in link(**cells).terms if one.kind == next(iter(cells))]
    assert ranking.candidates[0].qid == qid


def test_a_bare_name_of_two_places_is_unsure_and_offers_only_places(link):
    (ranking,) = link(birthplace="Cambridge").terms
    assert (ranking.suggestion, {one.qid for one in ranking.candidates}) == ("unsure", {"Q350", "Q49111"})


def test_a_school_tells_namesakes_apart(link):
    first, second = link(education="Howard University").person.candidates
    assert first.qid == "Q1" and first.probability > 5 * second.probability
    assert ("education", "agrees", "Howard University") in [
        (one.field, one.verdict, one.theirs) for one in first.evidence
    ]
