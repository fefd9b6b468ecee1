"""Gives each row its dates: those that are facts, those that are only evidence, and the doubts."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain
from typing import Any

from msgspec.structs import replace

from catalogues.dates.column import PLACEHOLDER, read_column
from catalogues.dates.doubts import Spread, last_hijri_year, unmarked_calendar
from catalogues.dates.found import CONFIRM, CONFIRM_CALENDAR, Cells, Found, Lifted
from catalogues.record import DateDoubt
from catalogues.roles import Roles
from catalogues.spec import Spec
from catalogues.table import Table
from catalogues.values.calendars import CALENDARS, calendar_of_header, says_gregorian
from catalogues.values.openings import read_opening
from entities.dates import LONGEST_LIFE, Date, Precision, is_lifetime

_FIELDS = ("birth", "death", "flourished", "active")
_KEY_FIELDS = ("birth", "death", "flourished")
_LAST_PLACEHOLDER_DAY = 2
_FIRST_TYPED_YEAR, _FIRST_LIKELY_YEAR = 1000, 1700
_FEWEST_ON_ONE_DAY, _SHARE_ON_ONE_DAY = 5, 0.1

Row = dict[str, Found]  # by field


def read_dates(table: Table, roles: Roles, spec: Spec) -> dict[str, list[Any]]:
    """The record's fields that have to do with dates, each with a value per row."""
    names = _names(table, roles)
    rows = _find_all(table, roles, spec, names)
    fields: dict[str, list[Any]] = {name: [None] * len(rows) for name in (*_FIELDS, "likely_birth", "likely_death")}
    fields |= {"date_doubts": [()] * len(rows), "key_dates": [()] * len(rows)}
    for index, row in enumerate(rows):
        _settle(row)
        for field, found in row.items():
            fields[field][index] = found.fact
        if any(found.problem or found.fact != found.written for found in row.values()):
            fields["date_doubts"][index] = tuple(_report(table, index, row))
            fields["key_dates"][index] = _key_dates(row)
            for field in row.keys() & {"birth", "death"}:
                fields[f"likely_{field}"][index] = row[field].likely
    for header in roles.get("notes", ()):
        _add_openings(table.column(header), names, fields)
    return fields


def _names(table: Table, roles: Roles) -> list[str]:
    headers = [header for role in ("name", "given_name", "family_name") for header in roles.get(role, ())]
    return list(map(" ".join, zip(*map(table.column, headers), strict=True))) if headers else [""] * len(table.lines)


def _find_all(table: Table, roles: Roles, spec: Spec, names: list[str]) -> list[Row]:
    columns = []
    for role in ("lifespan", "birth", "death", "active"):
        for header in roles.get(role, ()):
            calendar = calendar_of_header(header)
            is_gregorian = not calendar and (spec.calendar == "gregorian" or says_gregorian(header))
            if not is_gregorian:
                calendar = calendar or CALENDARS.get(spec.calendar or "")
            texts, cells = table.column(header), read_column(table, header, role, spec.date_order, calendar)
            if not (is_gregorian or calendar):
                cells = _doubt_calendar(cells, unmarked_calendar(texts, role == "birth", spec.language, names))
            if role == "birth":
                cells = _doubt_common_day(cells, texts, names)
            columns.append((header, texts, cells, is_gregorian))
    spread = Spread(chain.from_iterable(cells[text] for _, texts, cells, _ in columns for text in texts))
    rows: list[Row] = [{} for _ in table.lines]
    for header, texts, cells, is_gregorian in columns:
        cells = {text: tuple(spread.judge(one, text, is_gregorian) for one in cell) for text, cell in cells.items()}
        typed = _doubt_date_cells(table, header, cells)
        for index, (row, text) in enumerate(zip(rows, texts, strict=True)):
            for found in typed.get(index) or cells[text]:
                # An unreadable cell is reported, and does not displace a date from another column.
                if found.written is None and found.field in row:
                    table.fault(index, header, found.problem, found.remedy)
                else:
                    row[found.field] = found
    return rows


def _doubt_calendar(cells: Cells, calendar: str) -> Cells:
    def judge(found: Found) -> Found:
        if found.fact is None or found.is_confirmed or found.has_era:
            return found
        return found.doubted(f"may be in {calendar}", CONFIRM_CALENDAR)

    return {text: tuple(map(judge, cell)) for text, cell in cells.items()} if calendar else cells


def _doubt_common_day(cells: Cells, texts: list[str], names: list[str]) -> Cells:
    """A birthday that a large part of the table shares is a form's default."""
    people: dict[str, set[str]] = defaultdict(set)
    for text, name in zip(texts, names, strict=True):
        people[text].add(name)
    many = max(_FEWEST_ON_ONE_DAY, _SHARE_ON_ONE_DAY * len(set(names)))
    common: Cells = {}
    for text in (text for text, born in people.items() if len(born) >= many):
        for found in cells[text]:
            if found.fact and found.fact.precision == Precision.DAY and not found.is_confirmed:
                problem = f"is the birthday of {len(people[text]):,} people here, so it may stand for an unknown date"
                common[text] = (found.doubted(problem, f"Leave the cell empty. {CONFIRM}"),)
    return cells | common


def _doubt_date_cells(table: Table, header: str, cells: Cells) -> dict[int, tuple[Found, ...]]:
    """By row. A spreadsheet takes 1901, typed into a cell formatted as a date, for its 1,901st day: 15 March 1905."""
    place, this_year = table.header.index(header), date.today().year
    numbers = {at: line.day_numbers.get(place, 0) for at, line in enumerate(table.lines) if line.day_numbers}
    years = sum(_FIRST_TYPED_YEAR <= number <= this_year for number in numbers.values())
    is_usual = years > 1 and 2 * years > sum(bool(line.cells[place]) for line in table.lines)
    doubted: dict[int, tuple[Found, ...]] = {}
    for index, number in numbers.items():
        for found in cells[table.lines[index].cells[place]]:
            if 0 < number <= _LAST_PLACEHOLDER_DAY:
                doubted[index] = (found.doubted(PLACEHOLDER, f"Leave the cell empty. {CONFIRM}"),)
            elif (_FIRST_TYPED_YEAR if is_usual else _FIRST_LIKELY_YEAR) <= number <= this_year:
                problem = f"is what the year {number} becomes in a cell that is formatted as a date"
                doubted[index] = (found.doubted(problem, f"Format the cell as text, and type the year. {CONFIRM}"),)
    return doubted


def _settle(row: Row) -> None:
    """Lifts the doubts that the row's other dates answer, and doubts a birth and a death that make no life."""
    if len(row) < 2:
        return
    for field, found in list(row.items()):
        if found.lifted is not Lifted.NEVER and any(_bears_out(other, found) for other in row.values()):
            row[field] = replace(found, fact=found.written, problem="", remedy="")
    birth, death = row.get("birth"), row.get("death")
    if birth and death and birth.fact and death.fact and not is_lifetime(birth.fact, death.fact):
        # Either may be the wrong one.
        problem = _why_no_life(birth.fact, death.fact)
        row["death"] = death.doubted(problem, "Correct one of them. Both are left out until then.")
        row["birth"] = replace(birth, fact=None)


def _bears_out(other: Found, found: Found) -> bool:
    if other.field == found.field or not (other.written and found.written):
        return False
    if other.fact is None and other.lifted is Lifted.NEVER:
        return False
    if found.lifted is Lifted.BY_GREGORIAN_DATE and other.written.year <= last_hijri_year():
        return False
    if "birth" in (other.field, found.field):
        birth, later = (found, other) if found.field == "birth" else (other, found)
        return bool(birth.written and later.written and is_lifetime(birth.written, later.written))
    return other.written.years_from(found.written) <= LONGEST_LIFE


def _why_no_life(birth: Date, death: Date) -> str:
    if birth.years_from(death) > LONGEST_LIFE:
        return f"gives a death more than {LONGEST_LIFE} years from the birth ({birth})"
    return f"gives a death before the birth ({birth})"


def _report(table: Table, index: int, row: Row) -> Iterator[DateDoubt]:
    """Tells the user of each doubt now, and yields it for the reviewer."""
    for found in {(one.header, one.problem): one for one in row.values() if one.problem}.values():
        table.fault(index, found.header, found.problem, found.remedy)
        yield DateDoubt(found.field, table.faults[-1].value[:100], found.problem, found.remedy)


def _key_dates(row: Row) -> tuple[Date | None, ...]:
    """A doubt that arises or ends leaves the row its key, and so its decision."""
    birth, death, flourished = (row[field].written if field in row else None for field in _KEY_FIELDS)
    if birth and death and not is_lifetime(birth, death):
        return None, None, flourished
    return birth, death, flourished


def _add_openings(notes: list[str], names: list[str], fields: dict[str, list[Any]]) -> None:
    for index, (text, name) in enumerate(zip(notes, names, strict=True)):
        if text and not (fields["birth"][index] and fields["death"][index]):
            for field, day in zip(("birth", "death"), read_opening(text, name), strict=True):
                if not (fields[field][index] or fields[f"likely_{field}"][index]):
                    fields[f"likely_{field}"][index] = day
