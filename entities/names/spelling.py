"""What it costs to spell a word another way: minus the logarithm of how often one person's names differ so."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein

from entities.names.tables import read_table

LATIN = "Latin"
_UNSEEN_CHANGE = 6.5
_MOST_RESPELLINGS = 4

type Change = tuple[str, str]  # letters, in alphabetical order; ^ and $ are the ends of the word


def differences(one: str, other: str) -> Iterator[tuple[str, str, str, str]]:
    """Each stretch in which two words differ: the letter before it, its two spellings, and the letter after it."""
    one, other = f"^{min(one, other)}$", f"^{max(one, other)}$"
    end = other_end = 0
    for start, other_start, size in Levenshtein.editops(one, other).as_matching_blocks():
        if start > end or other_start > other_end:
            yield one[end - 1], one[end:start], other[other_end:other_start], one[start]
        end, other_end = start + size, other_start + size


def changes(before: str, letters: str, others: str, after: str) -> list[Change]:
    """A difference as the table may list it: alone, and with either neighbour."""
    found = (letters, others), (before + letters, before + others), (letters + after, others + after)
    return [(one, other) if one < other else (other, one) for one, other in found]


@lru_cache(maxsize=1 << 17)
def spelling_cost(one: str, other: str, script: str = LATIN) -> float:
    """For two folded words, of which one was written in the script."""
    costs = _costs(script)
    return sum([_cost(costs, *difference) for difference in differences(one, other)])


@lru_cache(maxsize=1 << 16)
def respellings(word: str) -> tuple[str, ...]:
    """The likeliest other spellings that have other consonants, so that an index files them apart."""
    whole = f"^{word}$"
    found = [whole.replace(letters, others)[1:-1] for letters, others, _ in _respellings() if letters in whole]
    return tuple(dict.fromkeys([other for other in found if len(other) > 1]))[:_MOST_RESPELLINGS]


def _cost(costs: dict[Change, float], before: str, letters: str, others: str, after: str) -> float:
    if listed := [costs[change] for change in changes(before, letters, others, after) if change in costs]:
        return min(listed)
    if len(letters) < 2 and len(others) < 2:
        return _UNSEEN_CHANGE
    # Letter by letter, from whichever end fits better.
    return (
        min(
            _cost(costs, before, letters[:1], others[:1], " ") + _cost(costs, " ", letters[1:], others[1:], after),
            _cost(costs, " ", letters[-1:], others[-1:], after) + _cost(costs, before, letters[:-1], others[:-1], " "),
        )
        if max(len(letters), len(others)) < 5
        else 2.5 * _UNSEEN_CHANGE
    )


@cache
def _by_script() -> dict[str, dict[Change, float]]:
    found: dict[str, dict[Change, float]] = defaultdict(dict)
    for script, letters, others, cost in read_table("letters"):
        found[script][letters, others] = float(cost)
    return dict(found)


@cache
def _costs(script: str) -> dict[Change, float]:
    """A script lists only the changes that cost less in it than among Latin letters."""
    return _by_script()[LATIN] | _by_script().get(script, {})


@cache
def _respellings() -> list[list[str]]:
    return read_table("respellings")
