"""Reads a stretch of a dump, and decides item by item what the index keeps."""

from collections.abc import Iterator

from msgspec import DecodeError
from msgspec.json import Decoder

from entities.entity import HUMAN, Entity
from entities.index.filing import Batch
from entities.index.layout import number_of
from entities.roles import may_be_role
from entities.things.name_items import NAME_SORTS
from entities.things.sorts import AWARD, NEVER, ORGANISATION, PLACE, sort_by_marker
from entities.wiki_property import to_property
from entities.wikibase_json import CutItem, cut_item, to_entity

_NEVER = frozenset(marker for marker, sort in sort_by_marker().items() if sort == NEVER)
_KINDS = {marker: sort for marker, sort in sort_by_marker().items() if sort != NEVER}
_TELLING_PROPERTIES = frozenset(marker for marker in _KINDS if marker.startswith("P"))

_SORT_WORDS = {
    **dict.fromkeys(("city", "town", "village", "municipality", "township", "county"), PLACE),
    **dict.fromkeys(("university", "college", "institute", "academy", "society", "laboratory", "agency"), ORGANISATION),
    **dict.fromkeys(("award", "prize", "medal", "fellowship"), AWARD),
}

_cut_items = Decoder(list[CutItem]).decode


class UnreadableLineError(Exception):
    """Holds the start of the line, and what is wrong with it."""


def read_chunk(chunk: bytes) -> Batch:
    """`chunk` is whole lines of a dump."""
    batch = Batch()
    for entity_id, entity in _last_copies(chunk).items():
        try:
            if entity.is_property:
                batch.properties.append(to_property(entity))
            elif number := number_of(entity_id):
                _add(batch, number, entity)
            else:
                raise UnreadableLineError(entity.id[:60], "no item has such an id")
        except (DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise UnreadableLineError(entity_id, str(error)) from error
    return batch


def _last_copies(chunk: bytes) -> dict[str, CutItem]:
    return {entity.id.upper(): entity for entity in _entities(chunk) if entity.exists or entity.is_property}


def _entities(chunk: bytes) -> Iterator[CutItem]:
    view = memoryview(chunk)  # lines are long, and copying each would cost a tenth of the time
    start = 0
    while start < len(chunk):
        end = chunk.find(b"\n", start)
        end = len(chunk) if end < 0 else end
        try:
            yield cut_item(view[start : end - (chunk[end - 1] == ord(","))])
        except DecodeError, UnicodeDecodeError, RecursionError:
            yield from _entities_of_odd_line(chunk[start:end])
        start = end + 1


def _entities_of_odd_line(line: bytes) -> list[CutItem]:
    """A blank line, a line with a Windows ending, several entities, or the brackets of dumps joined end to end."""
    try:
        return _cut_items(b"[%b]" % line.strip(b"[], \t\r"))
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UnreadableLineError(line[:60].decode("utf-8", "replace").strip(), str(error)) from error


def _add(batch: Batch, number: int, item: CutItem) -> None:
    if item.modified > batch.modified:
        batch.modified = item.modified
    types = item.values("P31")
    if HUMAN in types:
        batch.add_person(to_entity(item, types))
        return
    if _NEVER.isdisjoint(types):
        claims = item.claims or {}
        kinds = {_KINDS[marker] for marker in (*types, *claims.keys() & _TELLING_PROPERTIES) if marker in _KINDS}
        if kinds and kinds.issubset(NAME_SORTS):
            batch.add_name(to_entity(item, types))
            return
        kinds = kinds or _sorts_by_words(item)
        if kinds or not types or "P279" in claims or _is_named_like_a_role(item, types):
            batch.add_thing(to_entity(item, types), kinds)
            return
        if countries := item.values("P17"):
            batch.countries[number] = countries
    batch.dropped.append(number)


def _sorts_by_words(item: CutItem) -> set[str]:
    """For a type that is not listed. Wikidata has thousands, and a stream cannot tell what they are kinds of."""
    if not item.claims or "P31" not in item.claims or "P279" in item.claims:
        return set()
    said = f"{item.english_label} {item.english_description.partition(' in ')[0]}".lower().split()
    return {_SORT_WORDS[word] for word in said if word in _SORT_WORDS}


def _is_named_like_a_role(item: CutItem, types: tuple[str, ...]) -> bool:
    label = item.english_label
    return label.islower() and may_be_role(Entity(item.id, label, instance_of=types))
