"""Whether two names can be one person's."""

from collections.abc import Iterable

from rapidfuzz.fuzz import ratio

from entities.names.cell import read_cell
from entities.names.name import Name, read_name

SAME_WORD = 80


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
