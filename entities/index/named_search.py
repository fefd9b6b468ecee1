"""Finds the places, organisations and awards that a text could name. It only offers them; the linker ranks them."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log

from pyroaring import BitMap
from rapidfuzz import process
from rapidfuzz.distance import OSA

from entities.entity import Entity
from entities.index import layout
from entities.index.layout import Shelf
from entities.index.reader import Index
from entities.source import ThingQuery
from entities.things.sorts import PLACE, STATE, sort_of_classes, types_of_sort
from entities.things.words import likeness, meaning, same_words, telling_words

_MOST_A_NAME = 12
_NAMES_SEARCHED_BY_WORD = 4
_SEED_WORDS = 3
_MOST_SCORED = 400  # rows, for each seed word
_START = 4  # letters that a word shares with its other spellings
_WORTH_OF_OTHER_SPELLING = 0.7
_COST_OF_A_WORD = 0.3  # in the item's label


class NamedSearch:
    def __init__(self, index: Index) -> None:
        self._index = index
        lengths = [f"{layout.LABEL_LENGTH}{length}" for length in range(1, layout.LONGEST_LABEL + 1)]
        self._by_length = list(index.postings(lengths, Shelf.THINGS).values())
        self._of_classes = cache(self._rows_of_classes)
        self._with_word = lru_cache(maxsize=1 << 12)(self._rows_with_word)

    def find(self, query: ThingQuery) -> tuple[Entity, ...]:
        """All that bear one of the names, then those of the classes that share most of the names' rarer words."""
        found = {row: item for named in self._index.things_named(query.names).values() for row, item in named.items()}
        wanted = self._of_classes(query.classes)
        sharing = {row for name in query.names[:_NAMES_SEARCHED_BY_WORD] for row in self._best(name, wanted)}
        return (*found.values(), *self._index.things_at(sharing - found.keys()).values())

    def _best(self, name: str, wanted: BitMap) -> list[int]:
        words = [self._with_word(word) for word in dict.fromkeys(telling_words(name))]
        words = sorted((pair for pair in words if pair[1].intersect(wanted)), key=lambda pair: len(pair[1]))
        rows = BitMap()
        for _, seed in words[:_SEED_WORDS]:
            rows |= _narrowed(seed & wanted, [alike for _, alike in words])
        scores: defaultdict[int, float] = defaultdict(float)
        for same, alike in words:
            rarity = log(1 + self._index.things / len(alike))
            for row in rows & alike:
                scores[row] += rarity if row in same else rarity * _WORTH_OF_OTHER_SPELLING
        for length, of_length in enumerate(self._by_length):
            for row in rows & of_length:
                scores[row] -= length * _COST_OF_A_WORD
        return heapq.nlargest(_MOST_A_NAME, scores, key=scores.__getitem__)

    def _rows_with_word(self, word: str) -> tuple[BitMap, BitMap]:
        """The things with the word or its translation, and those with that or another spelling of it."""
        same = {word, meaning(word)}
        for other in same_words(word):
            same.update(self._index.words_starting(other[:-1]) if other.endswith("*") else [other])
        near = []
        if len(word) >= _START and not same_words(word):
            starting = self._index.words_starting(meaning(word)[: _START - 1])
            close = process.extract(word, starting, scorer=OSA.distance, score_cutoff=_START, limit=None)
            near = [other for other, _, _ in close if likeness(meaning(word), meaning(other))]
        postings = self._index.postings([*same, *near], Shelf.THINGS)
        return BitMap.union(*(postings[key] for key in same)), BitMap.union(*postings.values())

    def _rows_of_classes(self, classes: tuple[str, ...]) -> BitMap:
        """The things of the classes or of their sort, and those without a type, which may be of any."""
        if not classes:
            return BitMap.union(*self._by_length)
        sort = sort_of_classes(classes)
        sorts = (PLACE, STATE) if sort == PLACE else (sort,)
        types = self._index.subclasses(*classes, *types_of_sort(sort))
        keys = [layout.UNTYPED, *(layout.KIND + one for one in sorts), *(layout.TYPE + qid for qid in types)]
        return BitMap.union(*self._index.postings(keys, Shelf.THINGS).values())


def _narrowed(rows: BitMap, others: Sequence[BitMap]) -> BitMap:
    """Few enough rows to score: those with the other words too, the rarest first, as far as any row has them."""
    for other in others:
        if len(rows) > _MOST_SCORED and rows.intersect(other):
            rows &= other
    return rows[:_MOST_SCORED]
