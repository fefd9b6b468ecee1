"""Compares a row's names with an item's, and keeps the best pair."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.process import extract
from rapidfuzz.utils import default_process

from entities.entity import Entity
from entities.names.cell import read_cell
from entities.names.name import Name, script_of, without_qualifier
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
            features, verdict, shared = compare_name(ours, theirs, rarity, subject.is_romanised)
            total = score(features, weights)
            if best is None or total > best.score:
                best = NameFit(total, features, Evidence("name", verdict, ours.text, theirs.text), theirs, shared)
        if best and best.evidence.verdict is Verdict.AGREES:
            break
    if best and (best.evidence.verdict is not Verdict.CONFLICTS or _share_a_script(names, person)):
        return best
    features = {"common_name": -rarity.of([]), "name_unreadable": 1.0}
    unknown = NameFit(
        score(features, weights), features, Evidence("name", Verdict.UNKNOWN, names[0].text, person.label)
    )
    return (
        unknown._replace(score=best.score, features=best.features) if best and best.score > unknown.score else unknown
    )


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


def _share_a_script(names: Sequence[Name], person: Entity) -> bool:
    scripts = {script_of(name.text) for name in names}
    return any(script_of(text) in scripts for text in person.names)
