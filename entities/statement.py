"""A fact about a person, on its whole way from a table's cell to an item.

Workspaces store these as lists, so add a field only at the end.
"""

from functools import cached_property
from typing import cast

from msgspec import Struct

from entities.dates import Date
from entities.properties import BUILT_IN, Datatype, Kind, Property, undefined
from entities.values import TimeValue, Value

STATED_IN, REFERENCE_URL, IMPORTED_FROM, IMPORT_URL, RETRIEVED = "P248", "P854", "P143", "P4656", "P813"
CIRCUMSTANCES, CIRCA = "P1480", "Q5727902"
POINT_IN_TIME, START_TIME, END_TIME = "P585", "P580", "P582"


class Snak(Struct, frozen=True, array_like=True, gc=False):
    """A property with a value: a qualifier, or a part of a reference."""

    prop: str
    value: Value

    @property
    def kind(self) -> Kind:
        return BUILT_IN[self.prop].kind if self.prop in BUILT_IN else self.prop


class Reference(Struct, frozen=True, array_like=True, dict=True, cache_hash=True):
    snaks: tuple[Snak, ...]

    def text(self, prop: str) -> str:
        return next((str(snak.value) for snak in self.snaks if snak.prop == prop), "")

    @cached_property
    def is_source(self) -> bool:
        """False for the Wikimedia page that a fact was copied from."""
        return any(snak.prop in (STATED_IN, REFERENCE_URL) for snak in self.snaks)

    @cached_property
    def cited(self) -> frozenset[str]:
        """What makes two references the same. The day of retrieval does not."""
        values = (snak.value.plain for snak in self.snaks if snak.prop in (STATED_IN, REFERENCE_URL, IMPORT_URL))
        return frozenset(same_page(value) or value for value in values if isinstance(value, str))


def same_page(url: str) -> str:
    """An address without the parts that vary between two citations of one page."""
    return url.partition("://")[2].removeprefix("www.").rstrip("/")


class Statement(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    prop: str
    value: Value
    qualifiers: tuple[Snak, ...] = ()
    references: tuple[Reference, ...] = ()
    defined_as: Property | None = None  # for a property that is not built in; a built-in definition always wins

    @property
    def definition(self) -> Property:
        return BUILT_IN.get(self.prop) or self.defined_as or undefined(self.prop, cast(Datatype, self.value.datatype))

    @property
    def kind(self) -> Kind:
        return BUILT_IN[self.prop].kind if self.prop in BUILT_IN else self.prop

    @property
    def name(self) -> str:
        """For messages."""
        definition = self.definition
        return definition.role or definition.label or self.prop

    @property
    def date(self) -> Date | None:
        return self.value.date if isinstance(self.value, TimeValue) else None

    @property
    def key(self) -> str:
        """Names it in the journal. Dates go by year, so that a reverted one does not come back at another precision."""
        return f"{self.prop}={self.value.date.year if isinstance(self.value, TimeValue) else self.value.plain}"

    @property
    def identity(self) -> tuple[str, object, frozenset[tuple[str, object]]]:
        """Equal for two statements that say the same, whatever they cite."""
        return self.prop, self.value.plain, frozenset([(one.prop, one.value.plain) for one in self.qualifiers])

    @property
    def snaks(self) -> list[Snak]:
        """Every property and value that writing this takes."""
        return [Snak(self.prop, self.value), *self.qualifiers, *(snak for one in self.references for snak in one.snaks)]

    def __str__(self) -> str:
        if not self.qualifiers:
            return str(self.value)
        shown = [
            f"{BUILT_IN[one.prop].label if one.prop in BUILT_IN else one.prop}: {one.value}"
            for one in self.qualifiers
            if one.value.plain != CIRCA  # a date says "c."
        ]
        return f"{self.value} ({', '.join(shown)})" if shown else str(self.value)
