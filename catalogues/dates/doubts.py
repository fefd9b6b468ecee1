"""Finds the years that the rest of a table gives reason to doubt."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from statistics import median

from catalogues.dates.found import CONFIRM, CONFIRM_CALENDAR, Found, Lifted
from catalogues.values.calendars import years_in
from entities.dates import LONGEST_LIFE, Date

_FIRST_MODERN_HIJRI = 1200  # 1785; in the Persian calendar, 1821
_MODERN = 1750
_MINGUO_ZERO = 1911
_SAMBAT_LEAD = 57
_ADULT = 18
_FEWEST_FOR_SPREAD = 5
_FAR, _FAR_AMONG_FEW = 30, 250  # years
_THIRTEENTH_MONTH = re.compile(r"^\d{4}([/.-])13\1(?:0?[1-6])$|^\d{4}([/.-])0?2\2(?:30)$|^30([/.-])0?2\3\d{4}$")
_LANGUAGES = {"am": "the Ethiopian calendar", "ti": "the Ethiopian calendar", "ne": "Bikram Sambat"}
_SCRIPTS = {re.compile("[ሀ-፿]"): "the Ethiopian calendar"}


def last_hijri_year() -> int:
    return int((date.today().year - 621) * 1.031)


def unmarked_calendar(texts: Sequence[str], is_birth: bool, language: str, names: Sequence[str]) -> str:
    """The calendar that a column may be in, of those whose years look like ours; empty if nothing points to one."""
    if known := _LANGUAGES.get(language):
        return known
    for script, calendar in _SCRIPTS.items():
        if 2 * sum(map(bool, map(script.match, names))) > len(names):
            return calendar
    distinct = set(texts)
    if sum(bool(_THIRTEENTH_MONTH.match(text)) for text in distinct) > 1 and not any(
        re.search(r"(?<!\d)31(?!\d)", text) for text in distinct
    ):
        return "the Ethiopian calendar"
    today = date.today().year
    years = [year for text in distinct for year in years_in(text)[:1] if _MODERN < year <= today + _SAMBAT_LEAD]
    if is_birth and len(years) > 2:
        unborn = sum(year > today for year in years)
        if median(years) > today - _ADULT or (unborn > 1 and 10 * unborn >= len(years)):
            return "Bikram Sambat"
    return ""


class Spread:
    """Where a table's years lie. It is made from the dates that are in no doubt so far, one for each row and field."""

    def __init__(self, dates: Iterable[Found]) -> None:
        by_field: dict[str, list[int]] = {}
        for one in dates:
            if one.fact:
                by_field.setdefault(one.field, []).append(one.fact.year)
        years = [year for listed in by_field.values() for year in listed]
        self._last_hijri = last_hijri_year()
        self._usual = {field: _usual_range(sorted(listed)) for field, listed in by_field.items()}
        self._early = sum(year < _MODERN for year in years)
        hijri = sum(_FIRST_MODERN_HIJRI <= year <= self._last_hijri for year in years)
        # Years that are too late to be Hijri and too early to be today's show that the table does reach back.
        bridging = sum(self._last_hijri < year <= _MODERN for year in years)
        self._reaches_back = bridging >= max(2, hijri / 10)
        self._is_all_hijri = hijri > 0 and all(0 < year <= self._last_hijri for year in years)
        self._has_living = max(by_field.get("birth", ()), default=0) > date.today().year - LONGEST_LIFE

    def judge(self, found: Found, text: str, is_gregorian: bool) -> Found:
        """The date, with a doubt if there is one. `is_gregorian` is the user's word for its column."""
        day = found.fact
        if day is None or found.is_confirmed or found.has_era:
            return found
        if not is_gregorian and (doubted := self._in_another_calendar(found, day, text)):
            return doubted
        first, last = self._usual[found.field]
        is_lone_early = not is_gregorian and self._early == 1 and day.year < _FIRST_MODERN_HIJRI
        if is_lone_early or not first <= day.year <= last:
            problem = "is a very early year" if is_lone_early else "is far from the other years of its column"
            return found.doubted(problem, f"Correct it. {CONFIRM}", lifted=Lifted.BY_ANY_DATE)
        return found

    def _in_another_calendar(self, found: Found, day: Date, text: str) -> Found | None:
        if day.day and 0 < day.year <= date.today().year - _MINGUO_ZERO:
            return found.doubted("may be in the Minguo calendar", CONFIRM_CALENDAR)
        if not (self._is_all_hijri or _FIRST_MODERN_HIJRI <= day.year <= self._last_hijri):
            return None
        problem = "may be in the Persian or the Hijri calendar"
        if not self._reaches_back or any(letter.isdecimal() and not letter.isascii() for letter in text):
            return found.doubted(problem, CONFIRM_CALENDAR, lifted=Lifted.BY_GREGORIAN_DATE)
        return found.doubted(problem, CONFIRM_CALENDAR, lifted=Lifted.BY_ANY_DATE) if self._has_living else None


def _usual_range(years: list[int]) -> tuple[int, int]:
    """The bulk of the sorted years with a wide margin, and all that follow on from it without a gap."""
    if len(years) >= _FEWEST_FOR_SPREAD:
        low, high = years[len(years) // 4], years[-1 - len(years) // 4]
        margin, gap = 3 * (high - low), _FAR
    else:
        # Of two, the earlier is doubted: it is the one that would make a living person count as dead.
        low = high = years[len(years) // 2]
        margin, gap = 0, _FAR_AMONG_FEW
    first, last = low, high
    for year in years:
        if year > last and (year <= high + margin or year - last <= gap):
            last = year
    for year in reversed(years):
        if year < first and (year >= low - margin or first - year <= gap):
            first = year
    return first, last
