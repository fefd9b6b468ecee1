"""Reads tables of facts: rows of cells split by bars, under headings in square brackets."""

from collections.abc import Iterator
from pathlib import Path

_DATA = Path(__file__).with_name("data")


def read_facts(name: str, folder: Path = _DATA) -> Iterator[list[str]]:
    """Each row's cells, followed by those of its heading."""
    heading: list[str] = []
    for line in (folder / name).read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.strip("[]").split("|")]
        if line.startswith("["):
            heading = cells
        elif line and not line.startswith("#"):
            yield cells + heading


def listed(cell: str) -> list[str]:
    return [text.strip() for text in cell.split(",") if text.strip()]
