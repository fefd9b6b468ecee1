"""The broad sorts of item, told by the types in `kept_types.txt`."""

from collections.abc import Iterable
from functools import cache

from entities.entity import Entity
from entities.fact_tables import read_facts
from entities.roles import role_classes

PLACE, STATE, ORGANISATION, AWARD = "place", "citizenship", "institution", "award"
GIVEN_NAME, FAMILY_NAME = "given_name", "family_name"
OCCUPATION, NEVER = "occupation", "never"


@cache
def sort_by_marker() -> dict[str, str]:
    """The sort that each listed type or property shows."""
    listed = {marker: sort for marker, _, sort in read_facts("kept_types.txt")}
    return listed | dict.fromkeys(role_classes(), OCCUPATION)


@cache
def types_of_sort(sort: str) -> tuple[str, ...]:
    """The listed types of a sort, the broadest first."""
    return tuple(marker for marker, _, own in read_facts("kept_types.txt") if own == sort and marker[0] == "Q")


def sort_of_classes(classes: Iterable[str]) -> str:
    """The sort of the first listed class; empty if none is listed."""
    return next((sort_by_marker()[qid] for qid in classes if qid in sort_by_marker()), "")


def sorts_of(item: Entity) -> set[str]:
    """The sorts that an item's own statements show. A state is a place, and a town is no organisation."""
    sorts = {sort_by_marker()[qid] for qid in item.instance_of if qid in sort_by_marker()}
    if item.population and PLACE in sorts:
        sorts.discard(ORGANISATION)
    if STATE in sorts or (item.population and not sorts):
        sorts.add(PLACE)
    return sorts
