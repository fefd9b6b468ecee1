"""Reads cells as values of a property's datatype."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec import Struct

from catalogues.dates.column import read_column
from catalogues.files.lines import Line
from catalogues.mapping.rules import Slot
from catalogues.names.scripts import is_written_in, scripts_of
from catalogues.spec import Spec
from catalogues.table import Table
from catalogues.values import addresses, facts
from catalogues.values.calendars import CALENDARS
from catalogues.values.cells import BadValueError, is_missing, plain, tidy
from catalogues.values.quantities import quantity_reader
from catalogues.values.years import Period, read_period, without_years
from entities.properties import CITIZENSHIP, EMAIL, GENDER, NATIVE_NAME, OCCUPATION
from entities.statement import POINT_IN_TIME
from entities.values import (
    CommonsFile,
    ExternalId,
    ItemValue,
    MonolingualValue,
    StringValue,
    TimeValue,
    UrlValue,
    Value,
    text_fault,
)

_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_LIST_MARKS = r"[;|\n；]"
_AFTER_YEARS = r"(?<=\d\d\)),"  # "Ellis Prize (1918), Book Award (1952)"
_NOT_IN_TEXT = r"[|\n]"  # a title may well hold a semicolon

Problem = tuple[str, str]  # reads on from the cell, and its remedy


class Part(Struct, frozen=True):
    """One of the values that a cell lists."""

    value: Value | None = None
    periods: Sequence[Period] = ()  # the years that stood beside it


class Cell(Struct, frozen=True):
    parts: tuple[Part, ...] = ()  # an empty or unreadable one keeps its place, so that two columns can be paired
    problems: tuple[Problem, ...] = ()


def read_cells(slot: Slot, texts: Collection[str], table: Table, spec: Spec, is_paired: bool) -> dict[str, Cell]:
    """Each distinct text. `is_paired`: its values have qualifiers, or are those."""
    split = _splitter(slot, texts, is_paired)
    pieces: dict[str, Sequence[str]] = {}
    cells = {"": Cell()}
    for text in filter(None, texts):
        try:
            pieces[text] = split(text)
        except BadValueError as error:
            cells[text] = Cell(problems=((error.problem, error.remedy),))
    read = _reader(slot, {piece for own in pieces.values() for piece in own}, table, spec)
    return cells | {text: _cell(own, read) for text, own in pieces.items()}


def _cell(pieces: Sequence[str], read: Callable[[str], Part]) -> Cell:
    parts, problems = [], []
    for piece in pieces:
        try:
            parts.append(read(piece) if piece else Part())
        except BadValueError as error:
            problem = f"holds '{piece[:60]}', which {error.problem}" if len(pieces) > 1 else error.problem
            parts.append(Part())
            problems.append((problem, error.remedy))
    return Cell(tuple(parts), tuple(problems))


def _splitter(slot: Slot, column: Collection[str], is_paired: bool) -> Callable[[str], Sequence[str]]:
    """What gives the texts in a cell. The rest of the column settles abbreviations such as "M" and "NA"."""
    definition = slot.definition
    marks = re.compile(_marks(slot))

    def as_list(cell: str) -> str:
        return marks.sub("; ", cell) if slot.separator else cell

    if definition is CITIZENSHIP:
        countries = facts.citizenship_reader(column)
        return lambda cell: countries(as_list(cell))
    if definition is GENDER:
        gender = facts.gender_reader(column)
        return lambda cell: [gender(cell)]
    if definition is OCCUPATION and not is_paired:  # one text, which the linker splits
        return lambda cell: [facts.read_occupation(as_list(cell))]
    if definition.datatype == "external-id":
        return partial(_one_identifier, slot.separator)
    if definition.single or slot.constants:
        return lambda cell: [plain(cell)]
    # An address must stay as it is, though it may end in what looks like a footnote's mark.
    clean = str.strip if definition.datatype in ("url", "commonsMedia") else tidy
    return lambda cell: ["" if is_missing(part) else part for part in map(str.strip, marks.split(clean(cell)))]


def _marks(slot: Slot) -> str:
    definition = slot.definition
    if slot.separator:
        return re.escape(slot.separator) + (_OUTSIDE_BRACKETS if slot.separator in ",; " else "") + r"|\n"
    if definition.datatype == "url":
        return r"[|\n]|[;,]\s+|[;,](?=https?://)" if definition is not EMAIL else r"[;,|\s]+"
    if definition.datatype in ("string", "monolingualtext", "commonsMedia") and definition.evidence != "name":
        return _NOT_IN_TEXT
    if definition.dated:
        return rf"[|\n]|(?:[;；]|{_AFTER_YEARS}){_OUTSIDE_BRACKETS}"
    return f"{_LIST_MARKS}|,{_OUTSIDE_BRACKETS}" if definition.commas else _LIST_MARKS


def _one_identifier(separator: str, cell: str) -> list[str]:
    if separator in (",", ";") and separator in cell:
        raise BadValueError("holds several identifiers", "Keep the one that is in use.")
    return ["" if is_missing(cell) else cell]


def _reader(slot: Slot, pieces: Collection[str], table: Table, spec: Spec) -> Callable[[str], Part]:
    match slot.definition.datatype:
        case "wikibase-item":
            return _dated_item if slot.definition.dated else lambda text: Part(ItemValue(text))
        case "time":
            return _time_reader(slot, pieces, table, spec)
        case "quantity":
            read = quantity_reader(pieces, slot.unit)
            return lambda text: Part(read(text))
        case _:
            return lambda text: Part(_checked(_text_value(slot, spec, text)))


def _dated_item(text: str) -> Part:
    rest, periods = without_years(text)
    return Part(ItemValue(rest), periods)


def _time_reader(slot: Slot, pieces: Collection[str], table: Table, spec: Spec) -> Callable[[str], Part]:
    """Dates are read as those of a life are: the whole column settles their order of day and month."""
    spans = {text: span for text in pieces if slot.definition.id == POINT_IN_TIME and (span := read_period(text))}
    header = slot.header or slot.definition.id
    column = Table([header], [Line(0, [text]) for text in pieces if text not in spans], notices=table.notices)
    dates = read_column(column, header, "date", spec.date_order, CALENDARS.get(spec.calendar or ""))

    def read(text: str) -> Part:
        if text in spans:
            return Part(periods=[spans[text]])
        for found in dates[text]:
            if found.problem or found.fact is None:
                raise BadValueError(found.problem.partition(", so only")[0], found.remedy)
            return Part(TimeValue(found.fact))
        return Part()

    return read


def _text_value(slot: Slot, spec: Spec, text: str) -> StringValue | None:
    definition = slot.definition
    match definition.datatype:
        case "external-id":
            return ExternalId(addresses.read_identifier(definition.id, text))
        case "commonsMedia":
            return CommonsFile(addresses.read_commons_file(text))
        case "url" if definition is EMAIL:
            return UrlValue(addresses.read_email(text))
        case "url":
            address = addresses.read_source_url(text)
            is_own_page = addresses.is_article_address(address) or addresses.is_qid(address)
            return None if slot.skips_articles and is_own_page else _page(address)
        case "monolingualtext":
            return MonolingualValue(text, slot.language or _language_of(text, slot, spec.language))
        case _:
            return StringValue(text)


def _page(address: str) -> UrlValue:
    if re.match(r"https?://[^/]*\bwiki(?:pedia|data)\.org/", address, re.IGNORECASE):
        problem = "is a page of Wikipedia or Wikidata, which a statement does not point to"
        raise BadValueError(problem, "If it is the person's own, give it the role 'wikipedia' or 'qid'.")
    return UrlValue(address)


def _language_of(text: str, slot: Slot, language: str) -> str:
    """The catalogue's, if the text can be in it. An English list does not say that a native name is English."""
    is_doubtful = slot.definition is NATIVE_NAME and language == "en"
    return language if is_written_in(language, scripts_of(text)) and not is_doubtful else "und"


def _checked(value: StringValue | None) -> StringValue | None:
    if value and (problem := text_fault(value.text)):
        raise BadValueError(problem, "Correct it, or leave it out.")
    return value
