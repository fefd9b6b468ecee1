"""A review file as an Excel workbook, with drop-downs and candidates that can be clicked."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xlsxwriter

from review.sheet.columns import CANDIDATE_COLUMNS, HEADER, PART, Cells
from review.sheet.marks import Marks
from review.sheet.names import Names
from workspace.errors import InputError
from workspace.output.files import as_text_cell, replacing

MOST_LINES = 1_048_575
MOST_LINKS = 65_530  # Excel's limit; later addresses are text

# A link has a column of its own, since LibreOffice neither wraps nor breaks the text of a link.
_LINKS = {name.replace("candidate", "item"): name for name in CANDIDATE_COLUMNS}
# In their order, which keeps the name and the decision in view beside any candidate.
_WIDTHS = {
    **{"kind": 11, "mention": 20, "decision": 11},
    **{"label": 22, "birth": 11, "death": 11, "occupation": 18, "facts": 32, "status": 14, "suggestion": 12},
    **{name: width for link, words in _LINKS.items() for name, width in ((words, 48), (link, 12))},
    **{"sensitive_facts": 18, "needs_source_for": 18, "source_url": 30, "approve_sensitive": 20},
    **{"aliases": 22, "reviewer": 14, "note": 30, "reviews": 40, "catalogue": 18, "row": 7, "id": 4, "check": 8},
}
_COLUMNS = tuple(_WIDTHS)
_TO_FILL = (*Marks._fields, *Names._fields)
_UNWRAPPED = ("id", "check", *_LINKS)
_LINE_HEIGHT, _TALLEST = 15, 409  # points
_HELP = {
    "decision": "1 to 5: that candidate. Or type a Q-id. new: not in Wikidata (a term is left out). skip: cannot tell.",
    "label": "The name that a new item gets. Correct it here. If it ends in (?), see status, and take the (?) away.",
    "aliases": "With ; between. One that ends in (?) is not written until you take the (?) away.",
    "source_url": "A published page about this person, outside Wikipedia and Wikidata.",
    "approve_sensitive": "The sensitive facts that the source states, by name, such as: gender; ethnic_group",
}
_CHOICES = {
    "decision": ["1", "2", "3", "4", "5", "new", "skip"],
    "approve_sensitive": ["gender", "ethnic_group", "gender; ethnic_group", "birth", "death", "citizenship", "aliases"],
}


def write_workbook(path: Path, lines: Iterable[Cells]) -> None:
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"constant_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet("review")
        styles = _lay_out(book, sheet)
        row = links = 0
        for row, line in enumerate(lines, 1):
            if row > MOST_LINES:
                raise InputError(f"A workbook holds {MOST_LINES:,} lines. Export a .csv file, or use --limit.")
            cells = _cells(line)
            sheet.set_row(row, _height(cells))
            for column, name in enumerate(_COLUMNS):
                if isinstance(cell := cells[name], int):
                    sheet.write_number(row, column, cell, styles[column])
                elif cell and name in _LINKS and links < MOST_LINKS:
                    links += 1
                    sheet.write_url(row, column, cell, styles[column], cell[cell.rindex("Q") :])
                elif cell:
                    sheet.write_string(row, column, as_text_cell(cell), styles[column])
        _add_prompts(sheet, max(row, 1))
    with replacing(path) as draft:
        draft.write_bytes(packed.getbuffer())


def _cells(line: Cells) -> dict[str, str | int]:
    cells = dict(zip(HEADER, line, strict=True))
    for link, name in _LINKS.items():
        cells[name], _, cells[link] = str(cells[name]).rpartition(PART)
    return {
        name: cell.replace(PART, "\n") if isinstance(cell, str) and name not in _TO_FILL else cell
        for name, cell in cells.items()
    }


def _height(cells: dict[str, str | int]) -> int:
    """LibreOffice does not fit a row to its text on opening."""
    lines = max(
        sum(len(part) // (_WIDTHS[name] - 1) + 1 for part in str(cell).split("\n"))
        for name, cell in cells.items()
        if cell and name not in _UNWRAPPED
    )
    return min(lines * _LINE_HEIGHT + 4, _TALLEST)


def _lay_out(book: Any, sheet: Any) -> list[Any]:
    ruled = {"valign": "top", "bottom": 1, "bottom_color": "#C8CCD1"}
    plain = book.add_format({**ruled, "text_wrap": True})
    narrow = book.add_format({**ruled, "font_color": "#808080"})
    linked = book.add_format({**ruled, "font_color": "#1F4E9E", "underline": 1})
    to_fill = book.add_format({**ruled, "text_wrap": True, "num_format": "@", "bg_color": "#FFF8DC"})
    special = {"id": narrow, "check": narrow} | dict.fromkeys(_LINKS, linked) | dict.fromkeys(_TO_FILL, to_fill)
    styles = [special.get(name, plain) for name in _COLUMNS]
    for column, width in enumerate(_WIDTHS.values()):
        sheet.set_column(column, column, width, styles[column])
    sheet.write_row(0, 0, _COLUMNS, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, _COLUMNS.index("decision") + 1)
    return styles


def _add_prompts(sheet: Any, last_row: int) -> None:
    sheet.autofilter(0, 0, last_row, len(_COLUMNS) - 1)
    for name, text in _HELP.items():
        rule = {"validate": "list", "source": _CHOICES[name]} if name in _CHOICES else {"validate": "any"}
        column = _COLUMNS.index(name)
        # No error box: a Q-id is not on the list.
        sheet.data_validation(1, column, last_row, column, {**rule, "input_message": text, "show_error": False})
