"""The word lists and weights in `data`."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from entities.fact_tables import listed, read_facts
from entities.properties import Kind
from entities.roles import stem

_DATA = Path(__file__).parent / "data"
_WORTH_OF_COMMON_WORDS = {"common": 0.7, "commonest": 0.4}


@cache
def weights() -> dict[str, float]:
    return {name: float(weight) for name, weight in read_facts("weights.txt", _DATA)}


@cache
def _commonness() -> dict[str, float]:
    return {stem(word): worth for heading, worth in _WORTH_OF_COMMON_WORDS.items() for word in word_set(heading)}


def worth(stems: Iterable[str]) -> float:
    """How much some words say. A rare word counts 1."""
    common = _commonness()
    return sum([common.get(word, 1.0) for word in stems])


@cache
def _sections(file: str) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    for *cells, heading in read_facts(file, _DATA):
        sections.setdefault(heading, []).append(cells)
    return sections


def rows(heading: str, file: str = "words.txt") -> list[list[str]]:
    return _sections(file)[heading]


@cache
def abbreviations() -> dict[str, str]:
    return dict(pair.split("=") for pair in word_set("abbreviations"))


@cache
def placeholders() -> frozenset[str]:
    return frozenset(text for (line,) in rows("placeholders") for text in listed(line))


@cache
def word_set(heading: str) -> frozenset[str]:
    return frozenset(word for (line,) in rows(heading) for word in line.split())


@cache
def synonyms() -> dict[str, tuple[str, ...]]:
    return {word: tuple(other for other in row if other != word) for row in rows("synonyms") for word in row}


@cache
def usual_titles() -> dict[str, str]:
    return {other: usual for usual, others in read_facts("titles.txt", _DATA) for other in listed(others)}


@cache
def common_titles() -> frozenset[str]:
    return frozenset(usual_titles().values())


@cache
def telling_words(kind: Kind) -> frozenset[str]:
    """The words of a description that mark an item as being of this kind."""
    return frozenset(word for (line,) in _sections("kinds.txt").get(kind, ()) for word in line.split())
