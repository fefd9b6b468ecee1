"""Finds occupations by meaning, for a text that none of them bears as a name."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Mapping
from math import log

from pyroaring import BitMap

from entities.index import layout
from entities.index.layout import Shelf
from entities.index.reader import Index
from entities.properties import OCCUPATION
from entities.roles import role_query

MOST_ROLES = 20
_SURE_OCCUPATION = 1.15  # typed so, or held by someone
_COMMONEST = 150  # a key of more roles only adds to the score of those found through a rarer one


class RoleSearch:
    def __init__(self, index: Index) -> None:
        self._index = index
        occupations = layout.KIND + OCCUPATION.kind
        postings = index.postings([layout.ROLE, occupations], Shelf.THINGS)
        self._roles, self._occupations = postings[layout.ROLE], postings[occupations]

    def find(self, bearers: Mapping[str, Collection[int]]) -> dict[str, list[int]]:
        """The rows of the best roles, for each text whose bearers include no role."""
        queries = {text: role_query(text) for text, rows in bearers.items() if not self._roles.intersect(BitMap(rows))}
        postings = self._index.postings({key for query in queries.values() for key in query}, Shelf.THINGS)
        return {text: self._best(query, postings) for text, query in queries.items()}

    def _best(self, query: Mapping[str, float], postings: Mapping[str, BitMap]) -> list[int]:
        scores: defaultdict[int, float] = defaultdict(float)
        for key in sorted(query, key=lambda key: len(postings[key])):
            if rows := postings[key]:
                weight = query[key] * log(len(self._roles) / len(rows))
                for row in rows if len(rows) <= _COMMONEST or len(scores) < MOST_ROLES else rows & BitMap(scores):
                    scores[row] += weight
        for row in self._occupations & BitMap(scores):
            scores[row] *= _SURE_OCCUPATION
        return heapq.nlargest(MOST_ROLES, scores, key=scores.__getitem__)
