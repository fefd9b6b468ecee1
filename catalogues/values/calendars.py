"""Tells when a text counts its years in another calendar, and about which Gregorian year it means.

Such a date is never converted into a fact. Its year straddles two Gregorian ones, and a lunar day depends on where the
moon was sighted.
"""

import re
import unicodedata
from typing import Literal, NamedTuple

from catalogues.values.date_words import normalise, without_place
from entities.dates import Date

CalendarName = Literal["gregorian", "persian", "hijri", "hebrew", "buddhist", "minguo", "ethiopian", "bikram-sambat"]


class Calendar(NamedTuple):
    title: str  # reads on from "is in"
    marker: str  # a pattern, for a text in lower case without full stops
    year_zero: float | None = None  # the Gregorian year in which most of its year 0 lay; None if it is not known
    year_length: float = 1.0

    def gregorian(self, year: int) -> Date | None:
        return None if self.year_zero is None else Date(int(self.year_zero + year * self.year_length), circa=True)


def _era(title: str, marker: str, year_zero: int) -> Calendar:
    return Calendar(f"the Japanese {title} era", rf"{marker}|^{title[0].lower()}\d\d?\b", year_zero)


# Persian comes before Hijri, since "solar Hijri" is Persian.
CALENDARS = {
    "persian": Calendar(
        "the Persian calendar", r"\b(?:sh|hs|ap|ه?ـ?ش|خ)\b|shamsi|jalali|solar|persian|شمسی|خورشیدی", 621
    ),
    "hijri": Calendar(
        "the Hijri calendar", r"\b(?:ah|ه?ـ?ق|هـ?)\b|\d h\b|hi[jc]r|h[eé]gir|هجر[يی]|قمری", 622.05, 0.9702
    ),
    "hebrew": Calendar("the Hebrew calendar", r"\b5\d{3} am\b|\bam 5\d{3}|hebrew|anno mundi", -3760),
    "buddhist": Calendar("the Buddhist calendar", r"\bbe\b|buddhist|พ ?ศ", -543),
    "minguo": Calendar("the Minguo calendar", r"\broc\b|minguo|民[國国]|juche|주체", 1911),
    "ethiopian": Calendar("the Ethiopian calendar", r"\bec\b|ethiopi(?:an|c)|ዓ[ /]?ም", 8),
    "bikram-sambat": Calendar("Bikram Sambat", r"\b[bv]s\b|[bv]ikram|sam[bv]at|वि ?सं", -57),
    "meiji": _era("Meiji", "meiji|明治", 1867),
    "taisho": _era("Taishō", "taish[oō]|大正", 1911),
    "showa": _era("Shōwa", "sh[oō]wa|昭和", 1925),
    "heisei": _era("Heisei", "heisei|平成", 1988),
    "reiwa": _era("Reiwa", "reiwa|令和", 2018),
}
_UNKNOWN = Calendar("an era that is not known here", "")
_MARKERS = [(re.compile(calendar.marker), calendar) for calendar in CALENDARS.values()]
_ONLY_FIGURES = re.compile(r"[\d\W]*")
_DOTTED_LETTERS = re.compile(r"(?<![^\W\d])([^\W\d]ـ?)\. ?(?=[^\W\d](?![^\W\d]))")
_LETTERS_AT_END = re.compile(r"\d\W*[a-z]\. ?[a-z]\W*$")
_SAYS_GREGORIAN = re.compile(r"\b(?:ad|ce|gc)\b|gregori|میلادی|ميلادي|西[元暦]|ค ?ศ")


def calendar_of_cell(text: str) -> Calendar | None:
    """The calendar that a cell names, as "1345 SH" and "昭和20年" do. None if it names no other than ours."""
    if _ONLY_FIGURES.fullmatch(text):
        return None
    # "1130 M.E." would otherwise be read letter by letter, as "died in 1130".
    return _named(without_place(text)) or (_UNKNOWN if _LETTERS_AT_END.search(normalise(text)) else None)


def calendar_of_header(header: str) -> Calendar | None:
    """The calendar that a header names, as "Born (B.S.)" does."""
    return _named(header.replace("_", " "))


def says_gregorian(header: str) -> bool:
    return bool(_SAYS_GREGORIAN.search(_bare(header.replace("_", " "))))


def years_in(text: str) -> list[int]:
    """The years of a cell in another calendar. An era's year is short, and comes first."""
    numbers = re.findall(r"\d+", text[:100].replace("元年", "1年"))
    return [int(number) for number in [one for one in numbers if len(one) in (3, 4)] or numbers[:1]]


def _named(text: str) -> Calendar | None:
    bare = _bare(text)
    spaced = re.sub(r"(?<=\d)(?=[^\W\d])", " ", bare)
    return next((calendar for marker, calendar in _MARKERS if marker.search(spaced)), None)


def _bare(text: str) -> str:
    """In lower case, with "B. S." as "bs"."""
    return _DOTTED_LETTERS.sub(r"\1", unicodedata.normalize("NFKC", text).lower()).replace(".", " ")
