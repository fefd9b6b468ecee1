"""Checks values before they are sent. The wiki itself accepts 30 February, a birth in 2999 and a nonsense ORCID."""

import re
from calendar import monthrange
from datetime import date as calendar_date

from msgspec.structs import replace

from bot.plan import properties
from bot.plan.edit import Value
from entities.dates import Date, Precision
from entities.identifiers import stored_form

_GREGORIAN_SINCE = (1582, 10, 15)
_QID = re.compile(r"Q[1-9]\d*")


def as_stored(date: Date) -> Date:
    """Wikidata takes early dates as Julian, files a century under its last year and a decade under its first."""
    sizes = [abs(year) for year in date.years]
    size = max(sizes) if date.precision == Precision.CENTURY else min(sizes)
    is_julian = date.julian or (date.year, date.month, date.day) < _GREGORIAN_SINCE
    return replace(date, year=size if date.year > 0 else -size, julian=is_julian)


def year_of(date: Date) -> Date:
    return as_stored(Date(date.year, circa=date.circa))


def fault(prop: str, value: Value) -> str:
    """What is wrong with a value, or nothing."""
    if isinstance(value, Date):
        return _date_fault(value)
    if properties.holds_item(prop):
        return "" if _QID.fullmatch(value) else "is no Q-id"
    if not value or not value.isprintable() or re.search(r'["|]|/\*', value):
        return "cannot be an identifier"
    try:
        return "" if stored_form(prop, value) == value else "is not in the form that Wikidata stores"
    except ValueError as error:
        return str(error)


def _date_fault(date: Date) -> str:
    today = calendar_date.today()
    if (date.years[0], date.month, date.day) > (today.year, today.month, today.day):
        return "lies in the future"
    if date.year == 0 or date.month > 12:
        return "is no date"
    # The Julian calendar has a leap day in every fourth year.
    year = 2000 + date.year % 4 if date.julian or date.year < 0 else date.year
    return "is no date" if date.month and date.day > monthrange(year, date.month)[1] else ""
