"""What a plan needs to know of other entities than the person's: values, name items and properties."""

from collections.abc import Iterable

from entities.entity import Entity
from entities.source import NotSearched, PersonQuery, Source, SourceUnavailableError
from entities.things.lineage import Lineage
from entities.things.name_items import NameSort
from entities.wiki_property import WikiProperty


class Background:
    """Asks about each thing once. Every method raises `SourceUnavailableError` if the source could not be asked."""

    def __init__(self, source: Source, uncached: Source) -> None:
        """`uncached` is asked who has an identifier, since an old answer to that makes a duplicate."""
        self._source, self._uncached = source, uncached
        self._lineage = Lineage(source)
        self._things: dict[str, Entity | None] = {}
        self._properties: dict[str, WikiProperty | None] = {}
        self._names: dict[tuple[str, NameSort], Entity | None] = {}

    def things(self, qids: Iterable[str]) -> dict[str, Entity]:
        wanted = list(qids)
        if new := {qid for qid in wanted if qid not in self._things}:
            self._things |= dict.fromkeys(new) | dict(self._source.fetch(new))
        return {qid: thing for qid in wanted if (thing := self._things[qid])}

    def properties(self, ids: Iterable[str]) -> dict[str, WikiProperty]:
        wanted = list(ids)
        if new := {prop for prop in wanted if prop not in self._properties}:
            self._properties |= dict.fromkeys(new) | dict(self._source.fetch_properties(new))
        return {prop: found for prop in wanted if (found := self._properties[prop])}

    def classes_above(self, classes: Iterable[str]) -> tuple[set[str], bool]:
        """These classes and all above them, and whether the source has each of them."""
        return self._lineage.classes_above(classes)

    def name_item(self, spelling: str, sort: NameSort) -> Entity | None:
        """None unless exactly one item has this spelling."""
        if (spelling, sort) not in self._names:
            (found,) = self._source.find_names([spelling], sort)
            if isinstance(found, NotSearched):
                raise SourceUnavailableError(found.reason)
            self._names[spelling, sort] = found[0] if len(found) == 1 else None
        return self._names[spelling, sort]

    def holders(self, identifiers: Iterable[tuple[str, str]]) -> dict[tuple[str, str], list[Entity]]:
        """The people who have each property and value."""
        wanted = tuple(identifiers)
        (found,) = self._uncached.find_people([PersonQuery((), identifiers=wanted)], 0)
        if isinstance(found, NotSearched):
            raise SourceUnavailableError(found.reason)
        return {pair: [person for person in found.people if pair in person.identifiers] for pair in wanted}
