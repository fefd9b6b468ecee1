"""A plain table as an Excel workbook, with cells that a spreadsheet cannot run."""

import io
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import xlsxwriter

from workspace.output.files import as_text_cell, replacing

_NARROWEST, _WIDEST = 14, 45
_ROWS_MEASURED = 200


def write_sheet(path: Path, header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
    """A row may be shorter than the header. What is typed in later stays text, so a year never becomes a date."""
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        text, number = book.add_format({"num_format": "@"}), book.add_format({"num_format": "0"})
        for column, cells in enumerate(zip_longest(header, *rows[:_ROWS_MEASURED], fillvalue="")):
            longest = max(len(str(cell)) for cell in cells)
            sheet.set_column(column, column, min(max(longest + 3, _NARROWEST), _WIDEST), text)
        sheet.write_row(0, 0, header, book.add_format({"bold": True, "bottom": 1}))
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(line, column, cell, number)
                elif cell:
                    sheet.write_string(line, column, as_text_cell(cell))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(header) - 1)
    with replacing(path) as draft:
        draft.write_bytes(packed.getbuffer())
