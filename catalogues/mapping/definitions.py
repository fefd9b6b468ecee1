"""What a property is: by the built-in file, else by the wiki or the index, else by the YAML."""

from collections.abc import Callable, Collection, Mapping
from typing import cast, get_args

from msgspec.structs import replace

from entities.identifiers import KNOWN
from entities.names.folding import words
from entities.properties import BUILT_IN, INSTANCE_OF, Datatype, Property, undefined
from entities.source import NotSearched, Source, SourceUnavailableError
from entities.wiki_property import WikiProperty

FetchProperties = Callable[[Collection[str]], Mapping[str, WikiProperty]]  # as `Source.fetch_properties`

DATATYPES: tuple[Datatype, ...] = get_args(Datatype)
_IDENTIFIERS = {prop: replace(undefined(prop, "external-id"), label=known.name) for prop, known in KNOWN.items()}
_OWN = BUILT_IN | _IDENTIFIERS


class UnwritableError(ValueError):
    """A part of a mapping that could never be written. The message has the remedy."""


class Definitions:
    def __init__(self, props: Collection[str], fetch: FetchProperties | None) -> None:
        """Asks about those that are not built in, if there are any."""
        others = sorted(set(props) - _OWN.keys())
        self.may_ask = fetch is not None
        # A source that lacks even "instance of" holds no properties, so its silence says nothing.
        self._theirs = fetch([*others, INSTANCE_OF.id]) if others and fetch else {}

    def find(self, prop: str) -> Property | None:
        """None if there is no telling. Raises `UnwritableError`."""
        if prop in _OWN:
            return _OWN[prop]
        if prop not in self._theirs:
            if INSTANCE_OF.id in self._theirs:
                raise UnwritableError(f"there is no property {prop}. Correct the id, or build a newer index.")
            return None
        theirs = self._theirs[prop]
        if theirs.datatype not in DATATYPES:
            raise UnwritableError(
                f"{prop} has the datatype {theirs.datatype}, which cannot be written. Take it out. "
                f"These can: {', '.join(DATATYPES)}."
            )
        return _from_wiki(theirs)


def is_own(prop: str) -> bool:
    """Whether a statement can do without its definition, since the product has it."""
    return prop in _OWN


def search_properties(text: str, source: Source | None = None) -> list[Property]:
    """The writable properties that an id or a name may mean: the built-in ones that it starts, then the source's."""
    typed = " ".join(words(text))
    found = {one.id: one for one in _OWN.values() if typed and any(name.startswith(typed) for name in _names(one))}
    if source and typed:
        (named,) = source.find_properties([text])
        if isinstance(named, NotSearched):
            raise SourceUnavailableError(named.reason)
        is_id = typed[0] == "p" and typed[1:].isdecimal()
        for theirs in (*(source.fetch_properties([typed.upper()]).values() if is_id else ()), *named):
            if theirs.datatype in DATATYPES:
                found.setdefault(theirs.id, _OWN.get(theirs.id) or _from_wiki(theirs))
    return sorted(found.values(), key=lambda one: one.id in _OWN and typed not in _names(one))


def _names(one: Property) -> list[str]:
    return [" ".join(words(name)) for name in (one.id, one.label, one.role, *one.headers)]


def _from_wiki(theirs: WikiProperty) -> Property:
    assumed = undefined(theirs.id, cast(Datatype, theirs.datatype))
    return replace(assumed, label=theirs.label, classes=theirs.value_classes)
