"""Compares a text with organisations, awards and other named items. Each feature has a weight in `bodies.toml`.

The name may be anywhere in the text, between a department and an address. So each name of an item is laid against
each stretch of the text's parts, word by word, and the best stretch counts.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from entities.entity import Entity
from entities.source import ThingQuery
from entities.things.words import SLIP, is_proper, likeness, listed_words, meanings, plain_words, telling_words
from linker.model import Features, Weights, score
from linker.results import Verdict
from linker.terms.named.address import address_parts, countries_in, is_unit, is_whole_body, names_country_or_region
from linker.terms.named.comparison import Comparison, Surroundings, fame, sorted_names
from linker.terms.profiles import ALIAS

_LONGEST_STRETCH = 3  # parts
_MOST_NAMES_COMPARED = 6
_MOST_NAMES_ASKED = 8
_LONGEST_PLAIN_NAME = 5  # words; a longer part may be a whole address without commas
_WORTH_OF_COMMON_WORD = 0.4
_SHORTEST_WORD = 5  # letters; a shorter name of one word is taken for an abbreviation


class BodyText:
    weights_file = Path(__file__).with_name("bodies.toml")

    def __init__(self, text: str) -> None:
        self._parts = [_without_preamble(part) for part in address_parts(text) or [text]]
        self._meant = [meanings(part) for part in self._parts]
        self._words = {word for meant in self._meant for word in meant}
        self._bodies = [place for place, part in enumerate(self._parts) if is_whole_body(part)]

    @property
    def says_where(self) -> bool:
        return len(self._parts) > 1

    @cached_property
    def query(self) -> ThingQuery:
        """The whole text first unless it is an address, then the parts that are likeliest to be the name."""
        parts = [part for part in self._parts if not names_country_or_region(part)] or self._parts
        parts.sort(key=lambda part: (not is_whole_body(part), listed_words("type").isdisjoint(meanings(part))))
        whole, pairs = ", ".join(self._parts), [", ".join(pair) for pair in pairwise(self._parts)]
        with_campus = [pair for pair in pairs if pair.startswith(parts[0])]
        names = [parts[0], *with_campus, *_names_inside(parts[0]), *parts[1:4], whole, *pairs]
        titles = [whole, *with_campus, parts[0]]
        return ThingQuery(tuple(dict.fromkeys(names))[:_MOST_NAMES_ASKED], tuple(dict.fromkeys(map(_as_title, titles))))

    def compare(self, item: Entity, surroundings: Surroundings, weights: Weights) -> Comparison | None:
        """None if no name of the item is like the text."""
        names = sorted(sorted_names(item), key=lambda named: -self._overlap(meanings(named[0])))[:_MOST_NAMES_COMPARED]
        own_words = {word for name, _ in names for word in meanings(name)}
        options = [
            (self._by_stretch(name, sort, stretch, surroundings, own_words), name)
            for name, sort in names
            for stretch in self._stretches(meanings(name))
        ]
        if not options:
            return None
        features, name = max(options, key=lambda option: score(option[0], weights))
        features |= {"an item": 1, "log articles": fame(item)}
        place = None
        if features.get("another country"):
            place = Verdict.CONFLICTS
        elif features.get("its town or region") or features.get("its country"):
            place = Verdict.AGREES
        return Comparison(item, features, name, bool(features.get("same name")), _doubt(features), place)

    def _overlap(self, name: Sequence[str]) -> float:
        shared = sum([_worth(word) for word in name if self._has(word)])
        return shared * shared / (sum(map(_worth, name)) or 1)

    def _has(self, word: str) -> bool:
        return word in self._words or any(likeness(word, own) for own in self._words)

    def _stretches(self, name: Sequence[str]) -> Iterator[range]:
        """The runs of parts that begin and end with a part which has a word of the name."""
        joined = "".join(name)
        sharing = [
            place
            for place, meant in enumerate(self._meant)
            if "".join(meant) == joined or any(likeness(word, own) for word in name for own in meant)
        ]
        for first in sharing:
            yield from (range(first, last + 1) for last in sharing if first <= last < first + _LONGEST_STRETCH)

    def _by_stretch(
        self, name: str, sort: str, stretch: range, surroundings: Surroundings, own_words: set[str]
    ) -> Features:
        said = [word for place in stretch for word in self._meant[place]]
        named, said = _rejoined(meanings(name), said), _rejoined(said, meanings(name))
        paired = _paired(named, said)
        places = [place for place, _ in paired.values()]
        features: Features = {
            "log words shared": math.log1p(sum(_worth(named[at]) * alike for at, (_, alike) in paired.items())),
            "words spelled otherwise": sum(1 - alike for _, alike in paired.values()),
            "other order": places != sorted(places),
            "no proper word shared": not any(is_proper(named[at]) for at in paired),
            "alias": sort == ALIAS,
            "each further part": len(stretch) - 1,
        }
        missing = [word for at, word in enumerate(named) if at not in paired]
        for word in missing:
            _count(features, f"{_sort_of(word, surroundings)} word missing")
        for place, word in enumerate(said):
            if place not in places:
                is_inside = bool(places) and min(places) < place < max(places)
                _count(features, "word inside the name", is_inside)
                _count(
                    features,
                    "word of another name" if word in own_words else f"{_sort_of(word, surroundings)} word more",
                )
        for key in [key for key in features if key.endswith(" more")]:
            features[key] = math.log2(1 + features[key])
        if not missing and places:
            features["every word of the name"] = 1
            features["name within a longer part"] = places == list(range(places[0], places[0] + len(named)))
        if not missing and len(named) == len(said):
            features["name within a longer part"] = 0
            features["same words"] = 1
            features["same name"] = not features["other order"] and all(alike == 1 for _, alike in paired.values())
            written = telling_words(" ".join(self._parts[place] for place in stretch))
            features["same spelling"] = written == telling_words(name)
        features["one word"] = len(named) == 1
        features["abbreviation"] = len(named) == 1 and (name.isupper() or len(named[0]) < _SHORTEST_WORD)
        return features | self._by_rest(stretch, surroundings, own_words)

    def _by_rest(self, stretch: range, surroundings: Surroundings, own_words: set[str]) -> Features:
        """What the parts outside the name say."""
        features: Features = {}
        for place, part in enumerate(self._parts):
            if place in stretch:
                continue
            if surroundings.has_country(part):
                features["its country"] = 1
            elif surroundings.has_region(part):
                features["its town or region"] = 1
            elif own_words.issuperset(self._meant[place]):
                features["another of its names"] = 1
            elif place > stretch[0] and countries_in(part) and surroundings.rules_out(part):
                features["another country"] = 1
            elif place in self._bodies:
                features["another body is named"] = not any(own in self._bodies for own in stretch)
                features["two bodies are named"] = 1
                features["unexplained part"] = 1
            elif not is_unit(part):
                features["unexplained part"] = 1
        is_plain = all(listed_words("type").isdisjoint(self._meant[place]) for place in stretch)
        features["an address, not a name"] = is_plain and stretch[0] > 0
        features["a unit"] = len(stretch) < len(self._parts) and is_unit(self._parts[stretch[0]])
        return features


def _doubt(features: Features) -> str:
    if not features.get("same name"):
        return "The text is not this item's name, so it needs confirming."
    if features["abbreviation"] and not features.get("another of its names"):
        return "An abbreviation may stand for many things, so it needs confirming."
    if features["alias"] and (features["one word"] or features["no proper word shared"]):
        return "The text is only a short or common form of this item's name, so it needs confirming."
    is_placed = features.get("its town or region") or (features.get("its country") and not features["a unit"])
    if features.get("another country") or features.get("another body is named") or features["an address, not a name"]:
        return "The rest of the text points elsewhere, so it needs confirming."
    if features.get("two bodies are named") or (features.get("unexplained part") and not is_placed):
        return "The item does not explain the rest of the text, so it needs confirming."
    return ""


def _paired(named: Sequence[str], said: Sequence[str]) -> dict[int, tuple[int, float]]:
    """For each word of the name that the text has: its place there, and how like it is. The likest pair first."""
    options = [
        (-alike, abs(place - at), at, place)
        for at, word in enumerate(named)
        for place, own in enumerate(said)
        if (alike := likeness(word, own)) and (alike >= SLIP or is_proper(word) or is_proper(own))
    ]
    paired: dict[int, tuple[int, float]] = {}
    taken = set()
    for unlike, _, at, place in sorted(options):
        if at not in paired and place not in taken:
            paired[at] = place, -unlike
            taken.add(place)
    return dict(sorted(paired.items()))


def _rejoined(own: Sequence[str], other: Sequence[str]) -> list[str]:
    """Joins two words that the other side writes as one: "Jiao Tong" beside "Jiaotong"."""
    joined: list[str] = []
    for word in own:
        if joined and joined[-1] + word in other:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _sort_of(word: str, surroundings: Surroundings) -> str:
    if word in listed_words("type"):
        return "type"
    if not is_proper(word):
        return "common"
    return "local" if word in surroundings.words or surroundings.has_country(word) else "proper"


def _count(features: Features, name: str, amount: float = 1) -> None:
    features[name] = features.get(name, 0) + amount


def _worth(word: str) -> float:
    return 1.0 if is_proper(word) else _WORTH_OF_COMMON_WORD


def _names_inside(part: str) -> list[str]:
    """The words around "University" in a long part, as a name may end in that word or begin with it."""
    said = part.split()
    place = next((place for place, word in enumerate(said) if meanings(word) == ("university",)), None)
    if place is None or len(said) <= _LONGEST_PLAIN_NAME:
        return []
    return [" ".join(said[max(0, place - 1) : place + 1]), " ".join(said[place : place + _LONGEST_PLAIN_NAME])]


def _without_preamble(part: str) -> str:
    """Gives "Royal Society" for "Elected member of the Royal Society"."""
    said = part.split()
    if "".join(plain_words(said[0])) not in listed_words("preamble"):
        return part
    while len(said) > 1 and "".join(plain_words(said[0])) in listed_words("preamble") | listed_words("empty"):
        said.pop(0)
    return " ".join(said)


def _as_title(name: str) -> str:
    """A name in capitals or in lower case as Wikipedia would write it."""
    said = name.removeprefix("The ").removeprefix("THE ").rstrip(".").split()
    if len(said) > 1 and (name.isupper() or name.islower()):
        said = [word.lower() if word.lower() in listed_words("empty") else word.capitalize() for word in said]
    return " ".join(said)
