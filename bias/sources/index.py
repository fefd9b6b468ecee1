"""Counts people by intersecting the bitmaps of a local index."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property

from pyroaring import BitMap

from bias.census import LISTED_FACTS, Counts, Facet, Listed, Selection, Values, decade_of, earliest_year, stated_values
from bias.wikipedias import site_of
from entities.entity import Entity
from entities.index import layout
from entities.index.reader import Index

_PREFIXES = {
    Facet.CITIZENSHIP: layout.CITIZENSHIPS,
    Facet.GENDER: layout.GENDERS,
    Facet.ETHNIC_GROUP: layout.ETHNIC_GROUPS,
    Facet.BIRTH_COUNTRY: layout.BIRTHPLACES,
    Facet.BIRTHPLACE: layout.BIRTHPLACES,
    Facet.OCCUPATION: layout.OCCUPATION,
    Facet.BIRTH: layout.BORN,
}


class IndexCensus:
    queries: Sequence[str] = ()
    remembered = 0

    def __init__(self, index: Index) -> None:
        self._index = index
        self.description = f"the index {index.path.name} ({index.people:,} people)"
        self.as_of = index.date.isoformat()
        self._counts: dict[tuple[Selection, tuple[Facet, ...]], Counts] = {}
        self._select = cache(self._find)
        self._filed = cache(self._read_filed)
        self._partition = cache(self._make_partition)
        self._occupations = cache(self._read_occupations)
        self._having = cache(lambda facet: _union(self._filed(_PREFIXES[facet]).values()))

    def size(self, selection: Selection) -> int:
        return len(self._select(selection))

    def count(self, selection: Selection, facets: tuple[Facet, ...]) -> Counts:
        if (selection, facets) not in self._counts:
            counts = self._counts[selection, facets] = Counter()
            _split(self._select(selection), [self._partition(facet) for facet in facets], (), counts)
        return self._counts[selection, facets]

    def holders(self, selection: Selection, facet: Facet) -> Mapping[str, int]:
        chosen = self._select(selection)
        if facet is Facet.BIRTH:
            filed = [(decade_of(int(year)), rows) for year, rows in self._filed(layout.BORN).items()]
        else:
            filed = list(self._occupations(selection.occupations).items())
        counts = Counter[str]()
        for value, rows in filed:
            counts[value] += rows.intersection_cardinality(chosen)
        return +counts

    def values(self, facet: Facet) -> Collection[str]:
        return {qid for values in self._partition(facet) for qid in values}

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

    def most_covered(self, selection: Selection, limit: int) -> Collection[Listed]:
        people = self._select(selection)
        by_articles = self._filed(layout.ARTICLE_COUNT)
        chosen = BitMap()
        for rows in [*(by_articles[number] for number in sorted(by_articles, key=int, reverse=True)), people]:
            if len(chosen) < limit:
                chosen.update(((people & rows) - chosen).to_array()[: limit - len(chosen)])
        return [_listed(person) for person in self._index.people_at(chosen).values()]

    def _find(self, selection: Selection) -> BitMap:
        people = self._everyone
        for facet, qids in selection.wanted.items():
            people = people & self._with_any(facet, qids)
        for facet in selection.having:
            people = people & self._having(facet)
        if selection.lacking:
            people = _union(people - self._having(facet) for facet in selection.lacking)
        if selection.with_article:
            people = people & self._filed_under(layout.HAS_ARTICLE)
        if selection.without_article:
            people = people - self._filed_under(layout.ARTICLE_IN + site_of(selection.without_article))
        if selection.living:
            people = people - self._filed_under(layout.DEAD)
        if selection.born:
            first, last = selection.born
            cohort = _union(rows for year, rows in self._filed(layout.BORN).items() if first <= int(year) <= last)
            undated = people - self._having(Facet.BIRTH) if selection.or_undated else BitMap()
            people = (people & cohort) | undated
        return people

    def _with_any(self, facet: Facet, qids: frozenset[str]) -> BitMap:
        if facet is Facet.OCCUPATION:
            return _union(self._occupations(qids).values())
        return _union(rows for values, rows in self._partition(facet).items() if not qids.isdisjoint(values))

    def _make_partition(self, facet: Facet) -> dict[Values, BitMap]:
        """Everybody by their values, commonest first, so that a small set is used up after a few looks."""
        parts = {tuple(key.split()): rows for key, rows in self._filed(_PREFIXES[facet]).items()}
        if facet is Facet.BIRTH_COUNTRY:
            parts = self._by_country(parts)
        parts[()] = self._everyone - _union(rows for values, rows in parts.items() if values)
        return dict(sorted(parts.items(), key=lambda part: -len(part[1])))

    def _by_country(self, by_place: Mapping[Values, BitMap]) -> dict[Values, BitMap]:
        places = self._index.fetch({place for values in by_place for place in values})
        parts = defaultdict(list)
        for values, rows in by_place.items():
            countries = {country for place in values if place in places for country in places[place].of("P17")}
            parts[tuple(sorted(countries))].append(rows)
        return {countries: _union(bitmaps) for countries, bitmaps in parts.items()}

    def _read_occupations(self, only: frozenset[str] | None) -> dict[str, BitMap]:
        if only is None:
            return self._filed(layout.OCCUPATION)
        stored = self._index.postings(layout.OCCUPATION + qid for qid in only)
        return {key.removeprefix(layout.OCCUPATION): rows for key, rows in stored.items()}

    def _read_filed(self, prefix: str) -> dict[str, BitMap]:
        return {key.removeprefix(prefix): rows for key, rows in self._index.postings_with_prefix(prefix).items()}

    def _filed_under(self, key: str) -> BitMap:
        return self._index.postings([key])[key]

    @cached_property
    def _everyone(self) -> BitMap:
        return self._index.everyone()


def _split(people: BitMap, partitions: list[dict[Values, BitMap]], key: tuple[Values, ...], counts: Counts) -> None:
    left = len(people)
    for values, rows in partitions[0].items():
        if not left:
            return
        if len(partitions) > 1:
            part = people & rows
            _split(part, partitions[1:], (*key, values), counts)
            left -= len(part)
        elif size := people.intersection_cardinality(rows):
            counts[(*key, values)] = size
            left -= size


def _listed(person: Entity) -> Listed:
    return Listed(
        person.qid,
        person.label,
        person.description,
        earliest_year(person.births),
        earliest_year(person.deaths),
        person.is_dead,
        tuple([fact for fact in LISTED_FACTS if not stated_values(person, fact)]),
        len(person.articles),
    )


def _union(bitmaps: Iterable[BitMap]) -> BitMap:
    return BitMap.union(BitMap(), *bitmaps)
