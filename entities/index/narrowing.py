"""Cuts a group of people down to those whom the rest of a query favours."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from pyroaring import BitMap

from entities.dates import WELL_RECORDED_FROM, Precision
from entities.index import layout
from entities.index.bitmaps import in_any
from entities.names import keys
from entities.names.name import Name, numeral
from entities.source import PersonQuery

_NEAR_YEARS = 5


class Narrowing:
    def __init__(self, query: PersonQuery) -> None:
        birth, death = query.birth, query.death
        self.birthday = keys.birthday_key(birth) if birth and birth.day else ""
        self.years = [keys.birth_key(birth.year)] if birth else []
        self.years += [keys.death_key(death.year)] if death else []
        self.countries = [keys.country_key(qid) for qid in query.countries]
        self.occupations = [layout.OCCUPATION + qid for qid in query.occupations]
        self._dates = [self.birthday, *self.years] if self.birthday else self.years
        self._birth = birth
        self.postings: dict[str, BitMap] = {}

    def wanted_keys(self) -> list[str]:
        return [*self._dates, *self.countries, *(_keys_around(self._birth.year) if self._birth else ())]

    def at_home(self, group: BitMap) -> BitMap:
        """Those who have one of the row's countries, and one of its occupations if it gives any."""
        for wanted in (self.countries, self.occupations or self.countries):
            group = in_any([group & self.postings[key] for key in wanted])
        return group

    def best(self, group: BitMap, limit: int, name: Name, words: Sequence[BitMap]) -> BitMap:
        if len(group) <= limit:
            return group
        chosen, tied = self.favoured(group, limit, name, words)
        chosen.update(islice(tied, limit - len(chosen)))
        return chosen

    def favoured(self, group: BitMap, limit: int, name: Name, words: Sequence[BitMap]) -> tuple[BitMap, BitMap]:
        """Those who stand out, and the next best, of whom there are too many to take all."""
        chosen = BitMap()
        for people, is_liked in self._preferences(name, words):
            better = group & people if is_liked else group - people
            if len(chosen) + len(better) > limit:
                group = better
            elif better:
                chosen |= better
                if len(chosen) == limit:
                    break
                group = group - better
        return chosen, group

    def of_like_age(self, group: BitMap) -> BitMap:
        """Without those who were surely born at another time."""
        birth = self._birth
        if not birth or birth.circa or birth.precision < Precision.YEAR or birth.year < WELL_RECORDED_FROM:
            return group
        dated = group and group & self.postings[keys.DATED]
        return group - (dated - self._born_around(birth.year)) if dated else group

    def _born_around(self, year: int) -> BitMap:
        """Kept among the postings, since the rows of a batch share their years."""
        if (key := f"around:{year}") not in self.postings:
            self.postings[key] = in_any([self.postings[one] for one in _keys_around(year)])
        return self.postings[key]

    def _preferences(self, name: Name, words: Sequence[BitMap]) -> Iterator[tuple[BitMap, bool]]:
        """Sets of people, the most telling first, and whether it is better to be in each."""
        postings = self.postings
        for key in self._dates:
            yield postings[key], True
        if self._birth:
            yield self._born_around(self._birth.year), True
            yield postings[keys.DATED], False
        for people in words:
            yield people, True
        for key in (
            *([ordinal_key(name)] if name.ordinal else []),
            *[word for word in name.words if len(word) == 1],
            *self.countries,
            *[name.words[place] for place in name.optional],
            *map(keys.initial_key, name.words),
            keys.length_key(len(name.words) + bool(name.ordinal)),
            keys.PAIR,
        ):
            yield postings[key], True


def ordinal_key(name: Name) -> str:
    is_generation = name.ordinal < 3 and len(name.core) > 1
    return ("sr", "jr")[name.ordinal - 1] if is_generation else numeral(name.ordinal).lower()


@lru_cache(maxsize=1 << 12)
def _keys_around(year: int) -> tuple[str, ...]:
    return tuple(map(keys.birth_key, range(year - _NEAR_YEARS, year + _NEAR_YEARS + 1)))
