"""The cells `label` and `aliases`. They are exported filled in, so only an edit to one is an answer. Pure."""

from typing import NamedTuple

from catalogues.names.repair import repaired
from review.model.entry import Entry, digest
from review.model.names import IN_DOUBT, aliases_cell, label_cell
from review.sheet.marks import one_line

_DIGITS = 6


class Names(NamedTuple):
    """None stands for a cell that was not edited, or a column that the file does not have."""

    label: str | None = None
    aliases: str | None = None

    @property
    def digest(self) -> str:
        return "".join(map(_digest, self))

    def edits(self, exported: str) -> Names:
        """The cells that differ from those with this digest."""
        was = exported[:_DIGITS], exported[_DIGITS:]
        return Names(
            *(None if cell is None or _digest(cell) == old else cell for cell, old in zip(self, was, strict=True))
        )


UNEDITED = Names()


def names_of(entry: Entry) -> Names:
    """As they are exported."""
    if not entry.is_person:
        return Names("", "")
    return Names(one_line(label_cell(entry.naming)), one_line(aliases_cell(entry.naming)))


def real_edits(cells: Names, exported: Names, is_recoded: bool) -> Names:
    """Without what a spreadsheet did by saving the file in a code page. `is_recoded`: it did so to the mention."""
    return Names(
        *(
            None if cell is None or _is_copy(cell, old or "", is_recoded) else cell
            for cell, old in zip(cells, exported, strict=True)
        )
    )


def _is_copy(cell: str, exported: str, is_recoded: bool) -> bool:
    if repaired(cell) == exported:
        return True
    # A letter that the code page lacks becomes a question mark, or the nearest one that it has.
    has_lost_letters = is_recoded or "?" in cell.replace(IN_DOUBT, "") or "\N{REPLACEMENT CHARACTER}" in cell
    pairs = zip(cell, exported, strict=False)
    return (
        has_lost_letters and len(cell) == len(exported) and all(new == old or not old.isascii() for new, old in pairs)
    )


def _digest(cell: str | None) -> str:
    return digest(cell or "", size=_DIGITS // 2)
