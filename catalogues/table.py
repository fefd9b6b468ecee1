"""Finds the table in a grid: its header, and the rows that hold data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from catalogues.files.lines import HEADER_REACH, Grid, Line
from catalogues.record import Fault
from catalogues.values.cells import BadValueError, tidy
from entities.names.folding import words
from workspace.errors import InputError

_CLOSING_LINE = re.compile(
    r"(?:(?:grand )?total|summe|gesamt|sum)\b\W*(?:\d+(?: \w+)?)?$|(?:sources?|notes?|fuente|fonte|quelle|notas?) ?:"
    r"|(?:generated|exported|(?:last )?updated|printed) |[#*†©]\s|\(?\d+ (?:rows|records)\b",
    re.IGNORECASE,
)


@dataclass
class Table:
    header: list[str]  # distinct, and none empty
    lines: list[Line]  # each at least as wide as the header
    faults: list[Fault] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def find(self, wanted: str) -> str:
        """The header that a user means, whatever its case and spacing. Empty if there is none."""
        if wanted in self.header:
            return wanted
        key = header_key(wanted)
        return next((header for header in self.header if key and header_key(header) == key), "")

    def require(self, wanted: str, use: str = "") -> str:
        """As `find`, but raises `InputError`."""
        if found := self.find(wanted):
            return found
        close = get_close_matches(wanted, self.header, n=1)
        advice = f"Did you mean '{close[0]}'?" if close else f"Its columns are: {', '.join(self.header)}."
        raise InputError(f"the table has no column '{wanted}'{use and f' (given for {use!r})'}. {advice}")

    def column(self, header: str) -> list[str]:
        place = self.header.index(header)
        return [line.cells[place] for line in self.lines]

    def read_distinct[T](self, header: str, texts: list[str], read: Callable[[str], T], empty: T) -> dict[str, T]:
        """Reads each distinct text of a column once. A bad one is reported in every row, and counts as empty."""
        values: dict[str, T] = {}
        errors: dict[str, tuple[str, str]] = {}
        for text in dict.fromkeys(texts):
            try:
                values[text] = read(text)
            except BadValueError as error:
                values[text], errors[text] = empty, (error.problem, error.remedy)
        for index, text in enumerate(texts if errors else ()):
            if text in errors:
                self.fault(index, header, *errors[text])
        return values

    def read[T](self, header: str, read: Callable[[str], T], empty: T) -> list[T]:
        texts = self.column(header)
        return list(map(self.read_distinct(header, texts, read, empty).__getitem__, texts))

    def fault(self, index: int, header: str, problem: str, remedy: str) -> None:
        line = self.lines[index]
        value = " ".join(line.cells[self.header.index(header)].split())
        self.faults.append(Fault(index + 1, header, value, problem, remedy, line.number))


def header_key(header: str) -> str:
    return "".join(words(tidy(header)))


def find_table(grid: Grid, likeness: Callable[[Sequence[str]], float]) -> Table:
    """The header is the line that is most like one. Titles above it, its repeats and closing notes are no rows."""
    top = grid.lines[:HEADER_REACH]
    start = max(range(len(top)), key=lambda at: (likeness(top[at].cells), sum(map(bool, top[at].cells)), -at))
    cells = top[start].cells
    lines = [line for line in grid.lines[start + 1 :] if line.cells != cells]
    notices = []
    while lines and _is_closing(lines[-1].cells):
        notices.append(f"Line {lines.pop().number} looks like a total or a note below the table, and was left out.")
    if grid.delimiter and len(cells) == 1:
        # A list of one column needs no quotation marks round "Amos, Harold".
        lines = [Line(line.number, [f"{grid.delimiter} ".join(filter(None, line.cells))]) for line in lines]
    table = make_table(cells, lines)
    table.notices += notices
    return table


def make_table(cells: Sequence[str], lines: list[Line]) -> Table:
    header: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(tidy(cell).split()) or f"column {number}"
        while name in header:
            name = f"{name} ({number})"
        header[name] = None
    for line in lines:
        if len(line.cells) < len(header):
            line.cells.extend([""] * (len(header) - len(line.cells)))
    return Table(list(header), lines)


def _is_closing(cells: list[str]) -> bool:
    first, *rest = filter(None, cells)
    return bool(_CLOSING_LINE.match(first)) and not any(letter.isalpha() for cell in rest for letter in cell)
