"""The countries and regions that a part of an address may name."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from entities.countries import polity, polity_options, sovereign
from entities.fact_tables import listed, read_facts
from entities.names.folding import words

_SHORTEST_MISSPELT = 8


class Region(NamedTuple):
    name: str
    country: str  # ISO code


@cache
def _regions() -> dict[str, list[Region]]:
    regions = defaultdict(list)
    for name, short_forms, country in read_facts("regions.txt"):
        for form in (name, *listed(short_forms)):
            regions["".join(words(form))].append(Region(name, country))
    return dict(regions)


@lru_cache(maxsize=4096)
def regions_named(text: str) -> tuple[Region, ...]:
    """The listed regions that a name, a misspelt name or an abbreviation may stand for."""
    key = "".join(words(text))
    if key not in _regions() and len(key) >= _SHORTEST_MISSPELT:
        near = process.extractOne(key, list(_regions()), scorer=OSA.distance, score_cutoff=len(key) // 6)
        key = near[0] if near else key
    return tuple(_regions().get(key, ()))


def countries_named(text: str) -> frozenset[str]:
    """The ISO codes of today's countries in which the state that a text names lies or lay."""
    return frozenset(code for place in polity_options(text) for code in countries_of(place.qid))


@cache
def countries_of(qid: str) -> frozenset[str]:
    """The ISO codes of today's countries in which a state lies or lay, and of those that they depend on."""
    place = polity(qid)
    countries = place.countries if place else ()
    return frozenset(one.iso2 for country in countries for one in (country, sovereign(country) or country))
