"""Compares labels with the natural order that the National Gallery of Art gives its inverted names.

python -m benchmarks.labels
"""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.common import LINKING
from catalogues.names.column import settle
from catalogues.names.naming import NameCells, name_row
from catalogues.names.style import Style


class Figures(NamedTuple):
    names: int
    in_order: int  # the same words in the same order, whatever their case and punctuation
    lose_a_word: int  # that both the cell and the museum's label have
    asked: int


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFC", text).casefold())


def score(pairs: Sequence[tuple[str, str]]) -> Figures:
    """Of cells, each with its right label. A label in doubt is scored as it is proposed."""
    style = settle([cell for cell, _ in pairs], Style())
    in_order = lose_a_word = asked = 0
    for cell, right in pairs:
        naming = name_row(NameCells(cell, style=style))
        in_order += _words(naming.label) == _words(right)
        lose_a_word += not set(_words(cell)) & set(_words(right)) <= set(_words(naming.label))
        asked += bool(naming.doubts)
    return Figures(len(pairs), in_order, lose_a_word, asked)


if __name__ == "__main__":
    with (LINKING / "labels.csv").open(encoding="utf-8") as file:
        print(score([(row["name"], row["label"]) for row in csv.DictReader(file)]))
