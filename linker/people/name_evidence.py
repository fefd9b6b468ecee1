"""Compares a row's names with an item's, and keeps the best pair."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.process import extract
from rapidfuzz.utils import default_process

from entities.entity import Entity
from entities.names.cell import read_cell
from entities.names.characters import HAN_NAME, nearest_reading
from entities.names.name import Name, Script, read_name, script_of, without_qualifier
from linker.model import Features, Weights, score
from linker.people.name_features import compare_name
from linker.people.rarity import Rarity, Shared
from linker.people.subject import Subject
from linker.results import Evidence, Verdict

_PAIRS_COMPARED = 3
_MARGIN = 15  # in points of rough similarity below the best pair


class NameFit(NamedTuple):
    score: float
    features: Features
    evidence: Evidence
    theirs: Name | None = None
    shared: Shared = ()


def compare_names(subject: Subject, person: Entity, rarity: Rarity, weights: Weights) -> NameFit:
    names = subject.names
    best: NameFit | None = None
    for ours, text in _promising_pairs(names, person.names):
        for theirs in read_cell(without_qualifier(text)):
            features, verdict, shared = compare_name(ours, theirs, rarity, subject.respelling)
            total = score(features, weights)
            if best is None or total > best.score:
                best = NameFit(total, features, Evidence("name", verdict, ours.text, theirs.text), theirs, shared)
        if best and best.evidence.verdict is Verdict.AGREES:
            break
    if not (best and best.evidence.verdict is Verdict.AGREES):
        for ours, theirs, evidence in _read_from_characters(names, person.names):
            features, verdict, shared = compare_name(ours, theirs, rarity, subject.respelling)
            features["read_from_characters"] = 1
            total = score(features, weights)
            if best is None or total > best.score:
                # Many characters share a sound, so a reading never proves a name.
                verdict = Verdict.CLOSE if verdict is Verdict.AGREES else verdict
                best = NameFit(total, features, Evidence("name", verdict, *evidence), theirs, shared)
    if best and (best.evidence.verdict is not Verdict.CONFLICTS or _can_be_compared(names, person)):
        return best
    features = {"common_name": -rarity.of([]), "name_unreadable": 1.0}
    unknown = NameFit(
        score(features, weights), features, Evidence("name", Verdict.UNKNOWN, names[0].text, person.label)
    )
    return (
        unknown._replace(score=best.score, features=best.features) if best and best.score > unknown.score else unknown
    )


def _read_from_characters(names: Sequence[Name], texts: Sequence[str]) -> Iterator[tuple[Name, Name, tuple[str, str]]]:
    """Pairs of which one side is in Chinese characters and the other in Latin letters, with the texts to show."""
    ours_in_characters = [name for name in names if HAN_NAME.fullmatch(name.text)]
    theirs_in_characters = list(filter(HAN_NAME.fullmatch, texts))
    if ours_in_characters and theirs_in_characters:
        return  # the characters themselves are compared
    for ours, text in product(names, theirs_in_characters[:_PAIRS_COMPARED]):
        if script_of(ours.text) is Script.LATIN and (reading := nearest_reading(text, ours.words)):
            yield ours, read_name(reading), (ours.text, f"{text} ({reading})")
    for ours, text in product(ours_in_characters, texts):
        theirs = read_name(without_qualifier(text))
        if script_of(text) is Script.LATIN and (reading := nearest_reading(ours.text, theirs.words)):
            yield read_name(reading), theirs, (f"{ours.text} ({reading})", theirs.text)


def _promising_pairs(names: Sequence[Name], texts: Sequence[str]) -> list[tuple[Name, str]]:
    """The few pairs worth comparing word by word: an item may have hundreds of names."""
    if len(names) == 1 == len(texts):
        return [(names[0], texts[0])]
    scored = [
        (-ratio, place, text)
        for place, name in enumerate(names)
        for text, ratio, _ in extract(name.text, texts, scorer=token_sort_ratio, processor=default_process, limit=2)
    ]
    scored.sort()
    return [(names[place], text) for ratio, place, text in scored[:_PAIRS_COMPARED] if ratio < scored[0][0] + _MARGIN]


def _can_be_compared(names: Sequence[Name], person: Entity) -> bool:
    """Whether the two sides share a script, or both have one that spells its sounds out."""
    ours, theirs = {script_of(name.text) for name in names}, set(map(script_of, person.names))
    return bool(ours & theirs or (ours - {Script.UNSPELLED} and theirs - {Script.UNSPELLED}))
