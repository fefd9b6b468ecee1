"""Countries, their parts and former states: by item, by ISO code, and by what people call them."""

import re
from collections import defaultdict
from enum import StrEnum
from functools import cache, lru_cache

from msgspec import Struct

from entities.fact_tables import listed, read_facts
from entities.names.folding import words

_FILLERS = frozenset(["the", "of", "and", "y", "e", "et", "und", "de", "del", "do", "da", "du", "la"])
# A nationality word is listed in the masculine singular.
_INFLECTIONS = (
    (r"o$", ("a",)),
    (r"(?<=es|ol|an)$", ("a",)),
    (r"(?<=ais|ois|ain|and)$|(?<=ol|in|an)$", ("e",)),
    (r"(?<=en)$", ("ne",)),
    (r"(?<=sch)$", ("e", "er")),
)


class Country(Struct, frozen=True):
    """One of today's countries or territories."""

    qid: str
    name: str
    iso2: str
    iso3: str
    region: str  # UN M49, with the Americas as two
    subregion: str
    wikimedia_region: str
    economic_region: str  # Global North or Global South


class Polity(Struct, frozen=True):
    """Anything that stands as a citizenship."""

    qid: str
    name: str
    kind: str  # country; same (a second item for a country); part; former
    countries: tuple[Country, ...]  # today's countries on its core territory; none for some empires
    region: str  # empty if it spans several


class Relation(StrEnum):
    SAME = "same"
    RELATED = "related"  # a former state or a part
    DIFFERENT = "different"
    UNKNOWN = "unknown"


@cache
def all_countries() -> tuple[Country, ...]:
    return tuple(
        Country(qid, name, codes[:2], codes[3:], *regions)
        for qid, codes, name, *regions in read_facts("territories.txt")
    )


def all_polities() -> tuple[Polity, ...]:
    return tuple(_polities().values())


def country_by_code(code: str) -> Country | None:
    """By ISO code of two or three letters."""
    return _codes().get(code.upper())


def polity(qid: str) -> Polity | None:
    return _polities().get(qid)


def country(qid: str) -> Country | None:
    """The one country of today that an item is, lies in or has become."""
    found = polity(qid)
    return found.countries[0] if found and len(found.countries) == 1 else None


def find_polity(text: str) -> Polity | None:
    """What a name, nationality word or code stands for. None if it is unknown or ambiguous."""
    options = polity_options(text)
    return options[0] if len(options) == 1 else None


def find_country(text: str) -> Country | None:
    """As `find_polity`, but a part or a former state gives the one country of today."""
    found = find_polity(text)
    return country(found.qid) if found else None


@lru_cache(maxsize=4096)
def polity_options(text: str) -> tuple[Polity, ...]:
    """All that a text may stand for: two for "Congo", none if it is unknown."""
    if named := _names().get(_name_key(text)):
        return named
    # Only capitals make a code: "no", "and" and "per" are words.
    coded = _codes().get(text.strip())
    return (_polities()[coded.qid],) if coded else ()


@lru_cache(maxsize=1 << 16)
def relation(one: str, other: str) -> Relation:
    """How two citizenships, as Q-ids, stand to each other."""
    if one == other:
        return Relation.SAME
    first, second = polity(one), polity(other)
    if not (first and second and first.countries and second.countries):
        return Relation.UNKNOWN
    if first.countries == second.countries and {first.kind, second.kind} <= {"country", "same"}:
        return Relation.SAME
    return Relation.RELATED if _ties(first) & _ties(second) else Relation.DIFFERENT


def sovereign(territory: Country) -> Country | None:
    """The state whose citizenship a dependent territory's people hold."""
    return _sovereigns().get(territory.iso2)


def years_of_state(qid: str) -> tuple[int | None, int | None]:
    """The years in which a state began and ended, where they are known."""
    found = polity(qid)
    if found and found.kind in ("country", "same"):
        return _founding_years().get(found.countries[0].iso2), None
    return _former_years().get(qid, (None, None))


def _ties(place: Polity) -> set[Country]:
    return {sovereign(one) or one for one in place.countries}


def _name_key(text: str) -> str:
    spelled = ["saint" if word == "st" else word for word in words(text)]
    return "".join([word for word in spelled if word not in _FILLERS] if len(text) > 6 else spelled)


@cache
def _codes() -> dict[str, Country]:
    return {code: one for one in all_countries() for code in (one.iso2, one.iso3)}


@cache
def _founding_years() -> dict[str, int]:
    return {code: int(year) for year, codes in read_facts("statehood.txt") for code in codes.split()}


@cache
def _former_years() -> dict[str, tuple[int | None, int | None]]:
    return {qid: (int(began), int(ended)) for qid, _, began, ended in read_facts("former_states.txt")}


@cache
def _sovereigns() -> dict[str, Country]:
    return {code: _codes()[state] for state, codes in read_facts("dependencies.txt") for code in codes.split()}


@cache
def _polities() -> dict[str, Polity]:
    known = {one.qid: Polity(one.qid, one.name, "country", (one,), one.region) for one in all_countries()}
    for qid, name, kind, codes, region in read_facts("polities.txt"):
        known[qid] = Polity(qid, name, kind, tuple(_codes()[code] for code in codes.split()), region)
    return known


@cache
def _names() -> dict[str, tuple[Polity, ...]]:
    exact: dict[str, dict[Polity, None]] = defaultdict(dict)
    inflected: dict[str, dict[Polity, None]] = defaultdict(dict)
    for place in _polities().values():
        if place.kind != "same":
            exact[_name_key(place.name)][place] = None
    for code, names, nationalities in read_facts("country_names.txt"):
        place = _polities()[_codes()[code].qid if code in _codes() else code]
        for name in listed(names) + listed(nationalities):
            exact[_name_key(name)][place] = None
        for word in map(_name_key, listed(nationalities)):
            for form in (re.sub(end, new, word, count=1) for end, endings in _INFLECTIONS for new in endings):
                inflected[form][place] = None
    return {key: tuple(places) for key, places in (inflected | exact).items()}
