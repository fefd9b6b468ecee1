"""Labels and broader classes of the items that candidates point to."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache

from entities.countries import polity
from entities.entity import Entity
from entities.genders import gender

_LEVELS_UP = 3


class Glossary:
    def __init__(self, fetch: Callable[[Collection[str]], Mapping[str, Entity]]) -> None:
        self._fetch = fetch
        self._items: dict[str, Entity | None] = {}
        self.labels = lru_cache(maxsize=1 << 15)(self._labels)
        self.broader = lru_cache(maxsize=1 << 15)(self._broader)

    def learn(self, qids: Iterable[str]) -> None:
        """Fetches the items and their broader classes, in as few requests as there are levels."""
        wanted, learned = set(qids), dict[str, Entity | None]()
        for _ in range(_LEVELS_UP):
            if not (wanted := {qid for qid in wanted if qid not in self._items and qid not in learned}):
                break
            found = self._fetch(wanted)
            learned |= {qid: found.get(qid) for qid in wanted}
            wanted = {broader for item in found.values() for broader in item.subclass_of}
        self._items |= learned

    def _labels(self, qids: tuple[str, ...]) -> tuple[str, ...]:
        items = [polity(qid) or gender(qid) or self._items.get(qid) for qid in qids]
        return tuple(
            [getattr(item, "label", "") or getattr(item, "name", qid) for item, qid in zip(items, qids, strict=True)]
        )

    def _broader(self, qids: frozenset[str] | tuple[str, ...]) -> frozenset[str]:
        found: set[str] = set()
        level = set(qids)
        for _ in range(_LEVELS_UP):
            level = {broader for qid in level if (item := self._items.get(qid)) for broader in item.subclass_of}
            found |= level
        return frozenset(found)
