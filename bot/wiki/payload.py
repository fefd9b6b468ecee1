"""A plan as the `data` of one `wbeditentity` request."""

from typing import Any
from uuid import uuid4

from bot.plan import properties
from bot.plan.edit import Fact, Plan, Reference, Value
from bot.wiki.item import Item
from entities.dates import Date
from entities.live.id_map import IdMap
from entities.wikibase_json import JULIAN

GREGORIAN = "Q1985727"


def timestamp(date: Date) -> str:
    return f"{'-' if date.year < 0 else '+'}{abs(date.year):04}-{date.month:02}-{date.day:02}T00:00:00Z"


def edit_data(plan: Plan, item: Item | None, ids: IdMap) -> dict[str, Any]:
    claims = [_statement(fact, plan.qid, ids) for fact in plan.statements]
    for fact in plan.sourced:
        # A statement that is sent under its id is replaced whole, so all that it has goes with it.
        if item and (found := item.find(fact.prop, fact.value)):
            references = [*found.json.get("references", ()), *(_reference(one, ids) for one in fact.references)]
            claims.append({**found.json, "references": references})
    article = plan.article
    data = {
        "labels": {language: term(language, text) for language, text in plan.labels.items()},
        "descriptions": {"en": term("en", plan.description)} if plan.description else {},
        # Without "add", the list would replace the item's aliases.
        "aliases": [term(plan.language, alias) | {"add": ""} for alias in plan.aliases],
        "sitelinks": {article.site: {"site": article.site, "title": article.title}} if article else {},
        "claims": claims,
    }
    return {part: content for part, content in data.items() if content}


def term(language: str, text: str) -> dict[str, str]:
    return {"language": language, "value": text}


def _statement(fact: Fact, qid: str, ids: IdMap) -> dict[str, Any]:
    statement = {
        "type": "statement",
        "rank": "normal",
        "mainsnak": _snak(fact.prop, fact.value, ids),
        "references": [_reference(reference, ids) for reference in fact.references],
    }
    if fact.qualifiers:
        statement["qualifiers"] = _snaks(fact.qualifiers, ids)
    if qid:
        # With an id of its own, a request that arrives twice still adds one statement.
        statement["id"] = f"{qid}${str(uuid4()).upper()}"
    return statement


def _reference(reference: Reference, ids: IdMap) -> dict[str, Any]:
    snaks = _snaks(reference.parts, ids)
    return {"snaks": snaks, "snaks-order": list(snaks)}


def _snaks(parts: list[tuple[str, Value]], ids: IdMap) -> dict[str, Any]:
    return {ids.to_wiki(prop): [_snak(prop, value, ids)] for prop, value in parts}


def _snak(prop: str, value: Value, ids: IdMap) -> dict[str, Any]:
    datavalue: dict[str, Any]
    if isinstance(value, Date):
        calendar = f"http://www.wikidata.org/entity/{JULIAN if value.julian else GREGORIAN}"
        time = {"time": timestamp(value), "precision": int(value.precision), "calendarmodel": calendar}
        datavalue = {"type": "time", "value": time | {"timezone": 0, "before": 0, "after": 0}}
    elif properties.holds_item(prop):
        qid = ids.to_wiki(value)
        datavalue = {
            "type": "wikibase-entityid",
            "value": {"entity-type": "item", "numeric-id": int(qid[1:]), "id": qid},
        }
    else:
        datavalue = {"type": "string", "value": value}
    return {"snaktype": "value", "property": ids.to_wiki(prop), "datavalue": datavalue}
