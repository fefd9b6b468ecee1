"""A local index as a `Source`."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

from entities.entity import Entity
from entities.index import layout, people_search
from entities.index.named_search import NamedSearch
from entities.index.reader import Index
from entities.index.thing_search import ThingSearch
from entities.names.keys import country_key
from entities.properties import Kind
from entities.source import Found, PersonQuery, ThingQuery
from entities.things.name_items import NameSort, spelling_key
from entities.wiki_property import WikiProperty, bearers, name_key
from workspace.output.plurals import counted


class IndexSource:
    batch_size = 2000
    named_rounds = 1

    def __init__(self, path: Path) -> None:
        self.index = Index(path)
        self._people = people_search.PeopleSearch(self.index)

    @property
    def description(self) -> str:
        days = max(0, (date.today() - self.index.date).days)
        age = f"{counted(days, 'day')} old"
        return f"the index {self.index.path.name} ({self.index.people:,} people as of {self.index.date}, {age})"

    @property
    def rounds(self) -> int:
        return people_search.ROUNDS

    def find_people(self, queries: Sequence[PersonQuery], round_number: int) -> Sequence[Found]:
        return self._people.find(queries, round_number)

    def find_things(self, texts: Sequence[str], kind: Kind) -> Sequence[tuple[Entity, ...]]:
        return self._things.find(texts, kind)

    def find_named(self, queries: Sequence[ThingQuery], round_number: int) -> Sequence[tuple[Entity, ...]]:
        return [self._named.find(query) for query in queries]

    def find_names(self, spellings: Sequence[str], sort: NameSort) -> Sequence[tuple[Entity, ...]]:
        keys = [spelling_key(sort, spelling) for spelling in spellings]
        found = self.index.name_items(keys)
        return [tuple(found[key].values()) for key in keys]

    def find_properties(self, texts: Sequence[str]) -> Sequence[tuple[WikiProperty, ...]]:
        return [bearers(text, self.index.properties_named(name_key(text))) for text in texts]

    def fetch_properties(self, ids: Collection[str]) -> Mapping[str, WikiProperty]:
        return self.index.properties(ids)

    def fetch(self, qids: Collection[str]) -> Mapping[str, Entity]:
        return self.index.fetch(qids)

    def count_people(self) -> int:
        return self.index.people

    def count_bearers(self, word: str) -> float:
        return self._people.count(word)

    def count_citizens(self, country: str, word: str = "") -> int:
        return self._people.count(country_key(country), word)

    def count_holders(self, qid: str) -> int:
        return self._people.count(layout.OCCUPATION + qid)

    def close(self) -> None:
        self.index.close()

    @cached_property
    def _named(self) -> NamedSearch:
        return NamedSearch(self.index)

    @cached_property
    def _things(self) -> ThingSearch:
        return ThingSearch(self.index)
