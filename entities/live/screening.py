"""Decides from what a search shows which hits are worth fetching: a whole item is large, and 50 take a request."""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import Indel

from entities.entity import Entity
from entities.live.api import Hit
from entities.live.search_plan import Search
from entities.names.folding import words
from entities.names.name import read_name
from entities.names.variants import forms_of
from entities.source import PersonQuery

MOST_FETCHED, FEWEST_FETCHED = 25, 3
_FEW = 6
# A hit's promise is about the number of words that its name shares with the row's.
_PET_FORM, _LIKE, _INITIAL, _SAME_FIRST_LETTER, _NO_OTHER_WORD = 0.8, 0.7, 0.4, 0.15, 0.3
WORTH_FETCHING, PROMISING = 1.4, 2.0
_YEAR_FITS, _YEAR_DIFFERS = 0.6, -0.05  # Descriptions also give years of office, so a mismatch says little.
_COUNTRY_FITS = 0.1
_YEAR = re.compile(r"\b(?:1[0-9]|20)[0-9]{2}\b")


class Screen:
    def __init__(self, query: PersonQuery) -> None:
        self._query = query
        self._names = [folded for name in query.names if (folded := words(name))]
        self._forms = self._names + [words(variant) for variant in query.variants]
        self._years = [date.year for date in (query.birth, query.death) if date]

    def promise(self, hit: Hit, search: Search, total: int) -> float:
        return (
            self._by_name(hit, len(search.words), total) + self._by_year(hit) + _COUNTRY_FITS * bool(search.countries)
        )

    def _by_name(self, hit: Hit, words_matched: int, total: int) -> float:
        """The engine may have matched a name that it does not show."""
        shown = [folded for text in (hit.label, hit.matched) if (folded := words(text))]
        if not shown:
            return PROMISING if words_matched > 1 else WORTH_FETCHING
        # Among few bearers of a word, the item may reveal a byname or a married name.
        unseen = WORTH_FETCHING if words_matched > 1 or total <= _FEW else 0
        return max([unseen, *(_likeness(name, label) for name in self._forms for label in shown)])

    def _by_year(self, hit: Hit) -> float:
        years = [int(year) for year in _YEAR.findall(hit.description)]
        if not (years and self._years):
            return 0
        fits = any(abs(year - ours) <= 1 for year in years for ours in self._years)
        return _YEAR_FITS if fits else _YEAR_DIFFERS

    def count_namesakes(self, hits: Iterable[Hit]) -> int:
        shown = {hit.qid: set(words(f"{hit.label} {hit.matched}")) for hit in hits}
        return sum(any(map(bearer.issuperset, self._names)) for bearer in shown.values())

    def is_convincing(self, person: Entity) -> bool:
        """Whether a wider search is unlikely to find a better candidate."""
        if self._query.birth:
            return bool(person.births) and self.is_plausible(person)
        ours = [set(read_name(name).search_words) for name in self._query.names]
        theirs = [set(read_name(name).search_words) for name in person.names]
        return any(label == name or (label < name and len(label) > 2) for name in ours for label in theirs)

    def is_plausible(self, person: Entity) -> bool:
        """Whether the name is much like the row's, and the birth does not conflict."""
        if self._query.birth and person.births and not any(map(self._query.birth.agrees_with, person.births)):
            return False
        return any(_likeness(name, label) >= PROMISING for label in map(words, person.names) for name in self._names)


def shortlist(promises: Mapping[str, float]) -> list[str]:
    """The Q-ids to fetch, likeliest first. Equals stay in the engine's order."""
    ranked = sorted(promises, key=lambda qid: -promises[qid])[:MOST_FETCHED]
    return [qid for place, qid in enumerate(ranked) if promises[qid] >= WORTH_FETCHING or place < FEWEST_FETCHED]


def _likeness(name: list[str], label: list[str]) -> float:
    if sorted("".join(name)) == sorted("".join(label)):  # the same words, however they are ordered or joined
        return max(len(name), len(label), 2) + _NO_OTHER_WORD
    common, left = 0.0, list(label)
    for word in sorted(name, key=len, reverse=True):
        best = process.extractOne(word, left, scorer=Indel.normalized_similarity, score_cutoff=_LIKE)
        if best and len(word) > 1:
            common += best[1]
            del left[best[2]]
        elif familiar := next((other for other in left if other in forms_of(word)), None):
            common += _PET_FORM
            left.remove(familiar)
        elif short := next((other for other in left if other.startswith(word) or word.startswith(other)), None):
            common += _INITIAL if min(len(word), len(short)) == 1 else _LIKE
            left.remove(short)
    if not left:
        return common + _NO_OTHER_WORD
    return common + _SAME_FIRST_LETTER * (left[0][0] == name[0][0]) - 0.01 * len(left)
