"""Counts people by intersecting the bitmaps of a local index."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from pyroaring import BitMap

from bias.census import BASIC_FACTS, Counts, Facet, Selection, Sizes, Values
from entities.entity import Entity
from entities.index import layout
from entities.index.reader import Index

_PREFIXES = {
    Facet.CITIZENSHIP: layout.CITIZENSHIPS,
    Facet.GENDER: layout.GENDERS,
    Facet.ETHNIC_GROUP: layout.ETHNIC_GROUPS,
    Facet.BIRTH_COUNTRY: layout.BIRTHPLACES,
}


class IndexCensus:
    queries: Sequence[str] = ()

    def __init__(self, index: Index) -> None:
        self._index = index
        self.description = f"the index {index.path.name} ({index.people:,} people)"
        self.as_of = index.date.isoformat()
        self._facets: dict[Facet, dict[Values, BitMap]] = {}
        self._holders: dict[frozenset[str], dict[str, BitMap]] = {}
        self._chosen: dict[Selection, BitMap] = {}

    def count(self, selection: Selection, facets: Sequence[Facet]) -> Counts:
        counts: Counts = Counter()
        self._split(self._select(selection), [self._partition(facet) for facet in facets], (), counts)
        return counts

    def sizes(self, selection: Selection) -> Sizes:
        everyone = self._select(Selection(selection.occupations, selection.with_article))
        return Sizes(len(everyone), len(self._undated(selection)))

    def count_occupations(self, selection: Selection) -> Mapping[str, int]:
        chosen = self._select(selection)
        holders = self._holders_of(selection.occupations or frozenset())
        return {qid: count for qid, rows in holders.items() if (count := rows.intersection_cardinality(chosen))}

    def subclasses(self, roots: Collection[str]) -> Mapping[str, Collection[str]]:
        children = defaultdict(list)
        for qid, item in self._index.fetch({qid for root in roots for qid in self._index.subclasses(root)}).items():
            for parent in item.subclass_of:
                children[parent].append(qid)
        return children

    def items_named(self, text: str) -> Collection[str]:
        return [item.qid for item in self._index.things_named([text])[text].values() if item.label == text]

    def describe(self, qids: Collection[str]) -> Mapping[str, Entity]:
        return self._index.fetch(qids)

    locate = describe

    def lacking(self, selection: Selection, limit: int) -> tuple[int, Mapping[str, Sequence[str]]]:
        people = self._select(selection) | self._undated(selection)
        stateless, genderless = (self._partition(facet)[()] for facet in (Facet.CITIZENSHIP, Facet.GENDER))
        lacks = dict(zip(BASIC_FACTS, (stateless, genderless, people - self._dated), strict=True))
        people &= _union(lacks.values())
        listed = self._index.people_at(people[:limit]).items()
        return len(people), {one.qid: [fact for fact, rows in lacks.items() if row in rows] for row, one in listed}

    def _split(
        self, people: BitMap, partitions: list[dict[Values, BitMap]], key: tuple[Values, ...], counts: Counts
    ) -> None:
        left = len(people)
        for values, rows in partitions[0].items():
            if not left:
                return
            if len(partitions) > 1:
                part = people & rows
                self._split(part, partitions[1:], (*key, values), counts)
                left -= len(part)
            elif size := people.intersection_cardinality(rows):
                counts[(*key, values)] = size
                left -= size

    def _select(self, selection: Selection) -> BitMap:
        if selection not in self._chosen:
            people = self._everyone
            if selection.occupations is not None:
                people = people & _union(self._holders_of(selection.occupations).values())
            if selection.with_article:
                people = people & self._filed_under(layout.HAS_ARTICLE)
            if selection.living:
                people = people - self._filed_under(layout.DEAD)
            if born := selection.born:
                people = people & _union(rows for year, rows in self._births.items() if born[0] <= year <= born[1])
            self._chosen[selection] = people
        return self._chosen[selection]

    def _undated(self, selection: Selection) -> BitMap:
        return self._select(Selection(selection.occupations, selection.with_article, selection.living)) - self._dated

    def _partition(self, facet: Facet) -> dict[Values, BitMap]:
        """Everybody by their values, commonest first, so that a small set is used up after a few looks."""
        if facet not in self._facets:
            prefix = _PREFIXES[facet]
            stored = self._index.postings_with_prefix(prefix)
            parts = {tuple(key.removeprefix(prefix).split()): rows for key, rows in stored.items()}
            if facet is Facet.BIRTH_COUNTRY:
                parts = self._by_country(parts)
            parts[()] = self._everyone - _union(rows for values, rows in parts.items() if values)
            self._facets[facet] = dict(sorted(parts.items(), key=lambda part: -len(part[1])))
        return self._facets[facet]

    def _by_country(self, by_place: Mapping[Values, BitMap]) -> dict[Values, BitMap]:
        places = self._index.fetch({place for values in by_place for place in values})
        parts = defaultdict(list)
        for values, rows in by_place.items():
            countries = {country for place in values if place in places for country in places[place].of("P17")}
            parts[tuple(sorted(countries))].append(rows)
        return {countries: _union(bitmaps) for countries, bitmaps in parts.items()}

    def _holders_of(self, occupations: frozenset[str]) -> dict[str, BitMap]:
        if occupations not in self._holders:
            stored = self._index.postings(layout.OCCUPATION + qid for qid in occupations)
            self._holders[occupations] = {key.removeprefix(layout.OCCUPATION): rows for key, rows in stored.items()}
        return self._holders[occupations]

    def _filed_under(self, key: str) -> BitMap:
        return self._index.postings([key])[key]

    @cached_property
    def _everyone(self) -> BitMap:
        return self._index.everyone()

    @cached_property
    def _births(self) -> dict[int, BitMap]:
        stored = self._index.postings_with_prefix(layout.BORN)
        return {int(key.removeprefix(layout.BORN)): rows for key, rows in stored.items()}

    @cached_property
    def _dated(self) -> BitMap:
        return _union(self._births.values())


def _union(bitmaps: Iterable[BitMap]) -> BitMap:
    return BitMap.union(BitMap(), *bitmaps)
