"""Reads the dates that open a biography: "Raiza Andrade (Caracas, 21 de julio de 1945) es una poetisa"."""

import re
from datetime import date

from catalogues.values.calendars import calendar_of_cell
from catalogues.values.cells import BadValueError, tidy
from catalogues.values.date_words import normalise, sort_tokens
from catalogues.values.dates import read_as_written
from entities.dates import Date, is_lifetime
from entities.names.folding import words

Life = tuple[Date | None, Date | None]

_REACH = 500  # characters
_MOST_WORDS_BEFORE = 24  # "X, better known by her pen name Y, (1901–1980)"
_NO_DATES: Life = (None, None)
_BRACKETS = re.compile(r"[(（]((?:[^()（）]|\([^()]*\))*)[)）]")
_YEAR = re.compile(r"(?<![\d.,]\d)(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")
_DASH = re.compile(r"[-‐-―−]")
_BORN_IN_WORDS = re.compile(r"\b(?:was born|naci[óo]|nasceu|est née?|naquit)\b([^.;()]{0,80}?\d{4})", re.IGNORECASE)
_MOST_WORDS_OF_DATE = 5  # "21 de julio de", with a "c." before it
_NOT_OF_A_LIFE = re.compile(
    r"\b(?:class|ph\.? ?d|[bm]\.? ?[as]c?|m\.? ?d|elected|since|from|desde|r|reigned|married|prize|premio|before|after"
    r"|antes|despu[eé]s)\b\.?(?: of| in| de)? \d",
    re.IGNORECASE,
)


def read_opening(text: str, name: str) -> Life:
    """The birth and the death, where the text begins with the person's name and gives them. They are evidence only."""
    text = tidy(text[:_REACH])
    for brackets in _BRACKETS.finditer(text):
        before = _BRACKETS.sub("", text[: brackets.start()])
        if not _is_about(before, name):
            break
        if _YEAR.search(brackets[1]):
            return _read_life(brackets[1], may_be_bare=_is_name_only(before))
    if (born := _BORN_IN_WORDS.search(text)) and _is_about(text[: born.start()], name, strictly=True):
        return _read_life(born[1], may_be_bare=True)
    return _NO_DATES


def _is_about(before: str, name: str, strictly: bool = False) -> bool:
    """Whether the words that open a text are the person's name, with little more."""
    found = words(before)
    if not found:
        return True
    if len(found) > _MOST_WORDS_BEFORE or re.search(r"[^\W\d]{4}\. |\d", before):
        return False
    return not set(words(name)).isdisjoint(found[:4]) and (not strictly or _is_name_only(before))


def _is_name_only(before: str) -> bool:
    """A lone year is a birth after a name. After "Ada Oke won the prize" it is not."""
    name, _, more = before.partition(",")
    has_verb = any(word.islower() and len(word) > 3 for word in name.split())
    last_words = (more or name).split()
    return bool(last_words) and not has_verb and not last_words[-1].islower()


def _read_life(text: str, may_be_bare: bool) -> Life:
    years = list(_YEAR.finditer(text))
    if not 1 <= len(years) <= 2 or _NOT_OF_A_LIFE.search(text) or calendar_of_cell(text[years[0].start() :][:12]):
        return _NO_DATES
    lead = text[: years[0].start()]
    first = _date_before(text[: years[0].end()])
    marks = sort_tokens(normalise(lead))[2]
    if first is None or "flourished" in marks:
        return _NO_DATES
    if len(years) == 2:
        second = _date_before(text[years[0].end() : years[1].end()])
        if second and second.years_from(first) <= 2:
            return Date(first.year, circa=True), None  # "1840 or 1841"
        is_life = second and is_lifetime(first, second) and (may_be_bare or second.year - first.year >= 30)
        return (first, second) if is_life else _NO_DATES
    if "died" in marks or re.search(rf"\?\)? ?{_DASH.pattern}|^ ?{_DASH.pattern}", lead):
        return None, first
    return (first, None) if may_be_bare or "born" in marks or first.day else _NO_DATES


def _date_before(text: str) -> Date | None:
    """The longest date that ends the text."""
    parts = re.split(rf"(?<!\d)\s*{_DASH.pattern}\s*|\s+|(?<=[;,])(?=\S)", text)
    for start in range(max(0, len(parts) - 1 - _MOST_WORDS_OF_DATE), len(parts)):
        try:
            reading = read_as_written(" ".join(parts[start:]).strip(",; "))
        except BadValueError:
            continue
        if reading and 0 < reading.date.year <= date.today().year:
            return reading.settled(None)
    return None
