"""Answers queries with the linker."""

from collections.abc import Callable, Mapping
from threading import Lock

from msgspec.structs import replace

from catalogues.record import Hints, Record
from catalogues.values.addresses import is_qid, read_qid
from entities.entity import Entity
from entities.properties import OCCUPATION, PERSON, Kind
from entities.source import Source, SourceUnavailableError
from linker.linking import Linker
from linker.people.date_evidence import lifespan_text
from linker.results import CANDIDATES_SHOWN, Candidate, Ranking, Suggestion, Verdict
from minoritybot.reconcile.properties import read_records
from minoritybot.reconcile.queries import MOST_QUERIES, Query

_MOST_WARNINGS = 100
_MOST_SUGGESTED = 20
_LIVE_BATCH = 10  # a client stops waiting while the wiki is asked about more


class Service:
    """One request at a time uses the linker. `warn` is told once of each value that was set aside."""

    def __init__(self, source: Source, remembered: Mapping[tuple[Kind, str], str], warn: Callable[[str], None]) -> None:
        self._source = source
        self._linker = Linker(source, remembered)
        self._warn = warn
        self._warned: set[str] = set()
        self._lock = Lock()
        self.batch_size = MOST_QUERIES if source.batch_size >= MOST_QUERIES else _LIVE_BATCH

    def rank(self, batch: Mapping[str, Query]) -> dict[str, Ranking | None]:
        """Raises `SourceUnavailableError` rather than answer in part: an empty result would read as "no such item"."""
        asked = {key: query for key, query in batch.items() if query.kinds and query.query.strip()}
        with self._lock:
            found = self._given_people({key: one for key, one in asked.items() if is_qid(one.query.strip())})
            named = {key: one for key, one in asked.items() if not is_qid(one.query.strip())}
            found |= self._people({key: one for key, one in named.items() if PERSON in one.kinds})
            still_open = [
                key for key, one in asked.items() if OCCUPATION.kind in one.kinds and _chance(found.get(key)) < 0.5
            ]
            terms = self._linker.terms.rank_texts(OCCUPATION.kind, [asked[key].query.strip() for key in still_open])
        for ranking in (*found.values(), *terms):
            if ranking.suggestion is Suggestion.NOT_SEARCHED:
                raise SourceUnavailableError(ranking.note)
        for key, term in zip(still_open, terms, strict=True):
            if key not in found or _chance(term) >= 0.5:
                found[key] = term
        return {key: found.get(key) for key in batch}

    def suggest(self, query: Query) -> Ranking | None:
        """Someone who searches by hand has seen the first five already, so further people follow them."""
        ranking = self.rank({"": query})[""]
        if not ranking or ranking.kind != PERSON or len(ranking.candidates) < CANDIDATES_SHOWN:
            return ranking
        with self._lock:
            (search,) = self._linker.people.search(self._linker.subjects([Record(1, name=query.query)], [()], Hints()))
        shown = {one.qid for one in ranking.candidates}
        further = [
            Candidate(one.person.qid, one.person.label, 0.0, one.person.description, dates=lifespan_text(one.person))
            for one in search.comparisons
            if one.person.qid not in shown and one.name_verdict is not Verdict.CONFLICTS
        ]
        return replace(ranking, candidates=(*ranking.candidates, *further)[:_MOST_SUGGESTED])

    def item(self, qid: str) -> tuple[Entity, list[str]] | None:
        """With the labels of its citizenships and occupations."""
        with self._lock:
            if not (item := self._source.fetch([qid]).get(qid)):
                return None
            facts = (*item.occupations, *item.citizenships)
            known = self._source.fetch(facts)
        return item, [known[fact].label for fact in facts if fact in known]

    def _people(self, queries: Mapping[str, Query]) -> dict[str, Ranking]:
        if not queries:
            return {}
        keys = list(queries)
        records, warnings = read_records(list(queries.values()))
        for warning in warnings:
            if warning not in self._warned and len(self._warned) < _MOST_WARNINGS:
                self._warned.add(warning)
                self._warn(warning)
        links = self._linker.link_records(list(records.values()), Hints())
        for link in links:
            if failed := [term for term in link.terms if term.suggestion is Suggestion.NOT_SEARCHED]:
                raise SourceUnavailableError(failed[0].note)
        return {keys[place]: link.person for place, link in zip(records, links, strict=True) if link.person}

    def _given_people(self, queries: Mapping[str, Query]) -> dict[str, Ranking]:
        """A cell that is a Q-id leaves nothing to rank."""
        qids = {key: read_qid(one.query.strip()) for key, one in queries.items() if PERSON in one.kinds}
        items = self._source.fetch(set(qids.values())) if qids else {}
        return {
            key: Ranking(PERSON, qid, Suggestion.MATCH, (Candidate(item.qid, item.label, 1.0, item.description),))
            for key, qid in qids.items()
            if (item := items.get(qid)) and item.is_person
        }


def _chance(ranking: Ranking | None) -> float:
    return ranking.candidates[0].probability if ranking and ranking.candidates else 0.0
