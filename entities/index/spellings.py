"""Who bears a word in another spelling."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from pyroaring import BitMap

from entities.index.bitmaps import in_any
from entities.names import keys
from entities.names.sound import compounds, joinings, sound
from entities.names.spelling import respellings
from entities.names.variants import likely_forms

_SHORTEST_PART = 3
_WORDS_KEPT = 256  # a common word's bearers take a megabyte

# For a word: the people who bear it in a known other form, and in any form that may be it.
Spellings = Callable[[str], tuple[BitMap, BitMap]]


def spellings_in(postings: Mapping[str, BitMap]) -> Spellings:
    @lru_cache(maxsize=_WORDS_KEPT)
    def bearers(word: str) -> tuple[BitMap, BitMap]:
        own, others, skeletons = _keys_of(word)
        parts = [postings[part] for part in _parts(word)]
        split = [head & tail for head, tail in zip(parts[::2], parts[1::2], strict=True) if head and tail]
        known = in_any([*[postings[key] for key in others], *split])
        return in_any([known, *[postings[key] for key in own]]), in_any([known, *[postings[key] for key in skeletons]])

    return bearers


def spelling_keys(word: str) -> list[str]:
    """What `spellings_in` reads for the word."""
    own, others, skeletons = _keys_of(word)
    return [*own, *others, *skeletons, *_parts(word)]


@lru_cache(maxsize=1 << 12)
def joined_keys(words: tuple[str, ...]) -> list[tuple[Sequence[str], str]]:
    """Neighbouring words, and the key that they would have as one."""
    runs = [*(pair for pair in pairwise(words) if min(map(len, pair)) > 1), *compounds(words)]
    return [(run, keys.skeleton_key(word)) for run in runs for word in joinings(run)]


@lru_cache(maxsize=1 << 16)
def _keys_of(word: str) -> tuple[set[str], set[str], set[str]]:
    """The keys of the word's own sounds, of its other forms, and of its consonants, which cover the sounds."""
    spelled = [word, *respellings(word)]
    own = {word, *map(sound, spelled), *map(keys.sound_key, spelled)}
    return own, set(likely_forms(word)), set(map(keys.skeleton_key, spelled))


@lru_cache(maxsize=1 << 16)
def _parts(word: str) -> list[str]:
    """Each way to split the word in two: head, tail, head, tail..."""
    return [part for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) for part in (word[:at], word[at:])]
