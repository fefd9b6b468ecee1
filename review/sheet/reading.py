"""The lines of a review file, however a spreadsheet has saved it."""

import re
from pathlib import Path

from msgspec import Struct

from catalogues.grid import read_grid
from review.sheet.marks import Marks
from review.sheet.names import UNEDITED, Names
from review.sheet.shown import Shown
from workspace.errors import InputError
from workspace.output.files import from_text_cell

_READ = ("id", "check", "mention", *Names._fields, *Marks._fields, *Shown._fields)


class ReviewLine(Struct, frozen=True, gc=False):
    file: Path
    number: int
    id: str
    check: str
    mention: str
    marks: Marks
    names: Names = UNEDITED
    shown: Shown = Shown()

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}{self.mention and f' ({self.mention[:60]})'}"


def read_lines(path: Path) -> list[ReviewLine]:
    """Those that have a check, or something in a reviewer's column."""
    # Excel's plain CSV is in a code page. That harms only cells with accents, and most of those are never read.
    rows = iter(read_grid(path, errors="replace").lines)
    header = next((names for row in rows if {"id", "decision"} <= set(names := [*map(_name, row.cells)])), None)
    if header is None:
        raise InputError(
            f"{path} has no header with the columns 'id' and 'decision'. Give a file from 'minoritybot review export', "
            "with the review as its first sheet."
        )
    if twice := [name for name in _READ if header.count(name) > 1]:
        raise InputError(f"{path} has two columns called '{twice[0]}'. Delete or rename one.")
    places = [header.index(name) if name in header else None for name in _READ]
    lines = []
    for row in rows:
        id_, check, mention, *cells = (None if place is None else _cell(row.cells, place) for place in places)
        named, marks = Names(*cells[:2]), Marks(*cells[2:7])
        shown = Shown(*(cell or "" for cell in cells[7:]))
        line = ReviewLine(path, row.number, (id_ or "").lower(), check or "", mention or "", marks, named, shown)
        if line.id != "id" and (check or any(named) or any(marks._replace(reviewer=""))):
            _refuse_garbled(line)
            lines.append(line)
    return lines


def _refuse_garbled(line: ReviewLine) -> None:
    for column, cell in zip(Marks._fields, line.marks, strict=True):
        if cell and "\N{REPLACEMENT CHARACTER}" in cell:
            raise InputError(
                f"{line.file}, line {line.number}: the accents in '{column}' cannot be read, as the file is not in "
                "UTF-8. Save it again as 'CSV UTF-8' or XLSX."
            )


def _name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


def _cell(cells: list[str], place: int) -> str:
    return " ".join(from_text_cell(cells[place]).split()) if place < len(cells) else ""
