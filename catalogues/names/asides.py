"""Takes the asides out of a cell, and keeps the other names that they give."""

import re
from functools import cache

from msgspec import Struct

from catalogues.names.titles import is_suffix
from catalogues.names.words import bare, is_particle, listed

_ASIDE = re.compile(r"(?<![^\W\d_])\(([^()]*)\)|\(([^()]*)\)(?![^\W\d_])|（([^（）]*)）")
_DATES = re.compile(
    r"[\s,]+(?:(?:b|d|c|ca|fl|born|died|circa|active|approximately|n|m|geb|gest)\.? ?|[*†-])*"
    r"\d{3,4}(?:[\d\s?/.\-–—]|or|ca?\.|approximately|BCE?|AD|CE|present)*$"
)

_FULL_STOP = re.compile(r"(?<=[^\W\d_]{5}) ?\.$")  # of a sentence, since abbreviations are shorter


class OtherName(Struct, frozen=True):
    text: str
    is_birth_name: bool


class Parted(Struct, frozen=True):
    main: str
    others: tuple[OtherName, ...] = ()


def part_asides(cell: str) -> Parted:
    """Only an aside that says so gives another name: without 'née' or 'aka' it may be a place or a work."""
    asides: list[str] = []

    def take(found: re.Match[str]) -> str:
        aside = found[found.lastindex or 0].strip()
        if is_suffix(aside.split()) or (aside.islower() and all(map(is_particle, aside.split()))):
            return f" {aside} "
        if _is_name(aside) and found.string[found.end() :].lstrip()[:1].isupper() and not _markers().match(f" {aside}"):
            return found[0]  # between the words of a name it may be one of them
        asides.append(aside)
        return " "

    text = _DATES.sub("", " ".join(_ASIDE.sub(take, cell).split()).replace(" ,", ","))
    main, *marked = _markers().split(text)
    if not _is_name(marked[1] if marked else ""):
        main, marked = text, []
    for aside in asides:
        marked += _markers().split(f" {aside}")[1:]
    others = (
        OtherName(name, bare(marker) in listed("birth name"))
        for marker, other in zip(marked[::2], marked[1::2], strict=True)
        if _is_name(name := re.split("[,;]", other)[0].strip())
    )
    return Parted(_FULL_STOP.sub("", main.strip(" ,")), tuple(others))


@cache
def _markers() -> re.Pattern[str]:
    """Born, Nee and Alias are names too, so most count in small letters only."""
    phrases = {*listed("birth name"), *listed("other name"), "a.k.a", "A.K.A", "AKA", "Née", "NÉE"}
    return re.compile(rf"[,;]? ({'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})[.:]? ")


def _is_name(text: str) -> bool:
    """Not so in 'born 1950' or 'born in Lagos'."""
    tokens = text.split()
    is_prose = any(token.islower() and (token in ("in", "at", "of") or not is_particle(token)) for token in tokens)
    return bool(tokens) and not is_prose and not any(map(str.isdigit, text))
