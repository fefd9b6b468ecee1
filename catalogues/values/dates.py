"""Reads one date as people write it, with its precision and what it is a date of."""

import re
from calendar import monthrange
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from catalogues.values.calendars import calendar_of_cell
from catalogues.values.cells import BadValueError, is_missing
from catalogues.values.date_words import normalise, sort_tokens
from entities.dates import Date, Precision

DateOrder = Literal["day-first", "month-first"]

_EVENTS = ("born", "died", "flourished")
_GREGORIAN_START = (1582, 10, 15)
_LONGEST = 100
_ISO = re.compile(r"(\d{4})(?:-(\d\d)-(\d\d))?", re.ASCII)
_CONFIRMATION = re.compile(r"[ ,]*[(\[]?\b(?:confirmed|confirmad[oa]|confirmée?|bestätigt|sic)[)\]]?$", re.IGNORECASE)
_ALIVE = re.compile(
    r"\b(?:alive|living|viv[aeo]|viv[ií]a|vivante?)\b\D*\d{3}[^-–—]*$|\d ?\+$",
    re.IGNORECASE,
)
_ALTERNATIVES = re.compile(r"(\D*)(\d{3,4}) ?(?:/|-|or|o|ou|oder|and|to) ?(\d{1,4})(\D*)")


class Reading(Struct, frozen=True):
    date: Date
    event: str = ""  # born, died or flourished, where the text says so
    order: DateOrder | None = None  # the order of day and month that the text proves
    swapped: Date | None = None  # where it proves none: `date` is read day first, and this month first
    has_era: bool = False  # BC, AD or a century, which nobody types by a slip
    is_confirmed: bool = False  # by the user, so that it is not doubted

    def settled(self, order: DateOrder | None) -> Date:
        """Without an order, only what both readings share."""
        if self.swapped is None or order == "day-first":
            return self.date
        return self.swapped if order else Date(self.date.year, circa=self.date.circa)


def read_date(text: str) -> Reading | None:
    """Reads a Gregorian or Julian date. None where the text says that there is none. Raises `BadValueError`."""
    if len(text) <= _LONGEST and (calendar := calendar_of_cell(text)):
        raise BadValueError(f"is in {calendar.title}", "Write the Gregorian date.")
    return read_as_written(text)


def says_alive(text: str, is_death: bool) -> bool:
    """Whether the last date of a text is one at which the person still lived: "alive in 1950", "1950+"."""
    return bool(_ALIVE.search(text)) or (is_death and not text.isdigit() and "open" in sort_tokens(text.lower())[2])


def split_confirmation(text: str) -> tuple[str, bool]:
    """The text without a closing "confirmed", and whether it had one."""
    bare = _CONFIRMATION.sub("", text) if len(text) <= _LONGEST else text
    return bare, bare != text


@lru_cache(maxsize=1 << 16)
def read_as_written(text: str) -> Reading | None:
    """Like `read_date`, without asking which calendar is meant. The keys of rows rest on what this gives."""
    if (iso := _ISO.fullmatch(text)) and iso[1] != "0000":
        return Reading(_build(int(iso[1]), int(iso[2] or 0), int(iso[3] or 0)))
    if text == "00:00:00":
        raise BadValueError("is all that XLS gives of a date before 1900", "Save the table as XLSX or ODS.")
    if is_missing(text) or not text.strip("0-/.,: "):
        return None
    if len(text) > _LONGEST:
        raise _unreadable()
    text, is_confirmed = split_confirmation(text)
    is_negative = text.startswith("-")  # "-1950" may as well be the end of a span
    text = normalise(text)
    numbers, month, marks = sort_tokens(text)
    if "open" in marks and not numbers:
        return None
    either = None if month else _ALTERNATIVES.fullmatch(text)
    if either and not (len(either[3]) <= 2 and int(either[3]) <= 12 and _is_month(either[2], either[3], text)):
        marks = sort_tokens(f"{either[1]} {either[4]}")[2]
        reading = Reading(_between(int(either[2]), complete_year(either[2], either[3])))
    else:
        reading = _interpret(numbers, month, marks)
    if "unknown" in marks:
        raise _unreadable()
    return replace(
        reading,
        date=_qualify(reading.date, marks),
        swapped=reading.swapped and _qualify(reading.swapped, marks),
        event=next((event for event in _EVENTS if event in marks), ""),
        has_era=not {"bce", "ce", "century"}.isdisjoint(marks) and not is_negative,
        is_confirmed=is_confirmed,
    )


def complete_year(first: str, second: str) -> int:
    """The 41 of "1840/41" is 1841, and the 00 of "1799/00" is 1800."""
    if len(second) > 2:
        return int(second)
    year = int(first[: -len(second)] + second)
    return year if year >= int(first) else year + int(10 ** len(second))


def _is_month(year: str, second: str, text: str) -> bool:
    """Whether "1905-06" is June. "1905/06" and "1905 or 06" are two years."""
    return f"{year}-" in text or (f"{year}/" in text and complete_year(year, second) != int(year) + 1)


def _interpret(numbers: list[str], month: int, marks: list[str]) -> Reading:
    values = [int(number) for number in numbers]
    if not values or len(values) + bool(month) > 3:
        raise _unreadable()
    if "century" in marks or "decade" in marks:
        if len(values) > 1 or month:
            raise _unreadable()
        return Reading(_period(values[0], marks))
    place = _place_of_year(numbers, "bce" in marks or "ce" in marks)
    year = values.pop(place)
    if month or len(values) < 2 or place == 0:
        month, day, *_ = (month, *values, 0) if month else (*values, 0, 0)
        return Reading(_build(year, month, day, julian="julian" in marks))
    first, second = values
    if first == second:
        return Reading(_build(year, first, first))
    if not (first and second):
        return Reading(_build(year, first + second if first + second <= 12 else 0))
    if max(first, second) <= 12:
        return Reading(_build(year, second, first), swapped=_build(year, first, second))
    date = _build(year, min(values), max(values), julian="julian" in marks)
    return Reading(date, order="day-first" if first > second else "month-first")


def _place_of_year(numbers: list[str], names_era: bool) -> int:
    years = [place for place, number in enumerate(numbers) if len(number) > 2]
    if len(numbers) == 1 and len(numbers[0]) == 5:
        raise day_number_error()
    if not years and names_era:
        return len(numbers) - 1
    if not years:
        raise BadValueError("does not show its century", "Write the year with four digits, as in 1921 or 0079.")
    if len(years) > 1 or len(numbers[years[0]]) > 4 or 0 < years[0] < len(numbers) - 1:
        raise _unreadable()
    return years[0]


def _period(number: int, marks: list[str]) -> Date:
    if "century" in marks:
        if not 1 <= number <= 40:
            raise _unreadable()
        return Date(number * 100 - 50, precision=Precision.CENTURY)
    if number % 10 or not 100 <= number <= 9999:
        raise _unreadable()
    if number % 100 == 0 and marks.count("decade") == 1 and number < 2000:
        return Date(number + 50, precision=Precision.CENTURY)  # "the 1800s" may be either, and this is true of both
    return Date(number, precision=Precision.DECADE)


def _between(one: int, other: int) -> Date:
    first, last = sorted((one, other))
    if last - first <= 2:
        return Date(one, circa=True)
    if last - first > 10:
        raise BadValueError("spans many years", "Give one date. If these are birth and death, use the role 'lifespan'.")
    return Date((first + last) // 20 * 10, precision=Precision.DECADE, circa=first // 10 != last // 10)


def _build(year: int, month: int = 0, day: int = 0, julian: bool = False) -> Date:
    if not year:
        raise _unreadable()
    if not month and not day:
        return Date(year)
    julian = bool(day) and (julian or (year, month, day) < _GREGORIAN_START)
    if not 1 <= month <= 12 or day > monthrange(2000 + year % 4 if julian else year, month)[1]:
        raise BadValueError("is no day of the calendar", "Correct it, or give the year alone.")
    return Date(year, month, day, Precision.DAY if day else Precision.MONTH, julian=julian)


def _qualify(date: Date, marks: list[str]) -> Date:
    return replace(
        date,
        year=-date.year if "bce" in marks else date.year,
        circa=date.circa or "circa" in marks,
        julian=date.julian or "julian" in marks,
    )


def day_number_error() -> BadValueError:
    return BadValueError("looks like a spreadsheet's day number", "Format the column as dates and save it again.")


def _unreadable() -> BadValueError:
    return BadValueError("is not a date that can be read", "Write it like 1921, 1921-04-02, c. 1840 or 1840s.")
