"""An item as the bot must see it before editing: every statement, with its rank and references."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.plan import properties
from bot.plan.edit import Plan, Value, same_page
from entities.dates import Date
from entities.entity import HUMAN, Entity
from entities.live.id_map import IdMap
from entities.wikibase_json import CIRCA, parse_time

Json = Mapping[str, Any]
_CITING = (properties.STATED_IN, properties.REFERENCE_URL, properties.IMPORT_URL)


class Statement(Struct, frozen=True):
    value: Value | None  # None: "unknown value", "no value", or a kind that the bot does not write
    rank: str = "normal"
    references: tuple[frozenset[str], ...] = ()  # what each one cites, as `Reference.cited`
    qualifiers: frozenset[str] = frozenset()
    json: Json = {}

    @property
    def is_deprecated(self) -> bool:
        return self.rank == "deprecated"

    def cites(self, cited: frozenset[str]) -> bool:
        return any(cited & reference for reference in self.references)


class Item(Struct, frozen=True):
    qid: str  # as the wiki numbers it, and after any merge
    label: str = ""
    description: str = ""
    names: tuple[str, ...] = ()
    statements: Mapping[str, list[Statement]] = {}
    sitelinks: Mapping[str, str] = {}
    labels: Mapping[str, str] = {}
    aliases: Mapping[str, list[str]] = {}
    revision: int = 0
    is_whole: bool = True  # False when only best-rank values are known, without references or languages
    is_dead: bool = False

    def standing(self, prop: str) -> list[Statement]:
        return [statement for statement in self.statements.get(prop, ()) if not statement.is_deprecated]

    def values(self, prop: str) -> list[Value | None]:
        return [statement.value for statement in self.standing(prop)]

    def dates(self, prop: str) -> list[Date]:
        return [value for value in self.values(prop) if isinstance(value, Date)]

    def find(self, prop: str, value: Value) -> Statement | None:
        return next((statement for statement in self.standing(prop) if statement.value == value), None)

    @property
    def is_person(self) -> bool:
        return HUMAN in self.values(properties.INSTANCE_OF)


def item_from_json(entity: Json, ids: IdMap) -> Item:
    labels = {language: term["value"] for language, term in _map(entity, "labels").items()}
    aliases = {language: [term["value"] for term in terms] for language, terms in _map(entity, "aliases").items()}
    statements = {
        ids.from_wiki(prop): [_statement(one, ids) for one in group] for prop, group in _map(entity, "claims").items()
    }
    deaths = [one for one in statements.get(properties.DEATH, ()) if not one.is_deprecated]
    return Item(
        qid=entity["id"],
        label=labels.get("en") or labels.get("mul") or next(iter(labels.values()), ""),
        description=_map(entity, "descriptions").get("en", {}).get("value", ""),
        names=tuple(dict.fromkeys([*labels.values(), *(alias for group in aliases.values() for alias in group)])),
        statements=statements,
        sitelinks={site: link["title"] for site, link in _map(entity, "sitelinks").items()},
        labels=labels,
        aliases=aliases,
        revision=entity.get("lastrevid", 0),
        is_dead=any(one.json["mainsnak"]["snaktype"] != "novalue" for one in deaths),
    )


def item_from_entity(entity: Entity) -> Item:
    values = {prop: getattr(entity, field) for prop, field in properties.ENTITY_FIELDS.items()}
    for prop, value in entity.identifiers:
        values[prop] = (*values.get(prop, ()), value)
    statements = {prop: [Statement(value) for value in group] for prop, group in values.items() if group}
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


def with_plan(item: Item, plan: Plan) -> Item:
    """The item as it will be after the edit."""
    statements = {prop: list(group) for prop, group in item.statements.items()}
    for fact in (*plan.statements, *plan.sourced):
        references = tuple(reference.cited for reference in fact.references)
        statements.setdefault(fact.prop, []).append(Statement(fact.value, references=references))
    return replace(
        item,
        names=(*item.names, *plan.labels.values(), *plan.aliases),
        statements=statements,
        sitelinks={**item.sitelinks, **({plan.article.site: plan.article.title} if plan.article else {})},
        labels={**item.labels, **plan.labels},
    )


def _map(holder: Json, key: str) -> Json:
    return holder.get(key) or {}  # PHP writes an empty map as []


def _statement(statement: Json, ids: IdMap) -> Statement:
    qualifiers = {ids.from_wiki(prop): snaks for prop, snaks in _map(statement, "qualifiers").items()}
    circa = any(_value(snak, ids) == CIRCA for snak in qualifiers.get(properties.CIRCUMSTANCES, ()))
    return Statement(
        _value(statement["mainsnak"], ids, circa),
        statement.get("rank", "normal"),
        tuple(_cited(reference, ids) for reference in statement.get("references", ())),
        frozenset(qualifiers),
        statement,
    )


def _cited(reference: Json, ids: IdMap) -> frozenset[str]:
    snaks = _map(reference, "snaks")
    values = (_value(snak, ids) for prop in _CITING for snak in snaks.get(ids.to_wiki(prop), ()))
    return frozenset(same_page(value) or value for value in values if isinstance(value, str))


def _value(snak: Json, ids: IdMap, circa: bool = False) -> Value | None:
    value = snak.get("datavalue", {}).get("value")
    if not isinstance(value, dict):
        return value if isinstance(value, str) else None
    if "time" in value:
        return parse_time(value, circa)
    if value.get("entity-type") == "item":
        return ids.from_wiki(value.get("id") or f"Q{value['numeric-id']}")
    return None
