"""The index and the live wiki give the same answers about properties, names, occupations and places."""

from contextlib import closing

import pytest

from entities.index.source import IndexSource
from entities.wiki_property import Constraint
from tests.entities.index.items import index_of, snak, statement
from tests.standin.builders import thing


def text(prop, value, language):
    return {"mainsnak": snak({"text": value, "language": language}) | {"property": prop}, "rank": "normal"}


def wiki_property(prop, datatype, label, **rest):
    return thing(prop, label, **rest) | {"type": "property", "datatype": datatype}


QUALIFIER = {"entity-type": "property", "id": "P585"}
ENTITIES = [
    wiki_property(
        "P485",
        "wikibase-item",
        "archives at",
        aliases=["papers at"],
        labels={"es": "archivado en"},
        P2302=[
            statement("Q21510865", P2308="Q43229"),
            statement("Q21510851", P2306=QUALIFIER),
            statement("Q21510859", P2305="novalue"),
            statement("Q19474404", "deprecated"),
        ],
    ),
    wiki_property("P9493", "string", "papers at"),
    thing("Q101", "Maria", P31="Q11879590"),
    thing("Q102", "María", P31="Q11879590"),
    thing("Q103", "Maria", P31="Q11879590", P1705=text("P1705", "Мария", "ru"), labels={"ru": "Мария"}),
    thing("Q104", "Maria", P31="Q101352"),
    thing("Q105", "De la Cruz", P31="Q101352"),
    thing("Q110", "botanist", labels={"es": "botánico", "it": "botanico"}, P2521=text("P2521", "botánica", "es")),
    thing("Q120", "Harlem", P31="Q123705", P131="Q121", P17="Q30"),
    thing("Q121", "Manhattan", P31="Q56061", P131="Q122", P17="Q30"),
    thing("Q122", "New York", P31="Q35657", P131="Q30", P17="Q30"),
    thing("Q123", "Dayton", P31="Q515", P131="Q124", P17="Q30"),
    thing("Q124", "Ohio", P31="Q35657", P131="Q30", P17="Q30"),
    thing("Q125", "Accra", P31="Q515", P17="Q117"),
    thing("Q126", "Springfield", P31="Q515", P17="Q30"),
]


@pytest.fixture(params=["index", "live"])
def source(request, tmp_path):
    if request.param == "live":
        request.getfixturevalue("wiki").add(*ENTITIES)
        yield request.getfixturevalue("live")
    else:
        with closing(index_of(tmp_path, ENTITIES)) as index, closing(IndexSource(index.path)) as opened:
            yield opened


def test_a_property_has_its_datatype_and_constraints(source):
    (found,) = source.fetch_properties(["P485", "P99999", "nonsense"]).values()
    assert (found.id, found.datatype, found.label) == ("P485", "wikibase-item", "archives at")
    assert found.value_classes == ("Q43229",)
    assert found.constraints[1:] == (
        Constraint("Q21510851", {"P2306": ("P585",)}),
        Constraint("Q21510859", {"P2305": ("novalue",)}),
    )


def test_properties_are_found_by_whole_names_with_labels_first(source):
    found = source.find_properties(["Papers At", "archivado en", "archives", ""])
    assert [[one.id for one in own] for own in found] == [["P9493", "P485"], ["P485"], [], []]


def test_names_are_found_by_their_exact_spelling(source):
    def qids(sort, *spellings):
        return [[one.qid for one in own] for own in source.find_names(spellings, sort)]

    assert qids("given_name", "Maria", "María", "Мария", "maria", "") == [["Q101"], ["Q102"], ["Q103"], [], []]
    assert qids("family_name", "Maria", "De la Cruz", "Dela Cruz") == [["Q104"], ["Q105"], []]


def test_an_occupation_has_its_forms(source):
    botanist = source.fetch(["Q110"])["Q110"]
    assert (botanist.label_in("es"), botanist.label_in("es", "female")) == ("botánico", "botánica")
    assert botanist.label_in("es", "male") == botanist.label_in("de") == ""
