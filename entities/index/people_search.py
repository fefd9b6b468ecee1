"""Finds likely people in an index: by the words as written in the first round, and more widely in the second."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from pyroaring import BitMap
from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.process import extractOne
from rapidfuzz.utils import default_process

from entities.entity import Entity
from entities.index.reader import Index
from entities.index.shortlist import MOST_NAMESAKES, Shortlist
from entities.index.spellings import spellings_in
from entities.names import keys
from entities.names.characters import likeliest_readings
from entities.names.name import name_words
from entities.source import Found, PersonQuery

ROUNDS = 2
_MOST_SIMILAR = 3
_SIMILAR, _FAINTLY_SIMILAR = 68, 52  # in points of rough similarity, out of 100


class PeopleSearch:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._latest: Mapping[str, BitMap] = {}
        self.count = lru_cache(maxsize=1 << 18)(self._count)

    def find(self, queries: Sequence[PersonQuery], round_number: int) -> list[Found]:
        shortlists = [Shortlist(query) for query in queries]
        wanted = {key for shortlist in shortlists for key in shortlist.wanted_keys(is_wide=round_number > 0)}
        known = {**self._latest, **self._always} if round_number else self._always
        self._latest = postings = self._index.postings(wanted - known.keys())
        postings.update(known)
        if round_number == 0:
            for shortlist in shortlists:
                shortlist.start(postings)
            return self._with_supplied(queries, shortlists)
        spellings = spellings_in(postings)
        for shortlist in shortlists:
            shortlist.widen(postings, spellings)
        guessed = [rows for one in shortlists for _, rows in (*one.guesses, *one.born_that_day)]
        people = self._index.people_at(set().union(*guessed, *[one.rows for one in shortlists]))
        for one in shortlists:
            one.rows |= _look_alike(one.guesses, one.rows, people, _SIMILAR)
            one.rows |= _look_alike(one.born_that_day, one.rows, people, _FAINTLY_SIMILAR)
        return [Found(tuple([people[row] for row in one.rows])) for one in shortlists]

    def _count(self, key: str, within: str = "") -> int:
        """How many people are under a key, or under two. The latest search has usually read them."""
        postings = self._latest
        if not within and key not in postings:
            return self._index.sizes([key])[key]
        if key not in postings or (within and within not in postings):
            postings = self._index.postings([key, within])
        return postings[key].intersection_cardinality(postings[within]) if within else len(postings[key])

    @cached_property
    def _always(self) -> dict[str, BitMap]:
        return self._index.postings(keys.COMMON_KEYS)

    def _with_supplied(self, queries: Sequence[PersonQuery], shortlists: Sequence[Shortlist]) -> list[Found]:
        """Adds the people whom the rows' own identifiers, articles and Q-ids lead to."""
        index = self._index
        by_identifier = index.rows_by_identifier({pair for query in queries for pair in query.identifiers})
        by_article = index.rows_by_article({query.article for query in queries if query.article})
        by_qid = index.fetch({query.qid for query in queries if query.qid})
        rows_by_qid = index.rows_of(by_qid)
        for query, shortlist in zip(queries, shortlists, strict=True):
            for pair in query.identifiers:
                shortlist.rows.update(by_identifier[pair][:MOST_NAMESAKES])
            if query.article in by_article:
                shortlist.rows.add(by_article[query.article])
            if query.qid in rows_by_qid:
                shortlist.rows.add(rows_by_qid[query.qid])
        people = index.people_at({row for shortlist in shortlists for row in shortlist.rows})
        return [
            Found(
                people=tuple([people[row] for row in shortlist.rows]),
                by_article=people[by_article[query.article]].qid if query.article in by_article else "",
                by_qid=query.qid if query.qid in by_qid else "",
                namesakes=shortlist.namesakes,
            )
            for query, shortlist in zip(queries, shortlists, strict=True)
        ]


def _look_alike(
    guesses: Sequence[tuple[str, BitMap]], chosen: BitMap, people: Mapping[int, Entity], cutoff: int
) -> BitMap:
    """The best of the guesses, by a rough comparison that costs a twentieth of the linker's."""
    best: dict[int, float] = {}
    for text, rows in guesses:
        for row in rows:
            person = people[row]
            names = (*_plain(person.label), *person.labels, *person.aliases)
            if hit := extractOne(text, names, scorer=token_sort_ratio, processor=default_process, score_cutoff=cutoff):
                best[row] = max(best.get(row, 0), hit[1])
    return BitMap(sorted(best.keys() - chosen, key=lambda row: (-best[row], row))[:_MOST_SIMILAR])


@lru_cache(maxsize=1 << 16)
def _plain(text: str) -> list[str]:
    if text.isascii() and "-" not in text:
        return [text]
    return likeliest_readings(text) or [" ".join(name_words(text))]
