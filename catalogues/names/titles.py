"""The words around a name: titles before it, a suffix and degrees after it, and words that stand for no name."""

import re
from collections.abc import Sequence

from catalogues.names.words import bare, listed, phrase_at

_ABBREVIATION = re.compile(r"(?:[A-Za-z]{1,4}\.)+[A-Za-z]{0,4}|[A-Z]{1,4}")
_GAP = re.compile(r"[?_.…*\-–—]+")
_NUMERALS = ("ii", "iii", "iv", "vii", "viii")


def without_titles(tokens: Sequence[str]) -> tuple[list[str], list[str]]:
    """The leading words that are surely titles, and the rest."""
    place = 0
    while place < len(tokens) and (size := _title_at(tokens, place)):
        place += size
    return list(tokens[:place]), list(tokens[place:])


def _title_at(tokens: Sequence[str], place: int) -> int:
    token = tokens[place]
    if bare(token) == "the" and place + 1 < len(tokens):
        following = _title_at(tokens, place + 1)
        return following and following + 1
    # M.S. and D.R. are initials, and so may MS be beside a name in small letters.
    if "." in token.rstrip(".") or (len(token) == 2 and token.isupper() and not tokens[-1].isupper()):
        return 0
    if token.endswith(".") and bare(token) in listed("title with a stop"):
        return 1
    return phrase_at(tokens, place, "title")


def is_suffix(tokens: Sequence[str]) -> bool:
    return bool(tokens) and phrase_at(tokens, 0, "suffix") == len(tokens) and "." not in tokens[0].rstrip(".")


def split_suffix(tokens: Sequence[str]) -> tuple[list[str], list[str]]:
    """The name, and the 'Jr.' or 'the Younger' that ends it."""
    for size in (2, 1):
        if len(tokens) > size and is_suffix(tokens[-size:]):
            return list(tokens[:-size]), list(tokens[-size:])
    return list(tokens), []


def is_numeral(token: str) -> bool:
    return bare(token) in _NUMERALS


def is_abbreviation(token: str) -> bool:
    """Whether it has the form of initials or of a degree."""
    return bool(_ABBREVIATION.fullmatch(token)) or (is_degree([token]) and not token.istitle())


def is_degree(tokens: Sequence[str]) -> bool:
    return bare("".join(tokens)) in listed("degree")


def is_sure_degree(token: str) -> bool:
    """PhD, M.Sc. and Esq. are neither initials nor a name in capitals."""
    letters = token.replace(".", "")
    is_spelt_as_one = not letters.istitle() or "." in token
    return (
        is_degree([token]) and len(letters) > 2 and is_spelt_as_one and (not letters.isupper() or bare(token) == "phd")
    )


def _gap_at(tokens: Sequence[str], place: int) -> int:
    is_dash = tokens[place] in "-–—" and 0 < place < len(tokens) - 1
    if _GAP.fullmatch(tokens[place]) and not is_dash:
        return 1
    return phrase_at(tokens, place, "no name")


def without_gaps(tokens: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words that stand for a missing name or part of one, and the rest. 'No middle name' leaves no gap."""
    gaps: list[str] = []
    kept: list[str] = []
    place = 0
    while place < len(tokens):
        if size := phrase_at(tokens, place, "no middle name"):
            place += size
        elif size := _gap_at(tokens, place):
            gaps += tokens[place : place + size]
            place += size
        else:
            kept.append(tokens[place])
            place += 1
    is_about_gap = bool(gaps) and all(map(str.islower, kept))  # "Vacant seat", "Unidentified artist"
    return gaps, [] if is_about_gap else kept
