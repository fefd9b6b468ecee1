"""The bulleted lists of a saved web page, whose entries read "Name (1901–1980), chemist"."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from catalogues.files.lines import Line

HEADER = ("name", "lifespan", "notes")
_FEWEST_DATED = 3
_ENTRIES = (
    "//li[not(ancestor::table or ancestor::nav or ancestor::footer or ancestor::ol[contains(@class,'references')]"
    " or ancestor::div[@role='navigation' or @id='toc' or contains(@class,'navbox')])]"
)
_CLOSING_SECTIONS = re.compile(
    r"see also|references|notes|further reading|external links|sources|bibliography|véase también|referencias"
    r"|enlaces externos|ver também|referências|ligações externas|voir aussi|références|siehe auch|weblinks|literatur",
    re.IGNORECASE,
)
_YEARS = r"\(([^()]*?\b\d{3,4}\b[^()]*)\)"
_END_OF_NAME = r"(?:,(?! *(?:Jr|Sr|I+)\b)| [–—-]|:) +"
_ENTRY = re.compile(rf"(?P<name>.{{1,120}}?) ?(?:{_YEARS} ?(?:[,:;–—-] ?)?|{_END_OF_NAME}|$)(?P<rest>.*)")
_MOST_WORDS = 8


def read_bullets(page: Any, base: str) -> list[Line]:
    """With a header. Empty unless several entries give years, as a list of people does and a menu does not."""
    lines, heading = [], ""
    for entry in page.xpath(f"//h2|{_ENTRIES}"):
        if entry.tag == "h2":
            heading = entry.text_content().replace("[edit]", "").strip()
            continue
        text = " ".join("".join(entry.xpath("text()|*[not(self::ul or self::ol)]//text()")).split())
        parts = _ENTRY.fullmatch(text)
        if parts and not _CLOSING_SECTIONS.fullmatch(heading) and 1 < len(parts["name"].split()) <= _MOST_WORDS:
            cells = [parts["name"], parts[2] or "", parts["rest"]]
            lines.append((entry.getparent(), Line(entry.sourceline or 0, cells, _link(entry, parts["name"], base))))
    if sum(bool(line.cells[1]) for _, line in lines) < _FEWEST_DATED:
        return []
    # A list in which no entry says anything about its name is a menu.
    telling = {parent for parent, line in lines if line.cells[1] or line.cells[2]}
    return [Line(0, list(HEADER)), *(line for parent, line in lines if parent in telling)]


def _link(entry: Any, name: str, base: str) -> dict[int, str]:
    for anchor in entry.xpath("(.//a[@href])[1]"):
        is_red = "new" in anchor.get("class", "").split() or "redlink=1" in anchor.get("href")
        if not is_red and name.startswith(" ".join(anchor.text_content().split()) or "\0"):
            with suppress(ValueError):
                return {0: urljoin(base, anchor.get("href"))}
    return {}
