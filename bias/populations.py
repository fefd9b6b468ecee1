"""Turns the occupations that a user names into the lists of items that count."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bias.census import Census, Facet, Selection
from workspace.errors import InputError

ALL, SCIENTISTS, RESEARCHERS = "all", "scientists", "researchers"
USUAL_POPULATIONS = (ALL, SCIENTISTS, "software developers", "engineers")
_RESEARCHER = "Q1650915"
_ROOTS = {
    SCIENTISTS: ("Q901",),
    "software developers": ("Q183888", "Q5482740", "Q1709010"),  # also programmer and software engineer
    "engineers": ("Q81096",),
    RESEARCHERS: (_RESEARCHER,),
}


@dataclass(frozen=True)
class Population:
    name: str
    occupations: frozenset[str] | None = None  # None is everybody
    excluded: frozenset[str] = frozenset()
    does_research: bool = False


def find_populations(census: Census, names: Sequence[str], exclusions: Sequence[str] = ()) -> list[Population]:
    excluded = frozenset(qid for text in exclusions for qid in _occupation(census, text)[1])
    wanted = dict(_occupation(census, text) for text in names or USUAL_POPULATIONS)
    every_root = {root for roots in wanted.values() for root in roots}
    subclasses = census.subclasses(every_root) if every_root else {}
    populations = []
    for name, roots in wanted.items():
        # Researchers are mostly bulk imports with no facts, which would drown the scientists.
        barred = excluded | {_RESEARCHER} if name == SCIENTISTS else excluded
        reached = _below(roots, subclasses, barred)
        does_research = name in (SCIENTISTS, RESEARCHERS)
        populations.append(Population(name, reached, barred, does_research) if roots else Population(name))
    return populations


def item_names(census: Census, qids: Collection[str]) -> dict[str, str]:
    """As "label (Q-id)"."""
    items = census.describe(qids) if qids else {}
    return {qid: f"{items[qid].label} ({qid})" if qid in items and items[qid].label else qid for qid in qids}


def _occupation(census: Census, text: str) -> tuple[str, tuple[str, ...]]:
    """The name of a population and the items at its top."""
    text = " ".join(text.split())
    if text.lower() in (ALL, "all people", "everyone"):
        return ALL, ()
    given = re.fullmatch(r"(?:https?://\S+[/:])?(Q[1-9]\d*)", text, re.IGNORECASE | re.ASCII)
    qid = given[1].upper() if given else ""
    for name, roots in _ROOTS.items():
        if text.lower() in (name, name.removesuffix("s")) or roots == (qid,):
            return name, roots
    qid = qid or _most_held(census, text)
    item = census.describe([qid]).get(qid)
    if not item and not _holders(census, [qid]):
        raise InputError(f"{census.description} has no item {qid}. Check the occupation's Q-id.")
    return (f"{item.label} ({qid})" if item and item.label else qid), (qid,)


def _most_held(census: Census, text: str) -> str:
    for label in dict.fromkeys([text, text.lower(), text.lower().removesuffix("s")]):
        if label and (holders := _holders(census, census.items_named(label))):
            return max(sorted(holders), key=holders.__getitem__)
    raise InputError(f"Nobody has an occupation called '{text}'. Give its English label or its Q-id, such as Q169470.")


def _holders(census: Census, qids: Collection[str]) -> Mapping[str, int]:
    return census.holders(Selection(frozenset(qids)), Facet.OCCUPATION) if qids else {}


def _below(roots: Collection[str], subclasses: Mapping[str, Collection[str]], barred: frozenset[str]) -> frozenset[str]:
    """The roots and their subclasses, less those that can be reached only through a barred class."""
    reached: set[str] = set()
    level = set(roots)
    while level:
        reached |= level
        level = {child for parent in level for child in subclasses.get(parent, ())} - reached - barred
    return frozenset(reached)
