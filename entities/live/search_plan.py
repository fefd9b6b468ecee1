"""Chooses the next search for a person.

The engine returns only items that have every word asked for, so each word is a chance to miss, while too few words
give more hits than a reply shows. The plan lists the forms in which an item may bear the name (each word kept,
respelled or dropped) with their chances, and picks the search most likely to show a form not yet ruled out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import exp, pow, prod
from typing import NamedTuple

from entities.live.syntax import search_words
from entities.names.folding import fold
from entities.names.frequency import share_by_length, share_of_people
from entities.names.name import Script, read_name, script_of
from entities.source import PersonQuery

REPLY_SIZE = 500
FUZZY_REPLY_SIZE = 10  # Fuzzy hits come without labels, so each must be fetched.
MOST_WORDS = 5

# The chances are hand-set. They order searches and say when to stop, but never enter a candidate's probability.
_KEPT_AT_AN_END, _KEPT_IN_THE_MIDDLE = 0.85, 0.55
_RESPELLED, _RESPELLED_A_LETTER, _ALL_RESPELLED = 0.035, 0.002, 0.002
_FIRST_SHORTENED = 0.08  # to a pet form or an initial, which no fuzzy search finds
_KNOWN_BY_ONE_WORD = 0.02
_FUZZY_FINDS = 0.5
_WEIGHT_OF_ALIAS, _WEIGHT_OF_VARIANTS = 0.3, 0.03
_ITEM_HAS_COUNTRY, _SHARE_OF_COUNTRY = 0.7, 0.03
_DESCRIPTION_HAS_YEAR, _SHARE_OF_YEAR = 0.35, 0.003
_WORDS_GO_TOGETHER = 15  # The words of one name share a language, and so meet more often than by chance.
_FUZZY_WIDENS = 5
_SHARPNESS = 1.5  # Low, since an estimate of the hits can be far off.


class Effort(NamedTuple):
    least_gain: float  # a search is worth a request if it has this chance to find a person who has an item
    most_searches: int


USUAL = Effort(0.08, 3)
PERSISTENT = Effort(0.015, 5)  # for a row without a candidate, or with more namesakes than a reply shows
BEFORE_CREATING = Effort(0.0005, 12)


class Search(NamedTuple):
    words: tuple[str, ...]
    fuzzy: bool = False
    year: str = ""  # of birth, which many descriptions give
    countries: tuple[str, ...] = ()

    @property
    def reply_size(self) -> int:
        return FUZZY_REPLY_SIZE if self.fuzzy else REPLY_SIZE

    def is_wider_than(self, other: Search) -> bool:
        return (
            set(self.words) <= set(other.words)
            and self.fuzzy >= other.fuzzy
            and self.year in ("", other.year)
            and self.countries in ((), other.countries)
        )


class _Form(NamedTuple):
    exact: frozenset[str]
    near: frozenset[str]  # the exact words, and those that a fuzzy search finds
    has_year: bool
    has_country: bool

    def is_found_by(self, search: Search) -> bool:
        return (
            (self.near if search.fuzzy else self.exact).issuperset(search.words)
            and (self.has_year or not search.year)
            and (self.has_country or not search.countries)
        )


class Plan:
    def __init__(self, query: PersonQuery, people: int) -> None:
        self._people = max(people, 1)
        self._chances: dict[_Form, float] = defaultdict(float)
        self._options: dict[Search, None] = {}
        self._searches = 0
        self._counted: dict[str, float] = {}  # shares that a search has shown, which replace the estimates
        self._year = str(query.birth.year) if query.birth and query.birth.year > 999 else ""
        self._countries = query.countries
        # The learned figure is for whole names, of which a short word or two seldom vary.
        self._more_respelled = exp(2 * max(query.respelling, 0))
        names = list(dict.fromkeys(filter(None, map(name_words, query.names))))
        if query.names and {script_of(name) for name in query.names} == {Script.ALPHABET}:
            names.append(name_words(" ".join(read_name(query.names[0]).words)))  # the engine does not transliterate
        # Items often have a name in one script only, so the first name in another is as likely as the main one.
        main = [*names[:1], *[words for words in names if not words[0].isascii()][:1]]
        weights = [1 if words in main else _WEIGHT_OF_ALIAS for words in names]
        for words, weight in zip(names, weights, strict=True):
            self._add(words, weight / sum(weights))
            if (joined := tuple(word.replace("'", "") for word in words)) != words:
                self._add(joined, _WEIGHT_OF_ALIAS * weight / sum(weights))
        guesses = [words for words in map(name_words, query.variants) if not any(map(set(words).issubset, names))]
        for words in guesses if names else ():
            self._add(words, _WEIGHT_OF_VARIANTS * self._more_respelled / len(guesses))

    @property
    def doubt(self) -> float:
        """The chance that the person's item, if there is one, was shown by no search so far."""
        return sum(self._chances.values())

    def next_search(self, effort: Effort) -> Search | None:
        if self._searches >= effort.most_searches:
            return None
        # Fuzzy search is dear for the engine and ranks badly, so it never comes first.
        options = [search for search in self._options if self._searches or not search.fuzzy]
        gains = {search: self._chance_to_match(search) * self._chance_to_show(search) for search in options}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] >= effort.least_gain else None

    def rule_out(self, search: Search, shown: int, total: int) -> None:
        self._searches += 1
        self._options.pop(search, None)
        if shown < total:
            self._options = {other: None for other in self._options if not other.is_wider_than(search)}
        if search == Search(search.words[:1]) and search.words:
            self._counted[search.words[0]] = (total + 1) / self._people
        for form in self._chances:
            if form.is_found_by(search):
                self._chances[form] *= 1 - shown / total if total else 0

    def _add(self, words: Sequence[str], weight: float) -> None:
        years = _either(_DESCRIPTION_HAS_YEAR if self._year else 0)
        countries = _either(_ITEM_HAS_COUNTRY if self._countries else 0)
        forms = _forms(words, self._more_respelled)
        for (exact, near, chance), (year, of_year), (country, of_country) in product(forms, years, countries):
            self._chances[_Form(exact, near, year, country)] += weight * chance * of_year * of_country
        for size in sorted({1, 2, 3, len(words)}):
            for some in combinations(words, size):
                narrowed = [Search(some, year=self._year), Search(some, countries=self._countries)]
                self._options |= dict.fromkeys([Search(some), Search(some, fuzzy=True), *narrowed])

    def _chance_to_match(self, search: Search) -> float:
        return sum([chance for form, chance in self._chances.items() if chance and form.is_found_by(search)])

    def _chance_to_show(self, search: Search) -> float:
        shares = [self._counted.get(word) or share_of_people(fold(word)) for word in search.words]
        if search.fuzzy:  # A word's neighbours are as common as words of its length, however rare it is itself.
            shares = [
                share + _FUZZY_WIDENS * share_by_length(word) for share, word in zip(shares, search.words, strict=True)
            ]
        shares += [_SHARE_OF_COUNTRY] * bool(search.countries)
        hits = self._people * prod(shares) * _WORDS_GO_TOGETHER ** (len(shares) - 1)
        return 1 / (1 + pow(hits * (_SHARE_OF_YEAR if search.year else 1) / search.reply_size, _SHARPNESS))


def name_words(text: str) -> tuple[str, ...]:
    """Without initials, particles and the like, unless one word would be left. Of a long name, both ends."""
    name, words = read_name(text), search_words(text)
    minor = set(name.words) - set(name.search_words)
    if name.ordinal and len(words) > 1 and fold(words[-1]) not in name.words:
        words.pop()
    core = [word for word in words if word not in minor or not word.isascii()]
    core = core if len(core) > 1 else words
    return tuple(core if len(core) <= MOST_WORDS else core[:2] + core[2 - MOST_WORDS :])


def _either(chance: float) -> list[tuple[bool, float]]:
    return [(True, chance), (False, 1 - chance)] if chance else [(False, 1.0)]


def _forms(words: Sequence[str], more_respelled: float) -> Iterator[tuple[frozenset[str], frozenset[str], float]]:
    """An item nearly always has two of the words at least, and one of them, or seldom all, may be respelled."""
    forms = []
    kept = dict.fromkeys(words, _KEPT_IN_THE_MIDDLE) | dict.fromkeys((words[0], words[-1]), _KEPT_AT_AN_END)
    initials = {word for word in words if len(word) == 1 and word.isascii()}
    for size in range(1, len(words) + 1):
        for some in map(frozenset, combinations(words, size)):
            if some <= initials and size < len(words):
                continue
            chance = prod(kept[word] if word in some else 1 - kept[word] for word in words)
            chance *= _KNOWN_BY_ONE_WORD if size == 1 else 1
            all_respelled = chance * _ALL_RESPELLED * more_respelled**2
            forms += [(some, some, chance), (frozenset(), some, all_respelled / 2)]
            forms.append((frozenset(), frozenset(), all_respelled / 2))
            for word in sorted(some):
                respelled = chance * more_respelled * (_RESPELLED + _RESPELLED_A_LETTER * len(word))
                forms.append((some - {word}, some, respelled * _FUZZY_FINDS))
                shortened = chance * _FIRST_SHORTENED * (word == words[0] and size > 1)
                forms.append((some - {word}, some - {word}, respelled * (1 - _FUZZY_FINDS) + shortened))
    total = sum(chance for _, _, chance in forms)
    return ((exact, near, chance / total) for exact, near, chance in forms)
