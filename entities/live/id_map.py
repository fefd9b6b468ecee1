"""Translates between Wikidata's ids and those of the wiki in use."""

from collections.abc import Mapping
from typing import Any

lazy from entities.live.http import Json

_LETTERS = {"item": "Q", "property": "P"}


class IdMap:
    def __init__(self, pairs: Mapping[str, str]) -> None:
        self._to_wiki = dict(pairs)
        self._from_wiki = {theirs: ours for ours, theirs in pairs.items()}

    def to_wiki(self, entity_id: str) -> str:
        return self._to_wiki.get(entity_id, entity_id)

    def from_wiki(self, entity_id: str) -> str:
        """Empty for an id that is taken: where Q5 is mapped, the wiki's own Q5 must not pass for "human"."""
        return self._from_wiki.get(entity_id, "" if entity_id in self._to_wiki else entity_id)

    def entity_from_wiki(self, entity: Json) -> Json:
        if not self._to_wiki:
            return entity
        return entity | {"id": self.from_wiki(entity["id"]), "claims": self._by_property(entity.get("claims"))}

    def _by_property(self, groups: Json | None) -> Json:
        return {
            ours: [self._translated(member) for member in group]
            for theirs, group in (groups or {}).items()
            if (ours := self.from_wiki(theirs))
        }

    def _translated(self, part: Json) -> Json:
        """A statement or a snak. References are left as they are: an `Entity` holds none."""
        if "mainsnak" in part:
            qualifiers = self._by_property(part.get("qualifiers"))
            return part | {"mainsnak": self._translated(part["mainsnak"]), "qualifiers": qualifiers}
        value: Any = part.get("datavalue", {}).get("value")
        if isinstance(value, dict) and (letter := _LETTERS.get(value.get("entity-type", ""))):
            theirs = value.get("id") or f"{letter}{value['numeric-id']}"
            return part | {"datavalue": {"value": {"id": self.from_wiki(theirs)}}}
        return part
