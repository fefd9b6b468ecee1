"""Builds queries for CirrusSearch. A user's text enters them only as plain words or as a checked value."""

import re
import unicodedata
from collections.abc import Iterable

# The engine takes 300 characters besides keywords.
MAX_WORDS, MAX_WORD_LENGTH = 7, 40
_APOSTROPHES = re.compile("[`´‘’ʻʼʾʿ]")
_OUTER_APOSTROPHES = re.compile("^'+|(?<![א-ת])'+$")  # one that ends a Hebrew word is part of it
_ACCENTED = re.compile(r"LATIN (?:SMALL|CAPITAL) LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
_PLAIN_VALUE = re.compile(r'[^"|*\\?\x00-\x1f]{1,200}')
_PROPERTY = re.compile(r"P[1-9][0-9]*")


def search_words(text: str) -> list[str]:
    """The words in lower case, which also disarms AND, OR and NOT.

    Latin letters lose their accents, because a word with accents finds only itself and one without finds both.
    Other letters, such as ə and ŋ, stay, since the engine folds them in its own way.
    Other scripts stay as they are: the engine does not transliterate.
    """
    plain = "".join(map(_plain, unicodedata.normalize("NFKC", _APOSTROPHES.sub("'", text))))
    words = [_OUTER_APOSTROPHES.sub("", word)[:MAX_WORD_LENGTH] for word in plain.lower().split()]
    return list(dict.fromkeys(filter(None, words)))


def _plain(character: str) -> str:
    if character.isascii():
        return character if character.isalnum() or character == "'" else " "
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if accented := _ACCENTED.fullmatch(name):
        return accented[1]
    if category == "Cf" or name.startswith("COMBINING"):
        return ""
    return character if category[0] in "LMN" else " "


def all_of(words: Iterable[str], fuzzy: bool = False) -> str:
    """`words` come from `search_words`. A fuzzy word may be two edits away, but not in its first two letters."""
    return " ".join([f"{word}~" if fuzzy and word.isalpha() else word for word in words][:MAX_WORDS])


def phrase(text: str) -> str:
    """The words of a text, to be found together and in their order. Empty if it has none."""
    said = " ".join(word for part in text.split() for word in search_words(part))
    return f'"{said}"' if said else ""


def lacks(property_id: str) -> str:
    return f"-haswbstatement:{property_id}"


def is_searchable(property_id: str, value: str) -> bool:
    return bool(_PROPERTY.fullmatch(property_id) and _PLAIN_VALUE.fullmatch(value))


def has_any(statements: Iterable[tuple[str, str]]) -> str:
    """Items with any of these (property, value) pairs, each of which `is_searchable`."""
    alternatives = "|".join(f"{property_id}={value}" for property_id, value in statements)
    return f'haswbstatement:"{alternatives}"' if re.search(r"\s", alternatives) else f"haswbstatement:{alternatives}"
