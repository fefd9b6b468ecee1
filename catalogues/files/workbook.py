"""XLSX, XLS and ODS."""

import zipfile
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import date, datetime, time
from pathlib import Path

from lxml.etree import XMLSyntaxError
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from catalogues.files import ods, xlsx
from catalogues.files.lines import Grid, Line, choose_sheet, refuse_large, refuse_long
from catalogues.files.markup import Markup, Place
from workspace.errors import InputError

_EXACT_DIGITS = 15
_LAST_YEAR = 2100  # a higher day number was not typed as a year
_GREGORIAN_START = "1582-10-15"  # earlier days are stored as Gregorian, and shown as Julian by some programs
_EXCEL_SLIP = ("1900-01-01", "1900-02-28")  # Excel counts these one day apart from the others


def read_workbook(path: Path, sheet: str | None) -> Grid:
    """Without a choice, the first sheet that is shown and holds anything."""
    try:
        with zipfile.ZipFile(path) if zipfile.is_zipfile(path) else nullcontext() as archive:
            refuse_large(path, max((member.file_size for member in archive.infolist()), default=0) if archive else 0)
            with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
                names = book.sheet_names
                shown = tuple(one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible)
                for name in [names[choose_sheet(path, sheet, names)]] if sheet else shown:
                    if lines := _read_sheet(path, book, name, archive):
                        return Grid(lines, name, shown)
    except (CalamineError, zipfile.BadZipFile, XMLSyntaxError, KeyError) as error:
        raise InputError(
            f"{path} could not be read as a spreadsheet ({error}). Save it again as XLSX, without a password."
        ) from None
    return Grid([], sheet or "", shown)


def _read_sheet(path: Path, book: CalamineWorkbook, name: str, archive: zipfile.ZipFile | None) -> list[Line]:
    members = archive.namelist() if archive else []
    is_ods, is_xlsx = "content.xml" in members, "xl/workbook.xml" in members
    has_links = is_xlsx and any(one.startswith("xl/worksheets/_rels/") for one in members)
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods, load_hyperlinks=has_links)
    refuse_long(path, sheet.height)
    top, left = sheet.start or (0, 0)
    values = sheet.to_python()
    dates = {
        (row, column): cell
        for row, cells in enumerate(values, top)
        for column, cell in enumerate(cells, left)
        if isinstance(cell, date | time)
    }
    # A spreadsheet stores "March 1950" as the first of that month.
    doubtful = {place for place, cell in dates.items() if isinstance(cell, time) or cell.day == 1}
    markup = Markup()
    if archive and (is_ods or is_xlsx):
        markup = (ods if is_ods else xlsx).read_markup(archive, name, doubtful)
    if not is_ods:
        markup.merged = sheet.merged_cell_ranges
    for link in sheet.hyperlinks if has_links else ():
        if link.target and not link.location:
            markup.links[link.range[0]] = link.target
    rows = [[cell_text(cell) for cell in row] for row in values]
    day_numbers: dict[int, dict[int, int]] = {}
    for (row, column), cell in (dates | markup.dates).items():
        if not isinstance(cell, time):
            parts_shown = markup.parts_shown.get((row, column), 3)
            rows[row - top][column - left] = _date_text(cell, parts_shown, is_ods) if cell else ""
            if cell and 0 < (number := _day_number(cell, markup.day_zero)) <= _LAST_YEAR:
                day_numbers.setdefault(row, {})[column - left] = number
    _fill_merged(rows, (top, left), markup.merged)
    links: dict[int, dict[int, str]] = {}
    for (row, column), address in markup.links.items():
        links.setdefault(row, {})[column - left] = address
    return [Line(at + 1, cells, links.get(at), day_numbers.get(at)) for at, cells in enumerate(rows, top) if any(cells)]


def _day_number(day: date, day_zero: date) -> int:
    return day.toordinal() - day_zero.toordinal()


def _date_text(day: date, parts_shown: int, is_ods: bool) -> str:
    """No finer than the cell shows it, or than programs agree on."""
    text = cell_text(day)
    is_disputed = text < _GREGORIAN_START or (not is_ods and _EXCEL_SLIP[0] <= text <= _EXCEL_SLIP[1])
    if is_disputed or (parts_shown == 1 and text.endswith("-01-01")):
        return text[:4]
    return text[:7] if parts_shown < 3 and day.day == 1 else text


def _fill_merged(rows: list[list[str]], start: Place, merged: Sequence[tuple[Place, Place]]) -> None:
    """A cell merged downwards holds for each of its rows."""
    top, left = start
    for (first, column), (last, _) in merged:
        if 0 <= first - top < len(rows) and 0 <= column - left < len(rows[0]):
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):
        # A longer number has lost its last digits, and must not pass for an identifier.
        return f"{cell:.{_EXACT_DIGITS}g}" if cell == cell else ""
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    return "" if cell is None else str(cell).strip()
