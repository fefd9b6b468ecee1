"""The words of the names of places, organisations and awards: which say nothing, and which mean the same."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from entities.fact_tables import read_facts
from entities.names.folding import words

_DOTTED_LETTERS = re.compile(r"\b(?:[^\W\d_]\.){2,}|\b(?:[^\W\d_]\.)+[^\W\d_]\b")
_ELIDED = re.compile(r"\b(?:[dl]|dell)['’](?=\w)", re.IGNORECASE)
_SPELLED_UMLAUT = re.compile(r"(?<=[aou])e")
_SHORTEST_CORRECTED = 6
_SHORTEST_WITH_SLIP, _SHORTEST_WITH_TWO = 5, 10
_SHORTEST_ROOT, _LONGEST_ENDING = 4, 4
SLIP, SAME_ROOT = 0.8, 0.6


@cache
def _rows() -> dict[str, list[list[str]]]:
    rows = defaultdict(list)
    for line, heading in read_facts("name_words.txt"):
        rows[heading].append(line.split())
    return rows


@cache
def listed_words(heading: str) -> frozenset[str]:
    """All the words under a heading of `name_words.txt`."""
    return frozenset(word for row in _rows()[heading] for word in row)


@cache
def _meanings() -> dict[str, list[str]]:
    return {word: row for heading in ("type", "common", "number") for row in _rows()[heading] for word in row}


@cache
def _starts() -> tuple[str, ...]:
    return tuple(word.removesuffix("*") for word in _meanings() if word.endswith("*"))


@cache
def _long_english_words() -> list[str]:
    return [word for word, row in _meanings().items() if word == row[0] and len(word) > _SHORTEST_CORRECTED]


@lru_cache(maxsize=1 << 16)
def same_words(word: str) -> tuple[str, ...]:
    """The listed words that mean the same as a folded word, the English one first. None for a proper word."""
    if word in _meanings():
        return tuple(_meanings()[word])
    if word.startswith(_starts()):
        return tuple(_meanings()[next(start for start in _starts() if word.startswith(start)) + "*"])
    if len(word) >= _SHORTEST_CORRECTED:
        near = process.extractOne(word, _long_english_words(), scorer=OSA.distance, score_cutoff=1)
        if near and near[0][0] == word[0]:
            return tuple(_meanings()[near[0]])
    return ()


@lru_cache(maxsize=1 << 16)
def meaning(word: str) -> str:
    """What a folded word is compared as: "university" for "uniwersytet", and "koln" for "koeln"."""
    return same[0] if (same := same_words(word)) else _SPELLED_UMLAUT.sub("", word)


def is_proper(meant: str) -> bool:
    """Whether a word's `meaning` tells one name from another, as "Howard" does and "National" hardly does."""
    return meant not in _meanings() or meant.isdecimal()


def plain_words(text: str) -> list[str]:
    """The folded words, with "M.I.T." as one."""
    if "." in text:
        text = _DOTTED_LETTERS.sub(lambda letters: letters[0].replace(".", "") + " ", text)
    return words(_ELIDED.sub("", text))


def telling_words(text: str) -> list[str]:
    """The folded words without articles, prepositions and legal forms, unless there are no others."""
    said = plain_words(text)
    return [word for word in said if word not in listed_words("empty")] or said


@lru_cache(maxsize=1 << 16)
def meanings(text: str) -> tuple[str, ...]:
    return tuple(map(meaning, telling_words(text)))


@lru_cache(maxsize=1 << 18)
def likeness(one: str, other: str) -> float:
    """1 for the same word, less for a slip of the pen or another ending, and 0 for different words."""
    if one == other:
        return 1.0
    shorter, longer = sorted((len(one), len(other)))
    if shorter < _SHORTEST_ROOT or one.isdecimal():
        return 0.0
    slips = 2 if shorter >= _SHORTEST_WITH_TWO else 1
    if longer >= _SHORTEST_WITH_SLIP and OSA.distance(one, other, score_cutoff=slips) <= slips:
        return SLIP
    root = Prefix.similarity(one, other)
    return SAME_ROOT if root >= max(_SHORTEST_ROOT, shorter - 2, longer - _LONGEST_ENDING) else 0.0
