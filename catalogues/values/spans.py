"""Reads a cell that may hold two dates: "1918–2003", "b. 1940", "fl. 1870–1890"."""

import re

from msgspec.structs import replace

from catalogues.values.cells import BadValueError, is_missing
from catalogues.values.dates import Reading, complete_year, read_as_written, split_confirmation
from entities.dates import Precision

_JOINT = re.compile(r"-+| (?:to|until|a|al|bis) |[,;]? (?=d\.|died )|[,;] ")
_SHORT_END = re.compile(r"(\D*(\d{4})\??) ?- ?(\d\d)")
_LONGEST = 100


def read_span(text: str) -> tuple[Reading, ...]:
    """Each reading names its event. Raises `BadValueError`."""
    if is_missing(text):
        return ()
    text, is_confirmed = split_confirmation(text)
    if is_confirmed:
        return tuple(replace(one, is_confirmed=True) for one in read_span(text))
    ends = _split(re.sub("[‐-―−]", "-", text).strip("()[] ")) if len(text) <= _LONGEST else None
    if ends is None:
        raise BadValueError("is not a span of years that can be read", "Write it like 1918–2003, b. 1940 or d. 1865.")
    start, end = ends
    if start and start.event == "flourished":
        return (start, end) if end and end.event == "died" else (start,)
    if start and end and start.date.year > 0 > end.date.year:  # "384–322 BC" names the era once
        start = replace(start, date=replace(start.date, year=-start.date.year), has_era=True)
    return tuple(replace(one, event=one.event or event) for one, event in ((start, "born"), (end, "died")) if one)


def _split(text: str) -> tuple[Reading | None, Reading | None] | None:
    if (short := _SHORT_END.fullmatch(text)) and int(short[3]) > 12:
        text = f"{short[1]}-{complete_year(short[2], short[3])}"
    text = text.replace("†", " died ").strip()
    for joint in _JOINT.finditer(text):
        try:
            return read_as_written(text[: joint.start()].strip()), read_as_written(text[joint.end() :].strip())
        except BadValueError:
            continue
    try:
        alone = read_as_written(text)
    except BadValueError:
        return None
    if alone and not alone.event and alone.date.precision == Precision.CENTURY:
        return replace(alone, event="flourished"), None
    return (alone, None) if alone is None or alone.event else None  # a bare year may be a birth or a death


def read_first_date(text: str) -> Reading | None:
    """The date, or the start of the span."""
    try:
        return read_as_written(text)
    except BadValueError:
        return next(iter(read_span(text)), None)
