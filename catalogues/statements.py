"""Turns the columns that stand for properties into each row's statements."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial
from itertools import chain

from catalogues.roles import Roles
from catalogues.table import Table
from catalogues.values import addresses, facts
from catalogues.values.cells import BadValueError, items, plain
from catalogues.values.dates import read_date
from entities.dates import Date
from entities.properties import BUILT_IN, CITIZENSHIP, GENDER, OCCUPATION, Property, undefined
from entities.statement import Statement
from entities.values import STRING_TYPES, ItemValue, QuantityValue, TimeValue, Value

Statements = tuple[Statement, ...]


def read_statements(table: Table, roles: Roles, dates: Mapping[str, list[Date | None]]) -> list[Statements]:
    """The statements of each row. `dates` has those of its life by role, which are read together."""
    identifiers = [undefined(role, "external-id") for role in roles if role.startswith("P")]
    columns: list[list[Statements]] = []
    for one in (*BUILT_IN.values(), *identifiers):
        if one.role in dates:
            dated = {date: (Statement(one.id, TimeValue(date)),) if date else () for date in set(dates[one.role])}
            columns.append([dated[date] for date in dates[one.role]])
        elif (one.role or one in identifiers) and one.kind in roles:
            columns.append(read_columns(table, roles[one.kind], one))
    return [sum(cells, ()) for cells in zip(*columns, strict=True)]


def read_columns(table: Table, headers: list[str], definition: Property) -> list[Statements]:
    """Each row's statements of one property. Rows with the same text share them."""
    split = _splitter(definition, set(chain.from_iterable(map(table.column, headers))))
    defined_as = definition if definition.label and definition.id not in BUILT_IN else None

    def read(cell: str) -> Statements:
        values = (_value(definition, text) for text in split(cell) if text)
        return tuple([Statement(definition.id, value, defined_as=defined_as) for value in values])

    columns: list[list[Statements]] = [table.read(header, read, ()) for header in headers]
    if len(columns) == 1:
        return columns[0]
    if definition is OCCUPATION:  # one text, which the linker splits
        texts = ("; ".join(map(str, chain(*cells))) for cells in zip(*columns, strict=True))
        return [(Statement(OCCUPATION.id, ItemValue(text)),) if text else () for text in texts]
    return [tuple(dict.fromkeys(chain(*cells))) for cells in zip(*columns, strict=True)]


def _splitter(definition: Property, column: set[str]) -> Callable[[str], Iterable[str]]:
    """What gives the texts in a cell. The rest of the column settles abbreviations such as "M" and "NA"."""
    if definition is CITIZENSHIP:
        return facts.citizenship_reader(column)
    if definition is GENDER:
        whole = facts.gender_reader(column)
    elif definition is OCCUPATION:
        whole = facts.read_occupation
    elif definition.datatype == "external-id":
        whole = partial(addresses.read_identifier, definition.id)
    elif definition.datatype == "url":
        return addresses.read_web_addresses
    elif definition.single:
        whole = plain
    else:
        return facts.read_comma_list if definition.commas else items
    return lambda cell: [whole(cell)]


def _value(definition: Property, text: str) -> Value:
    if definition.datatype == "wikibase-item":
        return ItemValue(text)
    if definition.datatype in STRING_TYPES:
        return STRING_TYPES[definition.datatype](text)
    if definition.datatype == "time" and (reading := read_date(text)):
        return TimeValue(reading.settled(None))
    if definition.datatype == "quantity" and re.fullmatch(r"[+-]?[0-9]{1,30}(?:\.[0-9]{1,30})?", text):
        return QuantityValue(Decimal(text))
    raise BadValueError(f"is no {definition.datatype}", "Write a date like 1950-04-03, and a number like 1250.5.")
