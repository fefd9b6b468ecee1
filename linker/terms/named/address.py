"""Reads a cell as an address: names, from the narrowest to the widest or in any order, and what is no name."""

import re
from itertools import pairwise

from entities.things.regions import countries_named, regions_named
from entities.things.words import listed_words, meanings, plain_words

_YEARS = r"(?:1[5-9]|20)\d\d(?:\s?(?:[-–/]|to|until)\s?(?:\d{2,4}|present)?)?"
_NO_NAME = re.compile(
    r"#\w+#|\S+@\S+|https?://\S+|<[^<>]*>|\[\d*\]"
    rf"|(?:\b(?:from|in|since|class of) )?\b{_YEARS}(?!\w)|\b(?:[A-Z]{{1,2}}-)?\d{{3,}}(?:-\d+)?\b"
)
_BREAK = re.compile(r"[,;()\[\]\n，、/]| [-–—]|[-–—] |\s{2,}")
_LIST_BREAK = re.compile(r"[,;\n](?![^()]*\))")
_RENAMED = re.compile(
    r"^(?:now|today|present[- ]day|formerly|then|later|hoy|actual|atual|heute|aujourd'hui)\b:? ?", re.I
)
_MOST_PARTS = 10


def address_parts(text: str) -> list[str]:
    """What stands between commas, brackets and dashes, without years, postal codes and e-mail addresses."""
    parts = (_RENAMED.sub("", part.strip(" \t:*\"“”'")) for part in _BREAK.split(_NO_NAME.sub(",", text)))
    return [part for part in parts if plain_words(part)][:_MOST_PARTS]


def names_country_or_region(part: str) -> bool:
    return bool(countries_named(part.rstrip(".")) or regions_named(part))


def countries_in(part: str) -> frozenset[str]:
    """The ISO codes of the countries that a part of an address may point to: "CA" is California or Canada."""
    return countries_named(part.rstrip(".")) | {region.country for region in regions_named(part)}


def is_whole_body(part: str) -> bool:
    """Whether a name is that of a university, society or award, or of a college with a name of its own."""
    meant = meanings(part)
    if len(meant) < 2 or is_unit(part):
        return False
    return (
        not listed_words("whole").isdisjoint(meant) or meant[-1] == "college" or "institute technology" in _pairs(meant)
    )


def is_unit(part: str) -> bool:
    """Whether a name reads as that of a part of an organisation: "School of Music", "Physics Department"."""
    meant = meanings(part)
    if not meant or "university" in meant:
        return False
    return meant[0] in listed_words("unit") or meant[-1] in listed_words("unit") - {"college"}


def several_bodies(text: str) -> list[str]:
    """The items of a list such as "Wellesley College, Yale University"; the text alone if it is no list.

    What follows a name stays with it, and so does what comes before the first.
    """
    starts = [0, *(found.end() for found in _LIST_BREAK.finditer(text))]
    pieces = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    bodies: list[str] = []
    has_name = False
    for piece in pieces:
        is_name = any(map(is_whole_body, address_parts(piece)[:1]))
        if bodies and not (has_name and is_name):
            bodies[-1] += piece
        else:
            bodies.append(piece)
        has_name |= is_name
    return [body.strip(" ,;\n").removeprefix("and ") for body in bodies] if len(bodies) > 1 else [text]


def _pairs(meant: tuple[str, ...]) -> list[str]:
    return [" ".join(pair) for pair in pairwise(meant)]
