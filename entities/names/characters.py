"""Reads a name in Chinese characters as Mandarin, Cantonese, Korean and Japanese."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from entities.names.folding import fold
from entities.names.tables import read_table
from entities.names.vocabulary import vocabulary

HAN_NAME = re.compile(r"[㐀-鿿](?: ?[㐀-鿿々]){1,4}")
_NEAR = 70.0  # in points of rough similarity, out of 100
_LONG_VOWEL = re.compile(r"(?<=o)[ou]|(?<=u)u")


class Character(NamedTuple):
    pinyin: str
    wade_giles: str
    cantonese: str  # as Hong Kong spells names
    hangul: str
    japanese: str  # several, likeliest first
    as_surname: str  # likewise, in any language but Japanese


class Reading(NamedTuple):
    """The spellings of each part of a name in one language, likeliest first."""

    surnames: tuple[str, ...]
    given_names: tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def readings_of(text: str) -> tuple[Reading, ...]:
    """Empty for any other text than a name in Chinese characters."""
    if text.isascii() or not HAN_NAME.fullmatch(text):
        return ()
    signs = re.sub("(.)々", r"\1\1", text.replace(" ", ""))
    characters = [_characters().get(sign) or Character(fold(sign), fold(sign), "", "", "", "") for sign in signs]
    found = []
    if len(signs) < 5:
        found += _chinese_and_korean(characters[: len(signs) // 2], characters[len(signs) // 2 :])
    if len(signs) > 3 or not characters[0].as_surname:
        splits = [text.index(" ")] if text.count(" ") == 1 else {2: [1], 3: [2, 1], 4: [2], 5: [2, 3]}[len(signs)]
        found += [Reading(_japanese(characters[:at]), _japanese(characters[at:])) for at in splits]
    return tuple([reading for reading in found if all(reading)])


def words_read(text: str) -> set[str]:
    """Every word that a name in Chinese characters may be read as."""
    return {word for reading in readings_of(text) for word in (*reading.surnames, *reading.given_names)}


def likeliest_readings(text: str) -> list[str]:
    """One in each language."""
    read = [f"{one.surnames[0]} {one.given_names[0]}".title() for one in readings_of(text)]
    return list(dict.fromkeys(read))


def nearest_reading(text: str, words: Sequence[str]) -> str:
    """The reading that comes closest to the words of a name in Latin letters, in their order. Empty if none is near."""
    best, nearest = _NEAR, ""
    if len(words) > 1:
        last_first, first_first = (words[-1], "".join(words[:-1])), (words[0], "".join(words[1:]))
        for reading, (family, given) in product(readings_of(text), (last_first, first_first)):
            of_surname, surname = max([(ratio(family, one), one) for one in reading.surnames])
            of_own, own = max([(ratio(given, one), one) for one in reading.given_names])
            if (closeness := (of_surname + 2 * of_own) / 3) > best:
                best, nearest = closeness, f"{own} {surname}" if (family, given) == last_first else f"{surname} {own}"
    return nearest.title()


def without_long_vowels(word: str) -> str:
    """Japanese as passports spell it: Sato for Satou."""
    return _LONG_VOWEL.sub("", word)


def _chinese_and_korean(surname: list[Character], given: list[Character]) -> list[Reading]:
    usual = surname[0].as_surname.split() if len(surname) == 1 else []
    found = []
    for language in ("pinyin", "wade_giles", "cantonese", "hangul"):
        if all(getattr(one, language) for one in surname + given):
            family, own = ("".join([getattr(one, language) for one in part]) for part in (surname, given))
            family = vocabulary().surnames.get(family) or fold(family)
            found.append(Reading(tuple(dict.fromkeys([family, *usual])), (fold(own),)))
    return found


def _japanese(characters: list[Character]) -> tuple[str, ...]:
    most = 3 if len(characters) < 3 else 2
    spellings = product(*[one.japanese.split()[:most] for one in characters])
    return tuple([without_long_vowels("".join(parts)) for parts in spellings])


@cache
def _characters() -> dict[str, Character]:
    return {sign: Character(*cells) for sign, *cells in read_table("characters")}
