"""Spellings that do not depend on who romanised a word."""

import re
from collections.abc import Sequence
from functools import lru_cache

# Longest first, since the first that fits is taken.
_SPELLINGS = {
    "shch": "c", "tsch": "c", "dsch": "j", "szcz": "c", "tch": "c", "sch": "s", "dzh": "j", "chh": "c", "oee": "oi",
    "ch": "c", "cz": "c", "tj": "c", "sh": "s", "sz": "s", "sj": "s", "zh": "j", "dj": "j", "ts": "s", "tz": "s",
    "ph": "f", "th": "t", "dh": "d", "bh": "b", "gh": "g", "kh": "k", "jh": "j", "rh": "r", "ck": "k", "qu": "k",
    "ce": "se", "ci": "si", "cy": "si", "ou": "u", "oo": "u", "oe": "u", "ee": "i", "ij": "i", "ow": "ov",
    "c": "k", "q": "k", "x": "ks", "w": "v", "y": "i", "z": "s",
}  # fmt: skip
_ARTICLES = frozenset({"al", "el", "ul", "ol", "ad", "ed", "ud", "ar", "er", "ur", "as", "es", "us", "uz"})
_SERVANT_OF_THE = frozenset({"abdul", "abdel", "abdol", "abdal"})
_SPELLING = re.compile("|".join(_SPELLINGS))
_DOUBLED = re.compile(r"(.)\1+")
_CONSONANT_CLASSES = str.maketrans("bdgcjv", "ptkssf", "aeiouh")


@lru_cache(maxsize=1 << 18)
def sound(word: str) -> str:
    """Equal for Noor and Nur, Aleksandr and Alexandr, Soekarno and Sukarno."""
    if word.endswith(("ff", "ic")):
        word = word[:-2] + ("v" if word[-1] == "f" else "ich")
    if word.startswith("hs"):
        word = "x" + word[2:]  # Wade-Giles
    respelled = _DOUBLED.sub(r"\1", _SPELLING.sub(_respell, word))
    return respelled[:-1] if len(respelled) > 3 and respelled[-1] == "h" else respelled


@lru_cache(maxsize=1 << 18)
def skeleton(word: str) -> str:
    """The classes of a word's consonants: equal for Mohamed and Muhammad, Gim and Kim."""
    heard = sound(word)
    lead = "h" if heard[:1] == "h" else "a" if heard[:1] in "aeiou" else ""
    # Several languages add an s to a name: Zemans, Marcus, Georgios.
    return lead + (heard[:-1] if len(heard) > 4 and word[-1] == "s" else heard).translate(_CONSONANT_CLASSES)


def joinings(run: Sequence[str]) -> list[str]:
    """Neighbouring words as one. The Arabic article loses its l before some letters: Nur al-Din, Nuruddin."""
    head, last = "".join(run[:-1]), run[-1]
    has_article = head.endswith(("al", "el", "ul", "ol")) and (len(run[-2]) == 2 or head.startswith("abd"))
    return [head + last, head[:-1] + last] if has_article and last[0] in "dnrstz" else [head + last]


def compounds(words: Sequence[str]) -> list[Sequence[str]]:
    """The runs around an Arabic article, which others write as one word: Nur al Din, Abdul Rauf."""
    around = [words[at - 1 : at + 2] for at in range(1, len(words) - 1) if words[at] in _ARTICLES]
    return around + [words[at : at + 2] for at in range(len(words) - 1) if words[at] in _SERVANT_OF_THE]


def _respell(found: re.Match[str]) -> str:
    return _SPELLINGS[found[0]]
