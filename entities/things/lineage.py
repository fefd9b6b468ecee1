"""Which place lies in which, and which class is beneath which, read from a source as far as it is needed."""

from collections.abc import Callable, Collection, Iterable

from entities.entity import Entity
from entities.source import Source
from entities.things.regions import countries_of

_MOST_LEVELS = 8


class Lineage:
    """Keeps what it has read. `learn` raises `SourceUnavailableError` if the source could not be asked."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._items: dict[str, Entity | None] = {}

    def learn(self, places: Iterable[Entity] = (), instances: Iterable[Entity] = ()) -> None:
        """Reads the places around some items and the classes above others, with one fetch for each level."""
        around = {qid for item in places for qid in item.within}
        above = {qid for item in instances for qid in item.instance_of}
        for _ in range(_MOST_LEVELS):
            if wanted := (around | above) - self._items.keys():
                found = self._source.fetch(wanted)
                self._items |= {qid: found.get(qid) for qid in wanted}
            around = {qid for place in self._known(around) for qid in place.within}
            above = {qid for item in self._known(above) for qid in item.subclass_of}

    def places_around(self, item: Entity) -> list[Entity]:
        """The learnt places in which an item lies, the nearest first."""
        return self._known(self._climb(item.within, lambda place: place.within))

    def lies_in(self, item: Entity, qid: str) -> bool:
        """Whether an item is known to lie in a place or country, at any level."""
        return any(qid in one.within or qid in one.countries for one in (item, *self.places_around(item)))

    def may_be_one_place(self, one: Entity, other: Entity) -> bool:
        """Whether two learnt places may be the same at two levels. False only if they are known to lie apart."""
        if one.qid == other.qid or self.lies_in(one, other.qid) or self.lies_in(other, one.qid):
            return True
        if one.countries and other.countries and set(one.countries).isdisjoint(other.countries):
            # A former state may cover a place that names only today's.
            return any(countries_of(state.qid) & _codes(place) for state, place in ((one, other), (other, one)))
        regions = [
            {around.qid for around in self.places_around(place)} - set(place.countries) for place in (one, other)
        ]
        # Wikidata's chains skip levels, so two places in one region may still lie one in the other.
        return not all(regions) or not regions[0].isdisjoint(regions[1])

    def classes_of(self, item: Entity) -> set[str]:
        """An item's types, and the learnt classes above them."""
        return set(self._climb(item.instance_of, lambda above: above.subclass_of))

    def knows_types(self, item: Entity) -> bool:
        """Whether an item has types, and the source says what each of them is a kind of."""
        types = [self._items.get(qid) for qid in item.instance_of]
        return bool(types) and all(one and one.subclass_of for one in types)

    def _climb(self, first: Iterable[str], step: Callable[[Entity], Iterable[str]]) -> list[str]:
        reached: dict[str, None] = {}
        level = list(first)
        while level:
            reached.update(dict.fromkeys(level))
            level = [qid for item in self._known(level) for qid in step(item) if qid not in reached]
        return list(reached)

    def _known(self, qids: Iterable[str]) -> list[Entity]:
        return [item for qid in qids if (item := self._items.get(qid))]


def may_be_one_place(source: Source, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], bool]:
    """`Lineage.may_be_one_place` for pairs of Q-ids. A place that the source lacks may be any other."""
    places = source.fetch({qid for pair in pairs for qid in pair})
    lineage = Lineage(source)
    lineage.learn(places=places.values())
    return {
        (one, other): one not in places or other not in places or lineage.may_be_one_place(places[one], places[other])
        for one, other in pairs
    }


def _codes(place: Entity) -> set[str]:
    return {code for qid in place.countries for code in countries_of(qid)}
