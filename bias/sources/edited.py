"""The counts of a census as they will be once some edits are written."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property

from bias.census import Census, Counts, Facet, Selection, Values, earliest_year, stated_values
from entities.entity import Entity

# A person as they are (None if they have no item yet), and as the edit leaves them.
Edit = tuple[Entity | None, Entity]


class EditedCounts:
    def __init__(self, census: Census, edits: Sequence[Edit]) -> None:
        self._census = census
        self._before = [before for before, _ in edits if before]
        self._after = [after for _, after in edits]

    def size(self, selection: Selection) -> int:
        return self._edited({"": self._census.size(selection)}, selection, lambda person: [""])[""]

    def count(self, selection: Selection, facets: tuple[Facet, ...]) -> Counts:
        def keys(person: Entity) -> list[tuple[Values, ...]]:
            return [tuple(self._values_of(person, facet) for facet in facets)]

        return self._edited(self._census.count(selection, facets), selection, keys)

    def holders(self, selection: Selection, facet: Facet) -> Mapping[str, int]:
        only = selection.wanted.get(facet)

        def keys(person: Entity) -> list[str]:
            return [value for value in self._values_of(person, facet) if only is None or value in only]

        return self._edited(self._census.holders(selection, facet), selection, keys)

    def values(self, facet: Facet) -> Collection[str]:
        return set(self._census.values(facet)).union(*(stated_values(person, facet) for person in self._after))

    def _edited[K](
        self, now: Mapping[K, int], selection: Selection, keys: Callable[[Entity], Iterable[K]]
    ) -> Counter[K]:
        def counted(people: list[Entity]) -> Counter[K]:
            return Counter(key for person in people if is_selected(person, selection) for key in keys(person))

        return Counter(now) + counted(self._after) - counted(self._before)

    def _values_of(self, person: Entity, facet: Facet) -> Values:
        values = set(stated_values(person, facet))
        if facet is Facet.BIRTH_COUNTRY:
            places = [self._birthplaces[qid] for qid in values if qid in self._birthplaces]
            values = {country for place in places for country in place.of("P17")}
        return tuple(sorted(values))

    @cached_property
    def _birthplaces(self) -> Mapping[str, Entity]:
        people = self._before + self._after
        return self._census.locate({qid for person in people for qid in stated_values(person, Facet.BIRTHPLACE)})


def is_selected(person: Entity, selection: Selection) -> bool:
    """Whether a selection that is counted, not listed, holds the person."""
    if selection.born:
        year = earliest_year(person.births)
        if year is None or not selection.born[0] <= year <= selection.born[1]:
            return False
    return (
        person.is_person
        and all(not qids.isdisjoint(stated_values(person, facet)) for facet, qids in selection.wanted.items())
        and all(stated_values(person, facet) for facet in selection.having)
        and (not selection.with_article or bool(person.articles))
        and not (selection.living and person.is_dead)
    )
