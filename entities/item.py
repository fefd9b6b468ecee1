"""An item as the bot must see it before editing: every statement, with its rank and references."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, convert

from entities.dates import Date
from entities.entity import HUMAN, Entity
from entities.identifiers import comparable_form
from entities.live.id_map import IdMap
from entities.properties import BIRTH, DEATH, INSTANCE_OF
from entities.statement import CIRCA, CIRCUMSTANCES, Reference, Snak, Statement
from entities.values import ExternalId, ItemValue, TimeValue
from entities.wikibase_json import value_of
from entities.wikibase_shapes import JsonSnak, Map, WholeItem, WholeStatement

Json = Mapping[str, Any]


class Claim(Statement, frozen=True):
    """A statement as it stands on an item."""

    rank: str = "normal"
    json: Json = {}  # as the wiki sent it, since an edit to a statement must send all of it back

    @property
    def is_deprecated(self) -> bool:
        return self.rank == "deprecated"

    @property
    def cited(self) -> list[frozenset[str]]:
        return [reference.cited for reference in self.references]


class Item(Struct, frozen=True):
    qid: str  # as the wiki numbers it, and after any merge
    label: str = ""
    description: str = ""
    names: tuple[str, ...] = ()
    statements: Mapping[str, list[Claim]] = {}
    sitelinks: Mapping[str, str] = {}
    labels: Mapping[str, str] = {}
    aliases: Mapping[str, list[str]] = {}
    revision: int = 0
    is_whole: bool = True  # False when only best-rank values are known, without references or languages
    is_dead: bool = False
    descriptions: Mapping[str, str] = {}

    def standing(self, prop: str) -> list[Claim]:
        return [claim for claim in self.statements.get(prop, ()) if not claim.is_deprecated]

    def values(self, prop: str) -> list[str | Date | None]:
        return [claim.value.plain for claim in self.standing(prop)]

    def dates(self, prop: str) -> list[Date]:
        return [value for value in self.values(prop) if isinstance(value, Date)]

    def matching(self, statement: Statement) -> list[Claim]:
        """The standing claims with its property and value."""
        plain = statement.value.plain
        return [claim for claim in self.standing(statement.prop) if claim.value.plain == plain]

    @property
    def is_person(self) -> bool:
        return HUMAN in self.values(INSTANCE_OF.id)

    @property
    def may_be_a_person(self) -> bool:
        """Some items for people do not say what they are."""
        return self.is_person or not self.statements.get(INSTANCE_OF.id)


def item_from_json(entity: Json, ids: IdMap) -> Item:
    whole = convert(entity, WholeItem)
    labels = {language: text.value for language, text in dict(whole.labels or ()).items()}
    descriptions = {language: text.value for language, text in dict(whole.descriptions or ()).items()}
    aliases = {language: [text.value for text in texts] for language, texts in dict(whole.aliases or ()).items()}
    statements = {
        ids.from_wiki(prop): [_claim(ids.from_wiki(prop), one, ids) for one in group]
        for prop, group in dict(whole.claims or ()).items()
    }
    deaths = [one for one in statements.get(DEATH.id, ()) if not one.is_deprecated]
    return Item(
        qid=whole.id,
        label=labels.get("en") or labels.get("mul") or next(iter(labels.values()), ""),
        description=descriptions.get("en", ""),
        descriptions=descriptions,
        names=tuple(dict.fromkeys([*labels.values(), *(alias for group in aliases.values() for alias in group)])),
        statements=statements,
        sitelinks={site: link.title for site, link in dict(whole.sitelinks or ()).items()},
        labels=labels,
        aliases=aliases,
        revision=whole.lastrevid,
        is_dead=any(one.json["mainsnak"]["snaktype"] != "novalue" for one in deaths),
    )


def item_from_entity(entity: Entity) -> Item:
    statements = {
        prop: [Claim(prop, ItemValue(qid=qid)) for qid in qids]
        for prop, qids in ((INSTANCE_OF.id, entity.instance_of), *entity.values.items())
    }
    for prop, dates in ((BIRTH.id, entity.births), (DEATH.id, entity.deaths)):
        statements[prop] = [Claim(prop, TimeValue(date)) for date in dates]
    for prop, text in entity.identifiers:
        statements.setdefault(prop, []).append(Claim(prop, ExternalId(text)))
    return Item(
        entity.qid,
        entity.label,
        entity.description,
        entity.names,
        statements,
        dict(entity.articles),
        is_whole=False,
        is_dead=entity.is_dead or bool(entity.deaths),
    )


def _claim(prop: str, json: Json, ids: IdMap) -> Claim:
    statement = convert(json, WholeStatement)
    qualifiers = _snaks(statement.qualifiers, ids)
    is_circa = any(one.prop == CIRCUMSTANCES and one.value.plain == CIRCA for one in qualifiers)
    references = tuple([Reference(_snaks(one.snaks, ids)) for one in statement.references])
    value = value_of(statement.mainsnak, ids.from_wiki, is_circa)
    if isinstance(value, ExternalId):
        value = ExternalId(comparable_form(prop, value.text))
    return Claim(prop, value, qualifiers, references, rank=statement.rank, json=json)


def _snaks(groups: Map[list[JsonSnak]], ids: IdMap) -> tuple[Snak, ...]:
    if not groups:
        return ()
    return tuple([Snak(ids.from_wiki(prop), value_of(one, ids.from_wiki)) for prop in groups for one in groups[prop]])
