"""Pairs the words of two names, whatever their order."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from entities.names.name import Name, is_syllabic
from entities.names.sound import joinings, skeleton
from linker.people.likeness import CLOSENESS, Likeness, likeness

_JOINABLE = (Likeness.SAME, Likeness.RESPELLED, Likeness.OTHER_VOWELS, Likeness.TRANSLATED)
_JOINABLE_IF_LONG = (Likeness.FAR_VOWELS, Likeness.MISTYPED, Likeness.FAINT)
_LONGEST_RUN = 3

Run = tuple[int, ...]


class Pair(Struct, frozen=True, order=True, gc=False):
    """Places of words that answer each other. A side has several where words were joined or split."""

    ours: Run
    theirs: Run
    likeness: Likeness


class Alignment(NamedTuple):
    pairs: list[Pair]  # in the order of our name
    ours_left: list[int]
    theirs_left: list[int]


def align(ours: Name, theirs: Name) -> Alignment:
    pairs: list[Pair] = []
    ours_left, theirs_left = [], list(range(len(theirs.words)))
    for place, word in enumerate(ours.words):
        for other_place in theirs_left:
            if theirs.words[other_place] == word:
                theirs_left.remove(other_place)
                pairs.append(Pair((place,), (other_place,), Likeness.SAME if len(word) > 1 else Likeness.INITIAL))
                break
        else:
            ours_left.append(place)
    if ours_left and theirs_left and not (is_syllabic(ours.text) and is_syllabic(theirs.text)):
        options = _word_pairs(ours, theirs, ours_left, theirs_left)
        if len(ours_left) + len(theirs_left) > 2:
            options += _joined_pairs(ours, theirs, ours_left, theirs_left)
        for pair in sorted(options, key=_preference):
            if all(place in ours_left for place in pair.ours) and all(place in theirs_left for place in pair.theirs):
                pairs.append(pair)
                ours_left = [place for place in ours_left if place not in pair.ours]
                theirs_left = [place for place in theirs_left if place not in pair.theirs]
        pairs.sort()
    return Alignment(pairs, ours_left, theirs_left)


def _preference(pair: Pair) -> tuple[int, int, int]:
    return CLOSENESS[pair.likeness], len(pair.ours) + len(pair.theirs), abs(pair.ours[0] - pair.theirs[0])


def _word_pairs(ours: Name, theirs: Name, ours_left: list[int], theirs_left: list[int]) -> list[Pair]:
    return [
        Pair((place,), (other_place,), alike)
        for place in ours_left
        for other_place in theirs_left
        if (alike := likeness(ours.words[place], theirs.words[other_place]))
        and not (alike is Likeness.INITIAL and (place in ours.optional or other_place in theirs.optional))
    ]


def _joined_pairs(ours: Name, theirs: Name, ours_left: list[int], theirs_left: list[int]) -> list[Pair]:
    return [
        pair
        for place in ours_left
        for other_place in theirs_left
        if skeleton(ours.words[place])[:1] == skeleton(theirs.words[other_place])[:1]
        for pair in _joins(_runs(ours, place, ours_left), _runs(theirs, other_place, theirs_left))
    ]


def _joins(our_runs: list[tuple[Run, str]], their_runs: list[tuple[Run, str]]) -> Iterator[Pair]:
    for (run, text), (other_run, other_text) in product(our_runs, their_runs):
        if len(run) + len(other_run) > 2 and abs(len(text) - len(other_text)) < 4:
            if text == other_text:
                yield Pair(run, other_run, Likeness.SAME)
            elif skeleton(text) == skeleton(other_text):
                alike = likeness(text, other_text)
                if alike and (alike in _JOINABLE or (alike in _JOINABLE_IF_LONG and len(text) > 5)):
                    yield Pair(run, other_run, alike)


def _runs(name: Name, start: int, places: list[int]) -> list[tuple[Run, str]]:
    """The word at `start` alone, then joined to its unpaired neighbours."""
    runs: list[tuple[Run, str]] = [((start,), name.words[start])]
    for end in range(start + 1, start + _LONGEST_RUN):
        if end not in places or len(name.words[end]) == 1:
            break
        runs += [(tuple(range(start, end + 1)), text) for text in joinings(name.words[start : end + 1])]
    return runs
