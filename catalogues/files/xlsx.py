"""What calamine leaves unread in XLSX: dates before 1900, how a date is shown, and HYPERLINK formulas."""

import re
from contextlib import suppress
from datetime import date, timedelta
from zipfile import ZipFile

from catalogues.files.markup import Markup, Place, attribute, elements

_MONTH_AND_YEAR = "17"  # the one built-in format of dates that has a year and no day
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')
_LINK = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.IGNORECASE)


def read_markup(archive: ZipFile, name: str, dates: set[Place]) -> Markup:
    """`dates` are the cells whose value or precision is in doubt."""
    markup, book = Markup(), archive.read("xl/workbook.xml")
    sheet = archive.read(_member(archive, book, name))
    if any(one.get("date1904") in ("1", "true") for one in elements(book, "workbookPr")):
        markup.day_zero = date(1904, 1, 1)
    if not dates and b"HYPERLINK(" not in sheet:
        return markup
    parts_by_style = _parts_by_style(archive.read("xl/styles.xml")) if dates else {}
    rows = {row for row, _ in dates}
    for number, row in enumerate(elements(sheet, "row")):
        if int(row.get("r", number + 1)) - 1 not in rows and row.find("*/{*}f") is None:
            continue
        for cell in row.iterfind("{*}c[@r]"):
            place = _place(cell.get("r"))
            if link := _LINK.match(cell.findtext("{*}f", "")):
                markup.links[place] = link[1]
            if place in dates:
                markup.parts_shown[place] = parts_by_style.get(cell.get("s"), 3)
                # LibreOffice and Google Sheets count back from day zero. Excel keeps such dates as text.
                with suppress(ValueError, OverflowError):
                    if (days := float(cell.findtext("{*}v", ""))) <= 0:
                        markup.dates[place] = markup.day_zero + timedelta(days) if days else None
    return markup


def _member(archive: ZipFile, book: bytes, name: str) -> str:
    ids = {one.get("name"): attribute(one, "id") for one in elements(book, "sheet")}
    relations = elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
    target = {one.get("Id"): one.get("Target") for one in relations}[ids[name]]
    return f"xl/{target.removeprefix('/').removeprefix('xl/')}"


def _parts_by_style(styles: bytes) -> dict[str, int]:
    parts = {_MONTH_AND_YEAR: 2}
    for one in elements(styles, "numFmt"):
        code = _LITERALS.sub("", one.get("formatCode", "")).lower()
        parts[one.get("numFmtId")] = 3 if "d" in code else 2 if "m" in code else 1
    return {
        str(number): parts.get(style.get("numFmtId"), 3)
        for listed in elements(styles, "cellXfs")
        for number, style in enumerate(listed.iterfind("{*}xf"))
    }


def _place(reference: str) -> Place:
    letters = reference.rstrip("0123456789")
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]) - 1, column - 1
