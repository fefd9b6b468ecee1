"""The keys under which an index files a person. Changing them changes the index's format."""

import re
from functools import lru_cache
from string import ascii_lowercase, digits

from entities.dates import Date
from entities.entity import Entity
from entities.names.characters import words_read
from entities.names.name import name_words, without_qualifier
from entities.names.sound import compounds, joinings, skeleton, sound

DATED = "b:"
LONGEST_COUNTED = 5

_LETTERS = ascii_lowercase + digits
_HYPHENATED = re.compile(r"\w+-\w+")


def person_keys(person: Entity) -> set[str]:
    keys: set[str] = set()
    for name in person.names:
        found = name_words(without_qualifier(name))
        keys.add(length_key(len(found)))
        if len(found) > 2:
            keys.update([skeleton_key(word) for run in compounds(found) for word in joinings(run)])
        if "-" in name:
            found += ["".join(name_words(pair)) for pair in _HYPHENATED.findall(name)]
        for word in (*found, *words_read(name)):
            keys.update(_word_keys(word))
    for date in person.births:
        keys.update((DATED, birth_key(date.year)))
        if date.day:
            keys.add(birthday_key(date))
    keys.update(death_key(date.year) for date in person.deaths)
    keys.update(map(country_key, person.citizenships))
    return keys


@lru_cache(maxsize=1 << 18)
def _word_keys(word: str) -> tuple[str, ...]:
    if len(word) < 2:
        return word, initial_key(word)
    # A word that is its own sound is found under itself.
    return word, initial_key(word), skeleton_key(word), word if sound(word) == word else sound_key(word)


def sound_key(word: str) -> str:
    return f"~{sound(word)}"


def skeleton_key(word: str) -> str:
    return f"#{skeleton(word)}"


def initial_key(word: str) -> str:
    return f"^{word[:1]}"


def length_key(words: int) -> str:
    return f"n:{min(words, LONGEST_COUNTED)}"


def birth_key(year: int) -> str:
    return f"b:{year}"


def birthday_key(date: Date) -> str:
    return f"b:{date.year}-{date.month}-{date.day}"


def death_key(year: int) -> str:
    return f"d:{year}"


def country_key(qid: str) -> str:
    return f"c:{qid}"


SINGLE, PAIR = length_key(1), length_key(2)
# Nearly every search needs these.
COMMON_KEYS = (DATED, *map(length_key, range(LONGEST_COUNTED + 1)), *_LETTERS, *map(initial_key, _LETTERS))
