"""Finds where on today's map a citizenship lies."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from entities.countries import Country, all_countries, country, country_by_code, find_country, polity
from entities.entity import Entity
from entities.names.folding import words

MOST_HOPS = 3
# The ways to group countries, each with its field of `Country`.
LEVELS = {
    "region": "region",
    "subregion": "subregion",
    "wikimedia_region": "wikimedia_region",
    "north_south": "economic_region",
    "country": "name",
}
# North America (Q49) is absent: it spans two regions.
_COUNTRY, _REPLACED_BY, _CONTINENT, _ISO_CODES = "P17", "P1366", "P30", ("P297", "P298")
_CONTINENTS = {
    "Q15": "Africa",
    "Q48": "Asia",
    "Q46": "Europe",
    "Q18": "Latin America and the Caribbean",
    "Q538": "Oceania",
    "Q55643": "Oceania",
}


@dataclass(frozen=True, eq=False)
class Place:
    """Somewhere in these countries. Equal places are one object: make them with `place_in`."""

    countries: frozenset[Country]
    groups: Mapping[str, str]  # by level; a level on which the countries differ is absent


@dataclass(frozen=True)
class Placement:
    place: Place
    rule: str


def place_in(countries: Iterable[Country], region: str | None = None) -> Place:
    """`region` overrules that of the countries; empty means that the place spans several."""
    countries = frozenset(countries)
    return _place(countries, _shared(countries, "region") if region is None else region)


def find_place(text: str, level: str) -> Place | None:
    """The place of that level which a user's text names."""
    if level == "country":
        found = country(text.upper()) or find_country(text)
        return place_in([found]) if found else None
    name = _key(text)
    inside = [one for one in all_countries() if _key(getattr(one, LEVELS[level])) == name]
    return place_in(inside) if inside and name else None


def _key(name: str) -> list[str]:
    return [word for word in words(name) if word not in ("and", "the", "global")]


def place_values(
    qids: Collection[str], locate: Callable[[Collection[str]], Mapping[str, Entity]]
) -> dict[str, Placement]:
    """Each value's place, by the built-in tables or else by what Wikidata says of it."""
    items: dict[str, Entity] = {}
    asked: set[str] = set()
    wanted = set(qids)
    for _ in range(MOST_HOPS + 1):
        if not (wanted := {qid for qid in wanted - asked if not polity(qid)}):
            break
        asked |= wanted
        found = locate(wanted)
        items.update(found)
        wanted = {qid for item in found.values() for qid in item.of(_COUNTRY, _REPLACED_BY)}
    return {qid: _resolve(qid, items, ()) for qid in qids}


def distinct_places(places: Iterable[Place]) -> frozenset[Place]:
    """One person's places. Czechoslovakia adds nothing beside Czechia."""
    distinct = frozenset(places)
    if all(len(place.countries) == 1 for place in distinct):
        return distinct
    return frozenset(place for place in distinct if not any(_narrows(other, place) for other in distinct))


def _narrows(narrow: Place, wide: Place) -> bool:
    if not narrow.countries:
        return False
    if wide.countries:
        return narrow.countries < wide.countries
    return narrow.groups.get("region") == wide.groups.get("region")


def _resolve(qid: str, items: Mapping[str, Entity], path: tuple[str, ...]) -> Placement:
    if known := polity(qid):
        rule = "country" if known.kind == "country" else "table of former states and parts"
        return Placement(place_in(known.countries, known.region), rule)
    item = items.get(qid) or Entity(qid)
    if coded := set(filter(None, map(country_by_code, item.of(*_ISO_CODES)))):
        return Placement(place_in(coded), "ISO code")
    path = (*path, qid)
    for rule, links in (("its country", item.of(_COUNTRY)), ("its successors", item.of(_REPLACED_BY))):
        onward = [link for link in links if link not in path and len(path) <= MOST_HOPS]
        places = [_resolve(link, items, path).place for link in onward]
        if places and all(place.countries or place.groups for place in places):
            return Placement(_merge(places), rule)
    regions = {_CONTINENTS.get(continent, "") for continent in item.of(_CONTINENT)}
    region = regions.pop() if len(regions) == 1 else ""
    return Placement(place_in((), region), "its continent" if region else "none")


def _merge(places: list[Place]) -> Place:
    regions = {place.groups.get("region", "") for place in places}
    all_known = all(place.countries for place in places)
    countries = [country for place in places for country in place.countries] if all_known else []
    return place_in(countries, regions.pop() if len(regions) == 1 else "")


@cache
def _place(countries: frozenset[Country], region: str) -> Place:
    groups = {level: _shared(countries, field) for level, field in LEVELS.items()} | {"region": region}
    return Place(countries, {level: group for level, group in groups.items() if group})


def _shared(countries: frozenset[Country], field: str) -> str:
    values: set[str] = {getattr(country, field) for country in countries}
    return values.pop() if len(values) == 1 else ""
