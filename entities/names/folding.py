"""Reduces a name in any script to plain lower-case words."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

_JOINERS = re.compile("['`´‘’ʻʼʾʿ\u00ad\u200b-\u200f\u2060\ufeff\u01c0-\u01c3]")  # ends in the click letters
_ASCII_WORDS = re.compile(r"[a-z0-9]+")
_SEPARATORS = re.compile(r"[\s\-‐-―_.,;:/\\()\[\]{}\"“”„«»·・•&+|!?*，、。（）]+")


def spelled_words(text: str) -> list[str]:
    """The words in lower case, with their accents and in their own script."""
    composed = unicodedata.normalize("NFKC", text.replace("´", ""))  # which would make that apostrophe a space
    return [word for word in _SEPARATORS.split(_JOINERS.sub("", composed.lower())) if word]


def words(text: str) -> list[str]:
    """The words in ASCII letters and digits."""
    if text.isascii():
        return _ASCII_WORDS.findall(text.lower().replace("'", "").replace("`", ""))
    return [folded for word in spelled_words(text) if (folded := fold(word))]


@lru_cache(maxsize=1 << 18)
def fold(word: str) -> str:
    return "".join(_ASCII_WORDS.findall(anyascii(word).lower()))
