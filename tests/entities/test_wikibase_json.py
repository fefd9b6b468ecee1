import gzip
import json

import pytest
from msgspec import DecodeError

from entities.dates import Date, Precision
from entities.entity import Entity
from entities.item import item_from_json
from entities.live.id_map import IdMap
from entities.wikibase_json import parse_entity
from tests.entities.index.items import item, person, statement, time


@pytest.mark.parametrize(
    ("value", "date"),
    [
        (time("+1918-09-07"), Date(1918, 9, 7, Precision.DAY)),
        (time("+00000001918-09-07"), Date(1918, 9, 7, Precision.DAY)),
        (time("+1918-01-01", 9), Date(1918)),
        (time("+1918-00-00", 11), Date(1918)),
        (time("+1918-09-01", 10), Date(1918, 9, 0, Precision.MONTH)),
        (time("+1918-09-07", 14), Date(1918, 9, 7, Precision.DAY)),
        (time("+1900-02-30"), Date(1900, 2, 30, Precision.DAY)),
        (time("+1850-01-01", 7), Date(1850, precision=Precision.CENTURY)),
        (time("-0044-03-15", 11, "Q1985786"), Date(-44, 3, 15, Precision.DAY, julian=True)),
        (time("+1000-00-00", 6), None),
        (time("-13798000000-00-00", 3), None),
    ],
)
def test_a_time_keeps_only_what_its_precision_vouches_for(value, date):
    claim = {"mainsnak": {"snaktype": "value", "datavalue": {"value": value}}}
    entity = {"id": "Q1", "claims": {"P569": [claim]}}
    assert list(parse_entity(entity).births) == item_from_json(entity, IdMap({})).dates("P569") == [date] * bool(date)


def test_only_the_best_statements_count():
    entity = parse_entity(
        person(
            "Q1",
            "Ada",
            P27=[statement("Q30"), statement("Q142", "preferred")],
            P106=[statement("Q10", "deprecated"), "Q11", "Q11", "somevalue"],
            P21=statement("Q12", "deprecated"),
            P172=[statement("novalue", "preferred"), "Q13"],
            P214=[statement("1", "preferred"), "2", statement("3", "deprecated"), "novalue"],
            P108="Q20",
            P69=["Q21", "Q20"],
        )
    )
    assert (entity.citizenships, entity.occupations, entity.genders, entity.of("P172")) == (
        ("Q142",),
        ("Q11",),
        (),
        (),
    )
    assert entity.identifiers == (("P214", "1"), ("P214", "2"))
    assert set(entity.of("P108", "P69", "P1416")) == {"Q20", "Q21"}


@pytest.mark.parametrize(
    ("death", "dates", "is_dead"),
    [
        (statement(time("+1950-00-00", 9), P1480="Q5727902"), (Date(1950, circa=True),), True),
        (statement(time("+1950-00-00", 9), P1480="Q18122778"), (Date(1950),), True),
        ("somevalue", (), True),
        (time("+1000-00-00", 6), (), True),
        ("novalue", (), False),
        (statement(time("+1950-01-02"), "deprecated"), (), False),
    ],
)
def test_death(death, dates, is_dead):
    entity = parse_entity(person("Q1", "Ada", P570=death))
    assert (entity.deaths, entity.is_dead) == (dates, is_dead)


def test_names_come_from_every_language_once():
    entity = parse_entity(
        person(
            "Q1",
            {"ru": "Ада", "mul": "Ada Obi", "de": "Ada Obi"},
            aliases=["A. Obi", "Ада"],
            sitelinks={
                "enwiki": "Ada Obi (chemist)",
                "zh_min_nanwiki": "Obi Ada",
                "commonswiki": "X",
                "enwikiquote": "Y",
            },
            P1477={"text": "Adaeze Eze", "language": "ig"},
            P742="Kestrel",
        )
    )
    assert (entity.label, entity.labels) == ("Ada Obi", ("Ада",))
    assert entity.aliases == ("A. Obi", "Adaeze Eze", "Kestrel", "Obi Ada")
    assert entity.articles == (("enwiki", "Ada Obi (chemist)"), ("zh_min_nanwiki", "Obi Ada"))


def test_an_item_without_labels_keeps_its_aliases():
    assert parse_entity(item("Q1", aliases=["a", "b"])).names == ("a", "b")


def test_old_shapes():
    old = {"id": "q7", "labels": [], "aliases": [], "descriptions": [], "sitelinks": [], "claims": []}
    assert parse_entity(old) == Entity("Q7")
    old["claims"] = {"P31": [{"mainsnak": {"datavalue": {"value": {"entity-type": "item", "numeric-id": 5}}}}]}
    assert parse_entity(old).is_person


@pytest.mark.parametrize("entity", [{"id": "Q9", "missing": ""}, {"id": "P31"}, {"id": "L1"}, {"id": ""}])
def test_what_is_no_item_gives_none(entity):
    assert parse_entity(entity) is None


@pytest.mark.parametrize("bad", [7, True, [1], None, {"time": "soon"}])
def test_a_value_that_wikibase_calls_bad_costs_only_itself(bad):
    claims = {property_id: [statement(bad)] for property_id in ("P27", "P569", "P1477", "P214")}
    assert parse_entity(person("Q1", "Ada", **claims)) == Entity("Q1", "Ada", instance_of=("Q5",))


def test_other_json_is_refused():
    with pytest.raises(DecodeError):
        parse_entity(b'{"name": "Ada"}')


def test_real_entities_read_alike_as_bytes_and_as_a_reply(shared):
    with gzip.open(shared / "linking/real-entities.jsonl.gz") as file:
        lines = file.readlines()
    entities = list(map(parse_entity, lines))
    assert entities[::10] == [parse_entity(json.loads(line)) for line in lines[::10]]
    items = list(filter(None, entities))
    assert (len(items), sum(entity.is_person for entity in items)) == (1854, 285)
    assert any(date.circa for entity in items for date in entity.births + entity.deaths)
