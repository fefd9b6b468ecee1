"""The items for given names and family names. Each spelling has its own: "Maria" is not "María" or "Мария"."""

import unicodedata
from typing import Literal

from entities.entity import Entity
from entities.things.sorts import types_of_sort

NameSort = Literal["given_name", "family_name"]
NAME_SORTS: tuple[NameSort, ...] = ("given_name", "family_name")
_NATIVE_LABEL = "P1705"


def spelling_key(sort: NameSort, spelling: str) -> str:
    return f"{sort}:{unicodedata.normalize('NFC', spelling)}"


def spelling_keys(item: Entity) -> list[str]:
    """What an item is the name for. The native label counts if there is one, as labels may be romanisations."""
    spellings = item.of(_NATIVE_LABEL) or (item.label,)
    sorts = [sort for sort in NAME_SORTS if any(qid in types_of_sort(sort) for qid in item.instance_of)]
    return [spelling_key(sort, spelling) for sort in sorts for spelling in spellings if spelling]
