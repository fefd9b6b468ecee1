"""The definitions of properties. `properties.toml` holds the built-in ones, and explains each key."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert

Datatype = Literal[
    "wikibase-item", "time", "string", "monolingualtext", "url", "external-id", "quantity", "commonsMedia"
]
Kind = str  # what a text in a catalogue stands for: a person, or else a term under its `Property.kind`
PERSON = "person"


class Property(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    datatype: Datatype
    label: str = ""
    role: str = ""
    headers: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    single: bool = False
    commas: bool = False
    dated: bool = False
    repeats: bool = False
    covered_by: tuple[str, ...] = ()
    sensitive: Literal["never", "alive", "always"] = "never"
    vouchable: bool = False
    evidence: str = ""
    kept: bool = False

    @property
    def kind(self) -> Kind:
        """Its name in review, and part of its terms' ids."""
        return self.role or self.id

    def is_sensitive(self, may_be_alive: bool) -> bool:
        return self.sensitive == "always" or (self.sensitive == "alive" and may_be_alive)


_ENTRIES = tomllib.loads(Path(__file__).with_name("properties.toml").read_text(encoding="utf-8"))
BUILT_IN = {prop: convert({"id": prop, **entry}, Property) for prop, entry in _ENTRIES.items()}
BY_KIND = {one.kind: one for one in BUILT_IN.values()}
COLUMN_ROLES = {one.role: one for one in BUILT_IN.values() if one.headers}
TERM_ROLES = {role: one for role, one in COLUMN_ROLES.items() if one.datatype == "wikibase-item"}
KEPT = {one.id: one for one in BUILT_IN.values() if one.kept or one.role in TERM_ROLES}  # in `Entity.values`

# Those that some code treats in a way of their own.
INSTANCE_OF = BUILT_IN["P31"]
BIRTH = BUILT_IN["P569"]
DEATH = BUILT_IN["P570"]
FLORUIT = BUILT_IN["P1317"]
OCCUPATION = BUILT_IN["P106"]
FIELD = BUILT_IN["P101"]
INSTITUTION = BUILT_IN["P1416"]
GENDER = BUILT_IN["P21"]
CITIZENSHIP = BUILT_IN["P27"]
ETHNIC_GROUP = BUILT_IN["P172"]
BIRTHPLACE = BUILT_IN["P19"]
DEATHPLACE = BUILT_IN["P20"]
POSITION = BUILT_IN["P39"]
NATIVE_NAME = BUILT_IN["P1559"]
GIVEN_NAME = BUILT_IN["P735"]
FAMILY_NAME = BUILT_IN["P734"]
IMAGE = BUILT_IN["P18"]
EMAIL = BUILT_IN["P968"]
FOCUS_LIST = BUILT_IN["P5008"]


def undefined(prop: str, datatype: Datatype) -> Property:
    """What is assumed of a property that nobody has defined."""
    if datatype == "external-id":
        return Property(prop, datatype, single=True, evidence="identifier")
    return Property(prop, datatype, sensitive="always")


def property_of(kind: Kind) -> Property:
    """The property whose values are the terms of this kind."""
    return BY_KIND.get(kind) or undefined(kind, "wikibase-item")


@cache
def comparable(kind: Kind) -> tuple[str, ...]:
    """The properties of a person's item that are evidence on a term of this kind."""
    word = property_of(kind).evidence
    return tuple(one.id for one in KEPT.values() if word and one.evidence == word)


def may_match_unseen(kind: Kind) -> bool:
    """Whether the linker's word is enough. What a text such as an ethnic group stands for is itself a claim."""
    return kind == PERSON or property_of(kind).sensitive == "never"


def may_be_a_person(kind: Kind) -> bool:
    """Whether a text of this kind may stand for a person, as a doctoral advisor does. No built-in property's can."""
    return kind not in BY_KIND


def in_order(kinds: set[Kind]) -> list[Kind]:
    """People, then the built-in properties as the file has them, then the others."""
    known = [kind for kind in (PERSON, *BY_KIND) if kind in kinds]
    return known + sorted(kinds.difference(known))
