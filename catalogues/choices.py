"""What a table leaves open about how it is read, with the effect of each answer on its own cells."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import webencodings

from catalogues.grid import is_workbook, read_grid
from catalogues.opening import Opened
from catalogues.roles import given_roles, guess_roles
from catalogues.values.cells import BadValueError
from catalogues.values.dates import Reading, read_as_written
from workspace.errors import InputError

_SAMPLES = 3
_MOST_SHEETS = 12
_LONGEST_SAMPLE = 90
_MONTHS = "January February March April May June July August September October November December"
_ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "macintosh": "Western, from an old Mac",
    "shift_jis": "Japanese",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "euc-kr": "Korean",
}


class Option(NamedTuple):
    value: str
    label: str
    samples: list[str]


class Choice(NamedTuple):
    key: str  # in the YAML
    question: str
    chosen: str  # empty while it is open
    options: list[Option]


def encoding_choice(table: Path, chosen: str) -> Choice | None:
    """None for a file that says how it is encoded."""
    data = table.read_bytes()
    with suppress(UnicodeDecodeError):
        if is_workbook(data) or webencodings.decode(data, "utf-8", "strict"):
            return None
    lines = list(islice((line for line in data.splitlines() if not line.isascii()), _SAMPLES))
    options = []
    for encoding, label in _ENCODINGS.items():
        with suppress(UnicodeDecodeError):
            samples = [_around_accent(webencodings.decode(line, encoding, "strict")[0]) for line in lines]
            options.append(Option(encoding, label, samples))
    return Choice("encoding", "Which of these spells your table rightly?", chosen, options)


def sheet_choice(table: Path, opened: Opened) -> Choice | None:
    if not opened.grid or len(opened.grid.sheets) < 2:
        return None
    options = []
    for sheet in opened.grid.sheets[:_MOST_SHEETS]:
        with suppress(InputError):
            lines = read_grid(table, sheet, opened.spec.encoding).lines[:_SAMPLES]
            options.append(Option(sheet, sheet, [" | ".join(line.cells)[:_LONGEST_SAMPLE] for line in lines]))
    return Choice("sheet", "Which sheet holds the people?", opened.grid.sheet, options)


def date_order_choice(opened: Opened) -> Choice | None:
    """None where no date can be read both ways, or other dates prove one order."""
    readings = dict(_date_readings(opened))
    doubtful = [(text, one.date, one.swapped) for text, one in readings.items() if one.swapped][:_SAMPLES]
    proven = {one.order for one in readings.values()} - {None}
    if not doubtful or (len(proven) == 1 and not opened.spec.date_order):
        return None
    options = []
    for order, label in (("day-first", "The day"), ("month-first", "The month")):
        dates = [(text, first if order == "day-first" else swapped) for text, first, swapped in doubtful]
        samples = [f"{text} is {one.day} {_MONTHS.split()[one.month - 1]} {one.year}" for text, one in dates]
        options.append(Option(order, label, samples))
    return Choice("date_order", "Which comes first in your dates?", opened.spec.date_order or "", options)


def _date_readings(opened: Opened) -> Iterator[tuple[str, Reading]]:
    table, columns = opened.table, opened.spec.columns
    roles = given_roles(table, columns, opened.name) if columns else guess_roles(table)
    for header in (*roles.get("birth", ()), *roles.get("death", ())):
        for text in dict.fromkeys(table.column(header)):
            with suppress(BadValueError):
                if reading := read_as_written(text):
                    yield text, reading


def _around_accent(line: str) -> str:
    first = next((place for place, letter in enumerate(line) if not letter.isascii()), 0)
    return line[max(first - 20, 0) :][:40]
