"""Finds the words that stand for each other in the names of one person."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import Indel

from entities.entity import Entity
from entities.names.cell import read_cell
from entities.names.name import Name, script_name, without_qualifier
from entities.names.spelling import LATIN

_MOST_NAMES = 14
_ALIKE = 0.5


class WordPair(NamedTuple):
    one: str  # the first in the alphabet
    other: str
    script: str  # of the word that was not in Latin letters
    is_alike: bool  # otherwise only their places show that they stand for each other


def names_of(person: Entity) -> list[Name]:
    return [name for text in person.names[:_MOST_NAMES] for name in read_cell(without_qualifier(text))[:1]]


def word_pairs(person: Entity) -> set[WordPair]:
    """Equal words are among them, to show how often a word stays as it is."""
    found: set[WordPair] = set()
    for one, other in combinations(names_of(person), 2):
        scripts = {script_name(one.text), script_name(other.text)}
        if LATIN in scripts and "Han" not in scripts:
            found.update(_paired(one.core, other.core, min(scripts - {LATIN}, default=LATIN)))
    return found


def _paired(ours: list[str], theirs: list[str], script: str) -> Iterator[WordPair]:
    options = sorted([(Indel.normalized_similarity(one, other), one, other) for one in ours for other in theirs])
    pairs = []
    for similarity, one, other in reversed(options):
        if similarity >= _ALIKE and one in ours and other in theirs:
            ours.remove(one)
            theirs.remove(other)
            pairs.append(WordPair(min(one, other), max(one, other), script, is_alike=True))
    if len(ours) == len(theirs) == 1:
        pairs.append(WordPair(min(*ours, *theirs), max(*ours, *theirs), script, is_alike=False))
    elif ours and theirs:
        return
    if len(pairs) > 1:
        yield from pairs
