"""Estimates how common a word is in people's names, for a source that is too small or too dear to count in."""

from functools import cache

from entities.names.tables import read_table

# By length, up to the last entry: one in how many people bears a word that is too rare to be listed.
_ONE_IN = (300, 300, 20_000, 25_000, 30_000, 35_000, 40_000, 50_000, 60_000, 80_000, 100_000)


@cache
def _shares() -> dict[str, float]:
    return {word: 1 / int(one_in) for word, one_in, _ in read_table("words")}


@cache
def given_names() -> frozenset[str]:
    """The common words that seldom end a name."""
    return frozenset([word for word, _, place in read_table("words") if place == "given"])


def share_by_length(word: str) -> float:
    return 1 / _ONE_IN[min(len(word), len(_ONE_IN) - 1)]


def share_of_people(word: str) -> float:
    return _shares().get(word) or share_by_length(word)
