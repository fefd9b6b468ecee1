"""What a shared word is worth in the source at hand."""

from functools import lru_cache
from math import exp, log
from operator import mul

from entities.names.frequency import share_of_people
from entities.source import Source

# A handful of people says nothing about which names are rare, so a small source is read as part of a larger one.
FEWEST_PEOPLE = 200_000
# Most words that were seen once are rarer than that (the Good-Turing correction).
_SEEN_BY_LUCK = 0.6
_UNSEEN_CITIZENS = 50
# The words of one name come from one language, so each further word surprises less.
_DISCOUNTS = (1.0, 0.8, 0.6, 0.45, 0.3, 0.2)

# What two names have in common: each word of the item's, or "" for an initial or the like, with its surprise.
Shared = tuple[tuple[str, float], ...]


class Tabled:
    """Counts by the learned table of words alone, as if among as many people as a large project has."""

    def count_people(self) -> int:
        return FEWEST_PEOPLE

    def count_bearers(self, word: str) -> float:
        return FEWEST_PEOPLE * share_of_people(word)

    def count_citizens(self, country: str, word: str = "") -> None:
        return None


class Rarity:
    def __init__(self, source: Source | Tabled) -> None:
        self._source = source
        people = source.count_people()
        self._imagined = max(FEWEST_PEOPLE - people, 0)
        self._log_people = log(people + self._imagined)
        self.surprise = lru_cache(maxsize=1 << 17)(self._surprise)
        self._surprise_in = lru_cache(maxsize=1 << 16)(self._surprise_among_citizens)

    def _surprise(self, word: str) -> float:
        """Minus the logarithm of the share of people who bear the word."""
        bearers = max(self._source.count_bearers(word), 1) - _SEEN_BY_LUCK
        return self._log_people - log(bearers + self._imagined * share_of_people(word) if self._imagined else bearers)

    def of(self, surprises: list[float]) -> float:
        """Minus the logarithm of how many people would share these words by chance. Below 0, several would."""
        return _together(surprises) - self._log_people

    def among_citizens(self, country: str, shared: Shared) -> float | None:
        """As `of`, for one country's people: far more for Kim in Peru than in Korea. None if the source cannot tell."""
        citizens = self._source.count_citizens(country)
        if citizens is None:
            return None
        there = [min(surprise, self._surprise_in(country, word)) if word else surprise for word, surprise in shared]
        return _together(there) - log(citizens + _UNSEEN_CITIZENS)

    def _surprise_among_citizens(self, country: str, word: str) -> float:
        citizens = self._source.count_citizens(country) or 0
        bearers = max(self._source.count_citizens(country, word) or 0, 1) - _SEEN_BY_LUCK
        # The few people of a small country cannot show that a word is rare there.
        return log(citizens + _UNSEEN_CITIZENS) - log(bearers + _UNSEEN_CITIZENS * exp(-self.surprise(word)))


def _together(surprises: list[float]) -> float:
    return sum(map(mul, sorted(surprises, reverse=True), _DISCOUNTS, strict=False), 0.0)
