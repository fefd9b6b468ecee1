"""The cells of a review file that only show the row. An edit there changes nothing, so it must be noticed. Pure."""

import re
from typing import NamedTuple

from catalogues.values.cells import BadValueError
from catalogues.values.dates import read_as_written
from entities.dates import Date
from entities.names.folding import words
from review.model.entry import Entry, digest
from review.sheet.marks import one_line

_LOST_LETTERS = re.compile("[?\N{REPLACEMENT CHARACTER}]+")  # what saving in a code page leaves of a letter


class Shown(NamedTuple):
    birth: str = ""
    death: str = ""
    occupation: str = ""

    @property
    def digest(self) -> str:
        return digest(*self, size=2)


def shown_of(entry: Entry) -> Shown:
    record = entry.record
    birth, death = (record.birth, record.death) if entry.is_person else (None, None)
    return Shown(str(birth or ""), str(death or ""), one_line(record.occupation))


def corrected_cells(shown: Shown, entry: Entry) -> dict[str, str]:
    """By column. What a spreadsheet has only reformatted is no correction."""
    record, now = entry.record, shown_of(entry)
    is_same = {
        "birth": shown.birth == now.birth or _may_be(shown.birth, record.birth),
        "death": shown.death == now.death or _may_be(shown.death, record.death),
        "occupation": reads_as(shown.occupation, now.occupation),
    }
    return {column: cell for column, cell in shown._asdict().items() if cell and not is_same[column]}


def reads_as(cell: str, text: str) -> bool:
    """Whether the cell has the text's letters, but for those that a code page lacks."""
    pieces = ["".join(words(piece)) for piece in _LOST_LETTERS.split(cell)]
    letters = "".join(words(text))
    is_recoded = not text.isascii() and len(pieces) > 1
    return "".join(pieces) == letters or (is_recoded and all(one in letters for one in pieces))


def _may_be(cell: str, date: Date | None) -> bool:
    if date and not re.search(r"\b\d{4}\b", cell):
        return True  # 3/18/68, or a day's number
    try:
        reading = read_as_written(cell)
    except BadValueError:
        return False
    if not (reading and date):
        return False
    # A spreadsheet gives a month its first day.
    days = (date.day, 1) if date.month and not date.day else (date.day,)
    options = filter(None, (reading.date, reading.swapped))
    return any((one.year, one.month) == (date.year, date.month) and one.day in days for one in options)
