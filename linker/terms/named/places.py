"""Compares a text such as "Cambridge, MA" with places. Each feature has a weight in `places.toml`."""

import math
from functools import cached_property
from pathlib import Path

from entities.entity import Entity
from entities.names.folding import spelled_words
from entities.source import ThingQuery
from entities.things.regions import countries_of, regions_named
from entities.things.words import SLIP, likeness, listed_words, meaning, meanings, plain_words
from linker.model import Features, Weights, score
from linker.results import Verdict
from linker.terms.named.address import address_parts, names_country_or_region
from linker.terms.named.comparison import Comparison, Surroundings, fame, sorted_names
from linker.terms.profiles import LABEL

_TYPICAL_POPULATION = 10_000
_LONGEST_REGION = 3  # words
_AREA_TYPES = frozenset({"Q56061", "Q10864048", "Q13220204", "Q35657", "Q107390"})
_SAME_NAME = ("same name", "name with its region")


class PlaceText:
    weights_file = Path(__file__).with_name("places.toml")

    def __init__(self, text: str) -> None:
        parts = address_parts(text) or [text]
        if len(parts) == 1:
            parts = _without_comma(parts[0])
        first, *self._around = parts
        said = first.split()
        self._is_vague = text.rstrip().endswith("?") or (len(said) > 1 and _is_vague(said[0]))
        self._name = " ".join(said[1:]) if len(said) > 1 and _is_vague(said[0]) else first
        self._whole = _key(" ".join([self._name, *self._around]))
        self._key = _key(self._name)
        self._meant = meanings(self._name)
        self._bare = _bare(self._meant)

    @property
    def says_where(self) -> bool:
        return bool(self._around)

    @cached_property
    def query(self) -> ThingQuery:
        regions = [one.name for part in self._around[:1] for one in regions_named(part)] or self._around[:1]
        names = [self._name, " ".join([self._name, *self._around]), " ".join(self._meant), " ".join(self._bare)]
        names += [part for part in self._around[:1] if not names_country_or_region(part)]
        titles = [f"{self._name}, {region}" for region in regions[:2]]
        return ThingQuery(tuple(dict.fromkeys(filter(None, names))), (*titles, self._name), " ".join(regions[:1]))

    def compare(self, item: Entity, surroundings: Surroundings, weights: Weights) -> Comparison | None:
        """None if no name of the item is like the text."""
        options = [(features, name) for name, sort in sorted_names(item) if (features := self._by_name(name, sort))]
        if not options:
            return None
        features, name = max(options, key=lambda option: score(option[0], weights))
        is_country = bool(countries_of(item.qid))
        features |= {"a place": 1, "log articles": fame(item), "an area": _is_area(item) and not is_country}
        if item.population:
            features["log population"] = math.log10(min(item.population, 5_000_000) / _TYPICAL_POPULATION)
        else:
            features["no population"] = 1
        features["a country"] = is_country
        place = self._by_surroundings(item, surroundings, features)
        is_same = any(key in features for key in _SAME_NAME)
        return Comparison(item, features, name, is_same, self._doubt(is_same, features), place)

    def _by_name(self, name: str, sort: str) -> Features:
        key = _key(name)
        if self._around and key == self._whole:
            return {"name with its region": 1}
        if key == self._key:
            features: Features = {"same name": 1, "other accents": spelled_words(name) != spelled_words(self._name)}
        elif self._around and key == _key(self._around[0]) and not names_country_or_region(self._around[0]):
            features = {"second name of the cell": 1}
        elif key[:2] != self._key[:2] and self._bare[:1] != _bare(meanings(name))[:1]:
            return {}
        elif how := self._in_part(meanings(name)):
            features = {how: 1}
        else:
            return {}
        return features if sort == LABEL else features | {sort: 1}

    def _in_part(self, meant: tuple[str, ...]) -> str:
        bare = _bare(meant)
        if bare == self._bare:
            return "same but for its sort"
        if bare[: len(self._bare)] == self._bare:
            return "longer name"
        if bare == self._bare[: len(bare)]:
            return "shorter name"
        alike = likeness("".join(bare), "".join(self._bare))
        return "near spelling" if alike >= SLIP else "same root" if alike else ""

    def _by_surroundings(self, item: Entity, surroundings: Surroundings, features: Features) -> Verdict | None:
        own = {_key(name) for name in item.names} if self._around else ()
        for part in self._around:
            if surroundings.has_country(part):
                features["its country"] = 1
            elif surroundings.has_region(part) or "name with its region" in features:
                features["its region"] = 1
            elif _key(part) in own:
                features["another of its names"] = 1
            elif surroundings.rules_out(part):
                features["another region" if regions_named(part) else "another country"] = 1
            else:
                features["unexplained part"] = 1
        if not self._around:
            return None
        if "another region" in features or "another country" in features:
            return Verdict.CONFLICTS
        return Verdict.UNKNOWN if "unexplained part" in features else Verdict.AGREES

    def _doubt(self, is_same: bool, features: Features) -> str:
        if self._is_vague:
            return "The text does not give the place itself for sure."
        if not is_same:
            return "The text is not this item's name, so it needs confirming."
        if any(key in features for key in ("another region", "another country", "unexplained part")):
            return "The item is not known to lie where the text says."
        return ""


def _without_comma(part: str) -> list[str]:
    """Cuts "Dayton Ohio" and "Boston MA" in two. "West Virginia" is a region itself."""
    said = part.split()
    if not names_country_or_region(part):
        for cut in range(max(1, len(said) - _LONGEST_REGION), len(said)):
            last = " ".join(said[cut:])
            is_joined = said[cut - 1].lower() in listed_words("empty")  # "San José de Costa Rica"
            if (len(last) > 4 or last.isupper() != part.isupper()) and names_country_or_region(last) and not is_joined:
                return [" ".join(said[:cut]), last]
    return [part]


def _is_vague(word: str) -> bool:
    return "".join(plain_words(word)) in listed_words("vague")


def _key(name: str) -> str:
    return "".join(map(meaning, plain_words(name)))


def _bare(meant: tuple[str, ...]) -> tuple[str, ...]:
    generic = listed_words("place") | listed_words("area")
    return tuple(word for word in meant if word not in generic) or meant


def _is_area(item: Entity) -> bool:
    """Whether it is a region rather than a town. People are recorded as born in towns."""
    said = [*plain_words(item.label)[-1:], *plain_words(item.label)[:1], *plain_words(item.description)[:2]]
    if not listed_words("place").isdisjoint(plain_words(item.description)[:3]):
        return False
    return not listed_words("area").isdisjoint(said) or not _AREA_TYPES.isdisjoint(item.instance_of)
