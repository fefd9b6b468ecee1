"""Reads one column of dates: its calendar, the order of day and month, and days that stand for "not known"."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date

from msgspec.structs import replace

from catalogues.dates.found import CONFIRM, Cells, Found
from catalogues.table import Table
from catalogues.values.calendars import Calendar, calendar_of_cell, years_in
from catalogues.values.cells import BadValueError, tidy
from catalogues.values.dates import DateOrder, Reading, day_number_error, read_as_written, says_alive
from catalogues.values.spans import read_first_date, read_span
from entities.dates import Date

_FEWEST_PADDED = 3
_PADDED_SHARE = 0.05  # of a column's full dates; by chance it is 0.003
_STRAY_SHARE = 0.1
_ANCIENT_YEAR = re.compile(r"-[1-9]\d{1,3}|[1-9]\d\d|\d+ BCE?")
_DAY_NUMBER = re.compile(r"-?\d{5}|[3-9]\d{3}")
_EXCEL_DAY_ZERO = re.compile(r"1900-01-00|0?0[/.-]0?1[/.-]1900|0?1/0?0/1900|00-Jan-1900")
_FIELDS = {"born": "birth", "died": "death", "flourished": "flourished"}
# The day zero of spreadsheets, databases and Unix, and what people type into a form that insists on a date.
_PLACEHOLDERS = frozenset(
    {(year, 1, 1) for year in (1, 100, 1000, 1111, 1601, 1753, 1800, 1899, 1900, 1901, 1904, 1970)}
    | {(1899, 11, 30), (1899, 12, 30), (1899, 12, 31), (1900, 1, 2), (1969, 12, 31), (1111, 11, 11)}
    | {(year, 0, 0) for year in (1, 888, 999, 1111)}
)
PLACEHOLDER = "is what programs and forms put for an unknown date"
_CONVERT = "Write the Gregorian date."

Readings = dict[str, tuple[Reading, ...]]


def read_column(table: Table, header: str, role: str, order: DateOrder | None, calendar: Calendar | None) -> Cells:
    """`calendar` is that of the whole column, if it is known to be another than ours."""
    texts = table.column(header)
    readings, errors = _read_texts(set(texts), role)
    order = _settle_order(table, header, readings, order)
    days = [one.date for cell in readings.values() for one in cell if one.date.day]
    first_days = sum(map(_is_first_day, days))
    is_padded = first_days >= max(_FEWEST_PADDED, len(days) / 2)
    if is_padded:
        table.notices.append(f"Column '{header}' is full of 1 January, so that day is read as the year alone.")

    def find(reading: Reading) -> Found:
        field = role if role == "active" else _FIELDS.get(reading.event, role)
        day = reading.settled(order)
        year = Date(day.year, circa=day.circa)
        written = year if is_padded and _is_first_day(day) else day
        found = Found(header, field, written, day, reading.is_confirmed, reading.has_era)
        if reading.is_confirmed:
            return found
        if _is_placeholder(reading, is_padded):
            return found.doubted(PLACEHOLDER, f"Leave the cell empty. {CONFIRM}")
        if order and reading.order not in (None, order):
            problem = f"is {reading.order}, while the rest of its column is {order}, so only its year is used"
            return found.doubted(problem, "Write it like 1950-12-25.", fact=year)
        if not is_padded and _is_first_day(day) and first_days >= max(_FEWEST_PADDED, _PADDED_SHARE * len(days)):
            problem = "falls on 1 January, as too many in its column do, so only its year is used"
            return found.doubted(problem, f"Give the year alone. {CONFIRM}", fact=year)
        return replace(found, fact=written)

    cells: Cells = {}
    for text, cell in readings.items():
        found = tuple(map(find, cell))
        blank = Found(header, "birth" if role == "lifespan" else role, None, None)
        if other := calendar_of_cell(text) or _column_calendar(text, calendar, cell):
            found = _in_calendar(other, text, role, found or (blank,))
        elif found and says_alive(text, is_death=role == "death"):
            last = found[-1].doubted("says that the person was alive, which is no birth or death", "Move it to notes.")
            found = found if role == "active" else (*found[:-1], last)
        elif found and _EXCEL_DAY_ZERO.match(text):
            found = (found[0].doubted(PLACEHOLDER, "Leave the cell empty, or write 'January 1900'."),)
        elif error := errors.get(text):
            found = (blank.doubted(error.problem, error.remedy),)
        cells[text] = found
    return cells


def _read_texts(texts: set[str], role: str) -> tuple[Readings, dict[str, BadValueError]]:
    today = date.today()
    filled = texts - {""}
    is_ancient = sum(map(bool, map(_ANCIENT_YEAR.fullmatch, filled))) > 1
    counts_days = 2 * sum(bool(_DAY_NUMBER.fullmatch(text)) for text in filled) > len(filled)
    readings: Readings = dict.fromkeys(sorted(texts), ())
    errors = {}
    for text in filled:
        try:
            if counts_days and text.removeprefix("-").isdecimal() and int(text[:9]):
                raise day_number_error()  # day 1950 is in 1905, and must not pass for a year
            # Among other years of antiquity, 46 is not short for 1946.
            readings[text] = _read_cell(text.zfill(4) if is_ancient and text.isdecimal() else tidy(text), role, today)
        except BadValueError as error:
            errors[text] = error
    return readings, errors


def _read_cell(text: str, role: str, today: date) -> tuple[Reading, ...]:
    read = read_first_date if role == "active" else read_as_written
    readings = read_span(text) if role == "lifespan" else tuple(filter(None, [read(text)]))
    for reading in readings:
        earliest = min((one.years[0], one.month, one.day) for one in (reading.date, reading.swapped) if one)
        if earliest > (today.year, today.month, today.day):
            raise BadValueError("is in the future, or in another calendar", "Correct it, or leave the cell empty.")
    return readings


def _settle_order(table: Table, header: str, readings: Readings, given: DateOrder | None) -> DateOrder | None:
    """The order that the column proves. A stray date of the other order does not unsettle the rest."""
    votes = Counter(one.order for cell in readings.values() for one in cell if one.order)
    order = given or max(votes, key=votes.__getitem__, default=None)
    support = (votes[order] if order else 0) + bool(given)
    strays = votes.total() - (votes[order] if order else 0)
    if order and strays < support and strays <= max(1, _STRAY_SHARE * support):
        return order
    if doubtful := next((text for text, cell in readings.items() if any(one.swapped for one in cell)), None):
        if given:
            table.notices.append(f"Column '{header}' has dates that cannot be {given}. Check 'date_order' in the YAML.")
        table.notices.append(
            f"Column '{header}' does not settle whether the day or the month comes first in dates like '{doubtful}', "
            "so only their years are used. Put 'date_order: day-first' or 'date_order: month-first' in the YAML."
        )
    return None


def _is_first_day(day: Date) -> bool:
    """Databases and spreadsheets that must store a day give a bare year its first."""
    return (day.month, day.day) == (1, 1)


def _is_placeholder(reading: Reading, is_padded: bool) -> bool:
    day = reading.date
    if is_padded and _is_first_day(day) and day.year > 1900:
        return False  # as likely as any other year
    return (day.year, day.month, day.day) in _PLACEHOLDERS and not reading.has_era


def _column_calendar(text: str, calendar: Calendar | None, cell: Iterable[Reading]) -> Calendar | None:
    """A date that the user has made Gregorian says so, or would lie in the future."""
    if calendar is None or any(one.is_confirmed or one.has_era for one in cell):
        return None
    years = filter(None, map(calendar.gregorian, years_in(text)))
    return calendar if any(1 < one.year <= date.today().year for one in years) else None


def _in_calendar(calendar: Calendar, text: str, role: str, found: tuple[Found, ...]) -> tuple[Found, ...]:
    years = [one for one in map(calendar.gregorian, years_in(text)) if one and 0 < one.year <= date.today().year]
    if role == "lifespan" and len(found) == 1 and len(years) == 2:
        found = (found[0], replace(found[0], field="death", written=None))
    if len(years) != len(found):
        return tuple(one.doubted(f"is in {calendar.title}", _CONVERT) for one in found)
    problem = f"is in {calendar.title} ({' to '.join(map(str, years))})"
    return tuple(one.doubted(problem, _CONVERT, likely=year) for one, year in zip(found, years, strict=True))
