"""Checks values before they are sent. The wiki itself accepts 30 February, a birth in 2999 and a nonsense ORCID."""

import re
from calendar import monthrange
from datetime import date as calendar_date

from msgspec.structs import replace

from bot.plan.references import as_cited
from entities.dates import Date, Precision
from entities.identifiers import stored_form
from entities.qids import is_qid
from entities.statement import Statement
from entities.values import ExternalId, ItemValue, StringValue, TimeValue, UrlValue, Value, text_fault

_GREGORIAN_SINCE = (1582, 10, 15)


def as_stored(date: Date) -> Date:
    """Wikidata takes early dates as Julian, files a century under its last year and a decade under its first."""
    sizes = [abs(year) for year in date.years]
    size = max(sizes) if date.precision == Precision.CENTURY else min(sizes)
    is_julian = date.julian or (date.year, date.month, date.day) < _GREGORIAN_SINCE
    return replace(date, year=size if date.year > 0 else -size, julian=is_julian)


def year_of(date: Date) -> Date:
    return as_stored(Date(date.year, circa=date.circa))


def fault(statement: Statement) -> str:
    """What is wrong with its value or a qualifier's, or nothing."""
    if (datatype := statement.definition.datatype) != statement.value.datatype:
        return f"is not of the type {datatype}"
    for qualifier in statement.qualifiers:
        if problem := _value_fault(qualifier.prop, qualifier.value):
            return f"has a qualifier that {problem}"
    return _value_fault(statement.prop, statement.value)


def _value_fault(prop: str, value: Value) -> str:
    if isinstance(value, TimeValue):
        return date_fault(value.date)
    if isinstance(value, ItemValue):
        return "" if is_qid(value.qid) else "is no Q-id"
    if not isinstance(value, StringValue):
        return ""
    text = value.text
    if isinstance(value, ExternalId) and (text_fault(text) or re.search(r'["|]|/\*', text)):
        return "cannot be an identifier"
    if problem := text_fault(text):
        return problem
    if isinstance(value, UrlValue) and not text.startswith("mailto:") and as_cited(text) != text:
        return "is not a public web address"
    if not isinstance(value, ExternalId):
        return ""
    try:
        return "" if stored_form(prop, text) == text else "is not in the form that Wikidata stores"
    except ValueError as error:
        return str(error)


def date_fault(date: Date) -> str:
    today = calendar_date.today()
    if (date.years[0], date.month, date.day) > (today.year, today.month, today.day):
        return "lies in the future"
    if date.year == 0 or date.month > 12:
        return "is no date"
    # The Julian calendar has a leap day in every fourth year.
    year = 2000 + date.year % 4 if date.julian or date.year < 0 else date.year
    return "is no date" if date.month and date.day > monthrange(year, date.month)[1] else ""
