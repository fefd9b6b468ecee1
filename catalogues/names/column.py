"""Settles a column's conventions.

A convention only decides whether a reading is sure or asked about, and opposite ones lie more than a row apart. So a
row that is added never turns a label that is written unasked into another.
"""

from collections.abc import Collection

from msgspec.structs import replace

from catalogues.names.style import Style
from catalogues.names.titles import is_abbreviation, is_suffix, without_titles
from catalogues.names.words import is_eastern_family_name, is_given_name

_LEAD = 2  # rows by which one reading must outnumber its opposite
_RARE = 0.02
_PATRONYMIC_ENDINGS = ("ович", "евич", "овна", "евна", "ична", "ovich", "evich", "ovna", "evna")


def settle(cells: Collection[str], declared: Style) -> Style:
    """Adds what the cells show to what the YAML says."""
    names = [name for cell in set(cells) if (name := cell.partition("(")[0].strip())]
    halves = [both for name in names if "," in name and (both := _halves(name))]
    plain = [tokens for name in names if "," not in name and len(tokens := name.split()) > 1]
    family_leads = sum(is_eastern_family_name(head[0]) - is_eastern_family_name(tail[0]) for head, tail in halves)
    style = replace(
        declared,
        is_inverted=2 * len(halves) > len(names) and _given_names_follow(halves),
        seems_family_first=declared.order is None and _end_in_given_names(plain),
        rarely_capitals=0 < sum(map(str.isupper, names)) <= _RARE * len(names),
    )
    if abs(family_leads) < _LEAD:
        return style
    return replace(style, before_comma="family" if family_leads > 0 else "last word")


def is_patronymic(token: str) -> bool:
    return token.lower().endswith(_PATRONYMIC_ENDINGS)


def _halves(name: str) -> tuple[list[str], list[str]] | None:
    """The words on either side of the comma, unless only degrees, a suffix or dates follow it."""
    head, *pieces = (piece.split() for piece in name.split(","))
    for piece in pieces:
        tail = without_titles(piece)[1]
        if head and tail and tail[0][0].isalpha() and not is_suffix(tail):
            return (head, tail) if len(head) == 1 or not all(map(is_abbreviation, tail)) else None
    return None


def _given_names_follow(halves: list[tuple[list[str], list[str]]]) -> bool:
    """Tells 'Hernández Rivera, Esperanza' from 'Mary Voss, Lagos'."""
    for_it = sum(len(head) == 1 or is_given_name(tail[0]) for head, tail in halves)
    against = sum(len(head) > 1 and is_given_name(head[0]) and not is_given_name(tail[0]) for head, tail in halves)
    return for_it > 2 * against


def _end_in_given_names(names: list[list[str]]) -> bool:
    ends = sum(is_given_name(name[-1]) or (len(name) > 2 and is_patronymic(name[-1])) for name in names)
    starts = sum(is_given_name(name[0]) for name in names)
    return ends > _LEAD and ends > 2 * starts and 4 * ends > len(names)
