"""A property as the wiki defines it: its names, its datatype and its constraints."""

from collections.abc import Iterable

from msgspec import Struct

from entities.names.folding import words
from entities.wikibase_json import CutItem, names_of
from entities.wikibase_shapes import NO_VALUE, JsonSnak, JsonValue, read_dated_statements

CONSTRAINT = "P2302"
VALUE_TYPE, CLASS = "Q21510865", "P2308"


class Constraint(Struct, frozen=True, array_like=True):
    """A parameter's values are ids, strings, amounts or times as the wiki has them, or "somevalue" or "novalue"."""

    type: str  # a Q-id
    parameters: dict[str, tuple[str, ...]] = {}  # by qualifier


class WikiProperty(Struct, frozen=True, array_like=True):
    id: str
    datatype: str  # any of Wikibase's, also one that the bot does not write
    label: str = ""  # English, else any
    labels: tuple[str, ...] = ()  # the other distinct labels, in every language
    aliases: tuple[str, ...] = ()
    constraints: tuple[Constraint, ...] = ()  # without the deprecated

    @property
    def name_keys(self) -> set[str]:
        return {name_key(name) for name in (self.label, *self.labels, *self.aliases)} - {""}

    @property
    def value_classes(self) -> tuple[str, ...]:
        """The classes that its values must belong to; none if any will do."""
        value_types = [one for one in self.constraints if one.type == VALUE_TYPE]
        return tuple(qid for one in value_types for qid in one.parameters.get(CLASS, ()))


def name_key(name: str) -> str:
    return " ".join(words(name))


def bearers(text: str, properties: Iterable[WikiProperty]) -> tuple[WikiProperty, ...]:
    """Those that have the text as a name: by a label before those by an alias, and the oldest first."""
    key = name_key(text)

    def order(one: WikiProperty) -> tuple[bool, int]:
        return key not in map(name_key, (one.label, *one.labels)), int(one.id[1:])

    return tuple(sorted((one for one in properties if key in one.name_keys), key=order))


def to_property(entity: CutItem) -> WikiProperty:
    claims = entity.claims or {}
    constraints = []
    for statement in read_dated_statements(claims[CONSTRAINT]) if CONSTRAINT in claims else ():
        if statement.rank != "deprecated":
            qualifiers = statement.qualifiers or {}
            parameters = {prop: tuple(map(_plain, snaks)) for prop, snaks in qualifiers.items()}
            constraints.append(Constraint(_plain(statement.mainsnak), parameters))
    return WikiProperty(entity.id.upper(), entity.datatype, *names_of(entity, []), tuple(constraints))


def _plain(snak: JsonSnak) -> str:
    value = (snak.datavalue or NO_VALUE).value
    if not isinstance(value, JsonValue):
        return value if isinstance(value, str) else snak.snaktype
    if value.number and not value.id:
        return f"{'P' if snak.datatype == 'wikibase-property' else 'Q'}{value.number}"
    return value.id or value.text or value.amount or value.time
