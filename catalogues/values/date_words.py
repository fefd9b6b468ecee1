"""Reduces the many ways to spell a date to numbers, a month and marks such as "circa"."""

import re
from functools import cache

from anyascii import anyascii

from catalogues.word_lists import read_word_list

_TOKEN = re.compile(r"\d+|[a-z]+|[~?*†+]")
_ROMAN = re.compile(r"(x{0,2})(ix|iv|v?i{0,3})(?:e|eme)?")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_MONTH = re.compile(r"(?<=\d)[. /-]+(x?)(ix|iv|v?i{0,3})(?<=[ivx])[. /-]+(?=\d)")
_PLACE = re.compile(
    r"(?:(?<=\d{4})|(?<=\d{4}\)))(?:, |\n| (?:in|en|em|à) )"
    r"(?!Hijri|Julian|Shamsi|Solar|[BV]ikram|\w+ [Cc]alendar)[A-ZÀ-Þ][a-zß-ÿ]{2}\D*$"
)
_COMMON_ERA = re.compile(r"(?<=\d) ?(?:م|ميلادي|میلادی)\.?$|^(?:西[元暦]|公元(?!前)|ค\.ศ\.)")
_PLAIN = re.compile(r"(?:\d\d? [a-z]{4,9}|[a-z]{3,9} \d\d?,) \d{4}|\d\d?[/.-]\d\d?[/.-]\d{4}")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[t ] ?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d)?$", ""),
        (r"\((?:aged?|\d+ (?:anos|ans|jahre))[^)]*\)", ""),
        (r"^'|^\+(?=\d{4}-)|(?<=^\d{4})[.,]0+$|(?<=^\d{3})[.,]0+$", ""),
        (r"^([12])[,.' ](\d{3})(?:[.,]0+|0*e\+0?3)?$", r"\1\2"),
        (r"^([12]\d{3})([01]\d)([0-3]\d)$", r"\1-\2-\3"),
        (r"^-(\d{1,4}(?:-\d\d-\d\d)?)$", r"\1 bce"),
        (r"^b\. c\. (?=1\d{3})", "born circa "),
        (r"\b(?:b\. ?c\b\.?(?: ?e\b)?|a\.? ?(?:de )?c\b|av\.? ?j\.?-?c\b|v\.? ?chr\b|a\. ?e\. ?c\b)", " bce "),
        (r"\b(?:a\. ?d\b|c\. ?e\b|d\.? ?(?:de )?c\.?$|apr?\.? ?j\.?-?c\b|n\.? ?chr\b)", " ce "),
        (r"\bn\. ?s\b", " "),
        (r"\bo\. ?s\b", " os "),
        (r"(?<=[-/.])(?:\?\?|xx|uu)|^(?:\?\?|xx|uu)(?=[-/.])", "00"),
        (r"\b([12]\d)(?:\?\?|xx|uu|--)", r"\g<1>00s"),
        (r"\b([12]\d\d)[?xu-]$", r"\g<1>0 decade decade"),
        (r"(?<=\d)(th|st|nd|rd) c\.?(?= |$)", " century"),
        (r"^s\. ?(?=[xvi]+\b)", "century "),
        (r"\b1er\b", "1"),
    )
]


def without_place(text: str) -> str:
    """Without the "Lagos, Nigeria" of "2 April 1921, Lagos, Nigeria"."""
    return _PLACE.sub("", text)


def normalise(text: str) -> str:
    """Lower-case ASCII, with the many spellings of an era or a gap reduced to one."""
    text = without_place(text)
    if not text.isascii():
        text = _COMMON_ERA.sub(" ce ", text)
        text = re.sub("[年月년월] ?", "-", text.rstrip("年月日년월일"))
        text = anyascii(text.replace("†", " died ").replace("—", "-").replace("°", ""))
    text = text.lower().strip()
    if _PLAIN.fullmatch(text):
        return text
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _ROMAN_MONTH.sub(lambda month: f" {_month_word(_roman(month))} ", text).strip()


def _roman(numeral: re.Match[str]) -> int:
    return 10 * len(numeral[1]) + _ROMAN_UNITS.index(numeral[2])


@cache
def _meanings() -> dict[str, str]:
    listed = list(read_word_list("dates.txt", " "))
    short = {word[:size]: month for word, month in listed if month.isdigit() for size in range(3, len(word))}
    del short["jui"]  # juin or juillet
    return dict(listed) | {word: month for word, month in short.items() if word not in dict(listed)}


def sort_tokens(text: str) -> tuple[list[str], int, list[str]]:
    """The numbers, the month if it is a word, and the meanings of the other words."""
    numbers, month, marks = [], 0, []
    tokens = _TOKEN.findall(text)
    has_century = any(_meanings().get(token) == "century" for token in tokens)
    for token in tokens:
        meaning = _meanings().get(token, "unknown")
        if token.isdigit():
            numbers.append(token)
        elif has_century and (roman := _ROMAN.fullmatch(token)) and (roman[1] or roman[2]):
            numbers.append(str(_roman(roman)))
        elif meaning.isdigit() and not month:
            month = int(meaning)
        else:
            marks.append("unknown" if meaning.isdigit() else meaning)
    return numbers, month, marks


def _month_word(number: int) -> str:
    return next((word for word, meaning in _meanings().items() if meaning == str(number)), "unknown")
