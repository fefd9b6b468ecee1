"""The other forms of a word: learned from people who bear several, and listed where Wikidata shows too few."""

from collections import defaultdict
from functools import cache, lru_cache
from math import exp

from entities.names.frequency import share_of_people
from entities.names.tables import read_table
from entities.names.vocabulary import equivalents, pet_forms

_COST_OF_LISTED = 2.0
_MOST_LOOKED_UP = 12
_NO_FORMS: dict[str, float] = {}


def forms_of(word: str) -> dict[str, float]:
    """Each form with its cost: minus the logarithm of how often a bearer of the rarer one also bears the other."""
    return _forms().get(word, _NO_FORMS)


@lru_cache(maxsize=1 << 14)
def likely_forms(word: str) -> tuple[str, ...]:
    """The forms that are worth looking up, likeliest first."""
    share = share_of_people(word)
    chances = {form: exp(-cost) * min(share_of_people(form) / share, 1) for form, cost in forms_of(word).items()}
    return tuple(sorted(chances, key=lambda form: -chances[form])[:_MOST_LOOKED_UP])


def respelling_in(country: str) -> float:
    """The logarithm of how much more often than usual the names of a country's people are respelled."""
    return _countries().get(country, 0.0)


@cache
def _countries() -> dict[str, float]:
    return {country: float(more) for country, more in read_table("countries")}


@cache
def _forms() -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for listed in (pet_forms(), equivalents()):
        for word, others in listed.items():
            found[word] |= dict.fromkeys(others, _COST_OF_LISTED)
    for one, other, cost in read_table("forms"):
        found[one][other] = found[other][one] = float(cost)
    return dict(found)
