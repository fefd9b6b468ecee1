"""Names as labels, and whether two names can be one person's."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz.fuzz import ratio

from catalogues.record import Record
from entities.names.cell import read_cell
from entities.names.name import Name, read_name
from linker.label import label_for

LONGEST_TERM = 250
SAME_WORD = 80
_NO_NAME = re.compile(r"[|<>{}\[\]=?@\\]|/\*|\*/|://|\ufffd")
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indic scripts


def label_of(cell: str) -> str:
    """In natural order, without titles or asides. Empty if the text cannot stand as a label."""
    text = plain_text(label_for(Record(0, name=cell))) if len(cell) <= LONGEST_TERM else ""
    return text if any(map(str.isalpha, text)) and not _NO_NAME.search(text) and len(text) <= LONGEST_TERM else ""


def plain_text(text: str) -> str:
    """On one line, and without the invisible characters that a wiki would keep."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(letter for letter in text if letter.isprintable() or letter in _JOINERS)
    return unicodedata.normalize("NFC", text)


def share_a_name(cells: Iterable[str], names: Iterable[str]) -> bool:
    """Whether one of a row's names is one of an item's, give or take middle names, order and a slip of the pen."""
    ours = [name for cell in cells if cell for name in read_cell(cell)]
    return any(_is_compatible(name, read_name(other)) for other in names for name in ours)


def _is_compatible(one: Name, other: Name) -> bool:
    if one.ordinal and other.ordinal and one.ordinal != other.ordinal:
        return False
    if one.words == other.words:
        return bool(one.words)
    shorter, longer = sorted((one.core, other.core), key=len)
    return len(shorter) > 1 and all(any(ratio(word, each) >= SAME_WORD for each in longer) for word in shorter)
