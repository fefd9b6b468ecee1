"""The word lists in `traditions/`, merged and folded."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

lazy from nicknames import NickNamer

from entities.names.folding import words

TRADITIONS = Path(__file__).with_name("traditions")


@dataclass(frozen=True)
class Vocabulary:
    """A phrase is its folded words, joined by spaces."""

    titles: frozenset[str]
    honorifics: frozenset[str]
    particles: frozenset[str]
    endings: frozenset[str]
    degrees: frozenset[str]
    not_names: frozenset[str]
    ordinals: dict[str, int]
    other_name: tuple[str, ...]  # as written
    birth_name: tuple[str, ...]
    surnames: dict[str, str]
    romanised_in: frozenset[str]
    romanised_with: frozenset[str]

    @cached_property
    def not_bare(self) -> frozenset[str]:
        """The words that show a text to hold more than a name."""
        phrases = {*self.titles, *self.ordinals, "alias", "nee"}
        return frozenset(max(phrase.split(), key=len) for phrase in phrases)

    @cached_property
    def may_be_optional(self) -> frozenset[str]:
        return frozenset(phrase.split()[0] for phrase in self.honorifics) | self.particles | self.endings


@cache
def _traditions() -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(TRADITIONS.glob("*.toml"))]


def _as_written(key: str) -> tuple[str, ...]:
    return tuple(entry.replace("_", " ") for lists in _traditions() for entry in lists.get(key, "").split())


def _folded(key: str) -> frozenset[str]:
    return frozenset(" ".join(words(entry)) for entry in _as_written(key))


def _lines(key: str) -> list[list[str]]:
    return [words(line) for lists in _traditions() for line in lists.get(key, "").splitlines() if line.strip()]


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(
        titles=_folded("titles"),
        honorifics=_folded("honorifics"),
        particles=_folded("particles"),
        endings=_folded("endings"),
        degrees=_folded("degrees"),
        not_names=_folded("not_names"),
        ordinals={
            " ".join(words(entry)): int(number)
            for lists in _traditions()
            for number, entries in lists.get("ordinals", {}).items()
            for entry in entries.split()
        },
        other_name=_as_written("other_name"),
        birth_name=_as_written("birth_name"),
        romanised_in=frozenset(_as_written("romanised_in")),
        romanised_with=_folded("romanised_with"),
        surnames={sign: word for lists in _traditions() for sign, word in lists.get("surnames", {}).items()},
    )


@cache
def equivalents() -> dict[str, tuple[str, ...]]:
    """For each word, its forms in other languages or spellings, likeliest first."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for line in _lines("same"):
        for word in line:
            found[word].update(dict.fromkeys(other for other in line if other != word))
    return {word: tuple(others) for word, others in found.items()}


@cache
def pet_forms() -> dict[str, tuple[str, ...]]:
    """For each name its pet forms, and for each pet form its names."""
    lines = _lines("short") + [[name, *sorted(pets)] for name, pets in sorted(NickNamer().nickname_lookup.items())]
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for name, *pets in lines:
        for pet in pets:
            found[name][pet] = found[pet][name] = None
    return {word: tuple(others) for word, others in found.items()}
