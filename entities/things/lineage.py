"""Which place lies in which, and which class is beneath which, read from a source as far as it is needed."""

from collections.abc import Callable, Iterable

from entities.entity import Entity
from entities.source import Source

_MOST_LEVELS = 12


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

    def classes_above(self, classes: Iterable[str]) -> tuple[set[str], bool]:
        """Reads some classes and all above them. Also tells whether the source has each."""
        first = tuple(classes)
        self.learn(instances=[Entity("", instance_of=first)])
        found = set(self._climb(first, lambda above: above.subclass_of))
        return found, all(map(self._items.get, found))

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
