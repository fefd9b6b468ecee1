"""What a workbook's own XML says beyond the values that calamine gives."""

import io
from collections.abc import Iterator
from datetime import date
from typing import Any

import lxml.etree
from msgspec import Struct

Place = tuple[int, int]  # row and column on the sheet, from 0
Element = Any


class Markup(Struct):
    dates: dict[Place, date | None] = {}  # those that calamine takes for times of day; None for a 0
    day_zero: date = date(1899, 12, 30)
    parts_shown: dict[Place, int] = {}  # of a date: 1 for its year, 2 with its month, 3 with its day
    links: dict[Place, str] = {}
    merged: list[tuple[Place, Place]] = []


def elements(xml: bytes, *names: str) -> Iterator[Element]:
    """In any namespace. Each is emptied after use, so that a long sheet is never in memory as a tree."""
    tags = [f"{{*}}{name}" for name in names]
    for _, element in lxml.etree.iterparse(io.BytesIO(xml), tag=tags, resolve_entities=False):
        yield element
        element.clear()


def attribute(element: Element, name: str) -> str:
    """In any namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
