"""The tables and bulleted lists of a saved web page, such as a Wikipedia list."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import lxml.etree
import lxml.html

from catalogues.files.bullets import HEADER, read_bullets
from catalogues.files.lines import Grid, Line, choose_sheet, refuse_long
from workspace.errors import InputError

Element = Any  # the stubs do not cover lxml.html

_UNSEEN = (
    "//style|//script|//comment()|//sup[.//a or contains(@class,'reference')]|//*[contains(@class,'sortkey')]"
    "|//table//*[self::span or self::div][contains(translate(@style,' ',''),'display:none')]"
    "|//table[contains(@class,'navbox') or contains(@class,'infobox') or contains(@class,'sidebar')]"
)
_WIDEST = 200


def read_page(path: Path, text: str, sheet: str | None) -> Grid:
    """Tables with one header count as one, since long lists are split by letter. Without a choice, the longest."""
    try:
        page: Element = lxml.html.document_fromstring(re.sub(r"\A\s*<\?xml[^>]*>", "", text))
    except lxml.etree.ParserError:
        return Grid([])
    for unseen in page.xpath(_UNSEEN):
        if unseen.getparent() is not None:
            unseen.drop_tree()
    for ending in page.xpath("//table//br|//table//li|//table//p"):
        ending.tail = f"\ue000{ending.tail or ''}"  # stands for a line break until the spaces are squeezed
    address = page.xpath("string(//link[@rel='canonical']/@href)")
    base = address or page.xpath("string(//base/@href)")
    tables: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for table in page.xpath("//table[not(.//table//table)]"):
        if lines := _read_table(table, base):
            known = tables[tuple(lines[0].cells)]
            known += lines[1:] if known else lines
    if bullets := read_bullets(page, base):
        tables[HEADER] = bullets
    if not tables:
        raise InputError(f"{path} holds no table, and no list of people with their years. Copy it into a spreadsheet.")
    found = list(tables.values())
    names = [f"{number} ({' | '.join(header[:3])})" for number, header in enumerate(tables, 1)]
    place = choose_sheet(path, sheet, names) if sheet else found.index(max(found, key=len))
    refuse_long(path, len(found[place]))
    return Grid(found[place], names[place], tuple(names), address=str(address))


def _read_table(table: Element, base: str) -> list[Line]:
    lines = []
    hanging: dict[int, tuple[int, str, str]] = {}  # place -> the last row that a cell spans, its text and its link
    for number, row in enumerate(table.xpath("./tr|./thead/tr|./tbody/tr")):
        own = row.xpath("./td|./th")
        filled = {place: (text, link) for place, (last, text, link) in hanging.items() if last >= number}
        if len(own) == 1 and not filled and _span(own[0], "colspan") > 1:
            continue  # a heading across the table
        place = 0
        for cell in own:
            text = _text(cell)
            link = _link(cell, text, base)
            for _ in range(min(_span(cell, "colspan"), _WIDEST)):
                while place in filled:
                    place += 1
                filled[place] = text, link
                hanging[place] = number + _span(cell, "rowspan") - 1, text, link
        cells = [filled.get(place, ("", ""))[0] for place in range(max(filled, default=-1) + 1)]
        if any(cells):
            lines.append(Line(row.sourceline or 0, cells, {at: link for at, (_, link) in filled.items() if link}))
    return lines


def _span(cell: Element, attribute: str) -> int:
    digits = re.match(r"[1-9]\d{0,5}", cell.get(attribute, "").strip())
    return int(digits[0]) if digits else 1


def _text(element: Element) -> str:
    pieces = " ".join(element.text_content().split()).split("\ue000")
    return "\n".join(piece.strip() for piece in pieces if piece.strip())


def _link(cell: Element, text: str, base: str) -> str:
    """Only a link on the words that open the cell, or on most of it: a later one leads to a work or a place."""
    for anchor in cell.iterfind(".//a[@href]"):
        if not (shown := _text(anchor)):
            continue
        is_red = "new" in anchor.get("class", "").split() or "redlink=1" in anchor.get("href")
        if is_red or not (text.startswith(shown) or 3 * len(shown) > 2 * len(text)):
            break
        try:
            return str(urljoin(base, anchor.get("href")))
        except ValueError:
            break
    return ""
