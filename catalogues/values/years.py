"""The years that stand beside a value: "Guggenheim Fellowship (1944)", "Howard University, 1950–1972"."""

import re

from catalogues.values.dates import complete_year
from entities.dates import Date
from entities.statement import END_TIME, POINT_IN_TIME, START_TIME, Snak
from entities.values import TimeValue

_YEAR = r"(?:1\d|20)\d\d"
_PERIOD = rf"(?:from )?({_YEAR})( ?(?:[-–—]| to ) ?({_YEAR}|\d\d|present|now|today)?)?"
_PERIODS = rf"{_PERIOD}(?:(?: ?[,;&]| and| y| e| et| und) ?{_PERIOD})*"
_IN_BRACKETS = re.compile(rf"(?P<text>.+?) ?[(\[](?:(?P<aside>[^()]*?)[,;] ?)??(?P<years>{_PERIODS})[)\]]\.?")
_AFTER = re.compile(rf"(?P<text>.*?\D)(?:, | (?=from ))(?P<years>{_PERIODS})\.?")
_BEFORE = re.compile(rf"(?P<years>{_PERIODS}): (?P<text>.+)")
_LONGEST = 300

Period = tuple[Snak, ...]


def without_years(text: str) -> tuple[str, list[Period]]:
    """The rest of the text, and each year or span as qualifiers. A text without years stays as it is."""
    patterns = (_IN_BRACKETS, _AFTER, _BEFORE) if len(text) <= _LONGEST and re.search(_YEAR, text) else ()
    found = next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)
    if found is None:
        return text, []
    aside = found.groupdict().get("aside")
    rest = f"{found['text']} ({aside})" if aside else found["text"]
    return rest, [_period(one) for one in re.finditer(_PERIOD, found["years"])]


def read_period(text: str) -> Period:
    """A span of years as its start and end; nothing for any other text. "1905-06" may be a month."""
    found = re.fullmatch(_PERIOD, text)
    is_month = bool(re.fullmatch(r"\d{4}-(?:0\d|1[0-2])", text))
    return _period(found) if found and found[2] and not is_month else ()


def _period(found: re.Match[str]) -> Period:
    first, dash, last = found.groups()
    if not dash:
        return (_year(START_TIME if found[0].startswith("from") else POINT_IN_TIME, int(first)),)
    if found[0][4:5] == "-" and last and len(last) == 2 and int(last) <= 12 and int(last) != (int(first) + 1) % 100:
        return (_year(POINT_IN_TIME, int(first)),)  # its month, or else a span that starts then
    end = [_year(END_TIME, complete_year(first, last))] if last and last.isdecimal() else []
    return (_year(START_TIME, int(first)), *end)


def _year(prop: str, year: int) -> Snak:
    return Snak(prop, TimeValue(Date(year)))
