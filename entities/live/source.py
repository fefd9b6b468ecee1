"""The live wiki as a `Source`."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from entities.entity import HUMAN, Entity
from entities.live import syntax
from entities.live.named import ROUNDS as NAMED_ROUNDS
from entities.live.named import find_named
from entities.live.people import ROUNDS, PeopleFinder
from entities.live.reader import Reader
from entities.live.things import find_names, find_properties, find_things
from entities.names.frequency import share_of_people
from entities.properties import Kind
from entities.source import Found, NotSearched, PersonQuery, SourceUnavailableError, ThingQuery
from entities.things.name_items import NameSort
from entities.wiki_property import WikiProperty
from workspace.settings import Settings

PEOPLE_IF_UNCOUNTED = 13_000_000  # About Wikidata's. Too many errs towards caution: every name counts for less.


class LiveSource:
    rounds = ROUNDS
    named_rounds = NAMED_ROUNDS
    batch_size = 50

    def __init__(self, settings: Settings, cache_file: Path | None, *, thorough: bool = False) -> None:
        """With no `cache_file`, every question goes to the wiki. Raises `MissingContactError`.

        `thorough` spends several times the searches on a row that stays open: for the last look before creating.
        """
        self.description = f"the live wiki at {urlsplit(settings.api_url).netloc}"
        self._reader = Reader(settings, cache_file)
        self._thorough = thorough
        self._survey: tuple[int, bool] | None = None
        self._finder: PeopleFinder | None = None

    def find_people(self, queries: Sequence[PersonQuery], round_number: int) -> Sequence[Found | NotSearched]:
        if isinstance(survey := self._surveyed(), NotSearched):
            return [survey] * len(queries)
        self._finder = self._finder or PeopleFinder(self._reader, *survey, self._thorough)
        return self._finder.find(queries, round_number)

    def find_things(self, texts: Sequence[str], kind: Kind) -> Sequence[tuple[Entity, ...] | NotSearched]:
        if isinstance(survey := self._surveyed(), NotSearched):
            return [survey] * len(texts)
        return find_things(self._reader, texts, kind, has_full_text=survey[1])

    def find_named(
        self, queries: Sequence[ThingQuery], round_number: int
    ) -> Sequence[tuple[Entity, ...] | NotSearched]:
        if isinstance(survey := self._surveyed(), NotSearched):
            return [survey] * len(queries)
        return find_named(self._reader, queries, round_number, has_full_text=survey[1])

    def find_names(self, spellings: Sequence[str], sort: NameSort) -> Sequence[tuple[Entity, ...] | NotSearched]:
        if isinstance(survey := self._surveyed(), NotSearched):
            return [survey] * len(spellings)
        return find_names(self._reader, spellings, sort, has_full_text=survey[1])

    def find_properties(self, texts: Sequence[str]) -> Sequence[tuple[WikiProperty, ...] | NotSearched]:
        return find_properties(self._reader, texts)

    def fetch_properties(self, ids: Collection[str]) -> Mapping[str, WikiProperty]:
        return _existing(self._reader.properties(ids))

    def fetch(self, qids: Collection[str]) -> Mapping[str, Entity]:
        return _existing(self._reader.entities(qids))

    def count_people(self) -> int:
        if isinstance(survey := self._surveyed(), NotSearched):
            raise SourceUnavailableError(survey.reason)
        people, has_full_text = survey
        return max(1, people) if has_full_text else PEOPLE_IF_UNCOUNTED

    def count_bearers(self, word: str) -> float:
        return max(1.0, share_of_people(word) * self.count_people())

    def count_citizens(self, country: str, word: str = "") -> None:
        return None

    def count_holders(self, qid: str) -> int | None:
        return None

    def close(self) -> None:
        self._reader.close()

    def _surveyed(self) -> tuple[int, bool] | NotSearched:
        """How many people the wiki has, and whether it has CirrusSearch.

        A wiki without it takes `haswbstatement:` for a word and finds nothing, which must not pass for "nobody".
        """
        if self._survey is None:
            instance_of, human = self._reader.ids.to_wiki("P31"), self._reader.ids.to_wiki(HUMAN)
            if isinstance(people := self._count(syntax.has_any([(instance_of, human)])), NotSearched):
                return people
            if isinstance(items := people or self._count(f"haswbstatement:{instance_of}"), NotSearched):
                return items
            self._survey = (people, items > 0)
        return self._survey

    def _count(self, text: str) -> int | NotSearched:
        hits = self._reader.search([(text, 1)])[text, 1]
        if isinstance(hits, NotSearched):
            return hits
        return hits.total if hits.is_counted else PEOPLE_IF_UNCOUNTED


def _existing[T](answers: Mapping[str, T | NotSearched | None]) -> dict[str, T]:
    found = {}
    for key, answer in answers.items():
        if isinstance(answer, NotSearched):
            raise SourceUnavailableError(answer.reason)
        if answer is not None:
            found[key] = answer
    return found
