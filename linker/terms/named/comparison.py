"""What the comparisons of places and of other named items share."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct

from entities.entity import Entity
from entities.things.regions import countries_named, countries_of, regions_named
from entities.things.words import SLIP, likeness, listed_words, meanings
from linker.model import Features
from linker.results import Verdict
from linker.terms.named.address import countries_in
from linker.terms.profiles import ALIAS, FOREIGN_LABEL, LABEL


class Comparison(Struct, gc=False):
    """A text beside one item."""

    item: Entity
    features: Features
    name: str  # the item's name that is most like the text
    is_same_name: bool
    doubt: str = ""  # why it can be no sure match, however likely
    place: Verdict | None = None  # of the rest of the cell, if that may say where it is
    countries: frozenset[str] = frozenset()
    lies_in: str = ""  # for the reviewer
    score: float = 0.0

    @property
    def is_placed(self) -> bool:
        return self.place == Verdict.AGREES

    @property
    def is_elsewhere(self) -> bool:
        return self.place == Verdict.CONFLICTS


class Surroundings:
    """Where an item lies."""

    def __init__(self, item: Entity, around: Sequence[Entity]) -> None:
        places = (item, *around)
        states = next((place.countries for place in places if place.countries), ())
        # A town's own countries go first: those of the regions above it may be former ones.
        self.countries = frozenset(code for qid in (item.qid, *states) for code in countries_of(qid))
        self.text = ", ".join(place.label for place in around[:3])
        self.is_region_known = any(not countries_of(place.qid) for place in around)
        self._names = {_bare(meanings(name)) for place in around for name in place.names if _is_compared(name)}
        _, _, described = item.description.partition(" in ")
        for part in described.replace(" in ", ",").split(","):
            self._names.add(_bare(meanings(part)))
        self._names.discard(())
        self.countries = self.countries or countries_named(described.rpartition(",")[2].strip())
        self.words = {word for name in self._names for word in name}

    def has_region(self, part: str) -> bool:
        """Whether a part of an address names a place around the item, in full or in short."""
        listed = [one.name for one in regions_named(part) if not self.countries or one.country in self.countries]
        return any(self._has_name(_bare(meanings(name))) for name in (part, *listed))

    def has_country(self, part: str) -> bool:
        return not self.countries.isdisjoint(countries_named(part.rstrip(".")))

    def rules_out(self, part: str) -> bool:
        """Whether a part that names no place around the item surely names another."""
        if self.countries and (named := countries_in(part)) and self.countries.isdisjoint(named):
            return True
        return self.is_region_known and bool(regions_named(part))

    def _has_name(self, meant: tuple[str, ...]) -> bool:
        joined = "".join(meant)
        return meant in self._names or any(likeness(joined, "".join(name)) >= SLIP for name in self._names)


def sorted_names(item: Entity) -> Iterator[tuple[str, str]]:
    """Each name of an item, with what sort of name it is."""
    for sort, names in ((LABEL, (item.label,)), (FOREIGN_LABEL, item.labels), (ALIAS, item.aliases)):
        for name in names:
            yield name, sort


def fame(item: Entity) -> float:
    return math.log1p(item.sitelinks)


def _is_compared(name: str) -> bool:
    """Whether a name is in Latin script. A region has hundreds of others, which an address seldom uses."""
    return name[:1] < "\u0250"


def _bare(meant: tuple[str, ...]) -> tuple[str, ...]:
    generic = listed_words("area") | listed_words("place")
    return tuple(word for word in meant if word not in generic)
