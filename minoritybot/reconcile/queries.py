"""A batch of queries, as a client sends it."""

from typing import Annotated

from msgspec import DecodeError, Meta, Struct
from msgspec.json import decode

from entities.entity import HUMAN
from entities.properties import OCCUPATION, PERSON, Kind
from linker.results import CANDIDATES_SHOWN
from workspace.errors import InputError

MOST_QUERIES = 500
OCCUPATION_TYPE = "Q12737077"
TYPES = {PERSON: {"id": HUMAN, "name": "human"}, OCCUPATION.kind: {"id": OCCUPATION_TYPE, "name": "occupation"}}
_KINDS = {HUMAN: PERSON, OCCUPATION_TYPE: OCCUPATION.kind, "Q28640": OCCUPATION.kind}  # the last is "profession"
_EXAMPLE = '{"q0": {"query": "Alice Ball", "type": "Q5", "properties": [{"pid": "P569", "v": "1892"}]}}'

Text = Annotated[str, Meta(max_length=10_000)]


class BatchTooLargeError(InputError):
    """The specification has a status of its own for this."""


class Reconciled(Struct):
    """A cell that is already reconciled."""

    id: Text


Cell = Text | int | float | bool | Reconciled | None


class QueryProperty(Struct):
    pid: Text
    v: Cell | Annotated[list[Cell], Meta(max_length=100)]

    @property
    def texts(self) -> list[str]:
        values = self.v if isinstance(self.v, list) else [self.v]
        return [one.id if isinstance(one, Reconciled) else str(one) for one in values if one is not None]


class Query(Struct):
    query: Text = ""
    type: str | list[str] | None = None
    limit: Annotated[float, Meta(ge=0)] = CANDIDATES_SHOWN
    properties: Annotated[list[QueryProperty], Meta(max_length=100)] = []

    @property
    def kinds(self) -> frozenset[Kind]:
        return kinds_of([self.type] if isinstance(self.type, str) else self.type or [])


def kinds_of(types: list[str]) -> frozenset[Kind]:
    """Without a type, both."""
    named = [one for one in types if one]
    if known := frozenset(_KINDS[one] for one in named if one in _KINDS):
        return known
    if named:
        raise InputError(
            f"The type {named[0][:40]!r} is not served. Use {HUMAN} (human) or {OCCUPATION_TYPE} (occupation)."
        )
    return frozenset(TYPES)


def read_batch(text: str) -> dict[str, Query]:
    try:
        batch = decode(text, type=dict[str, Query])
    except (DecodeError, RecursionError) as error:
        raise InputError(f"'queries' cannot be read: {error}. Send JSON such as {_EXAMPLE}") from None
    if len(batch) > MOST_QUERIES:
        raise BatchTooLargeError(f"The batch has {len(batch):,} queries. Send at most {MOST_QUERIES} at a time.")
    return batch
