"""A plan as the `data` of one `wbeditentity` request."""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import uuid4

from bot.plan.edit import Plan
from bot.plan.traces import own_statement
from entities.dates import Date
from entities.item import Item
from entities.live.id_map import IdMap
from entities.statement import Reference, Snak, Statement
from entities.values import ItemValue, MonolingualValue, QuantityValue, TimeValue, Value
from entities.wikibase_json import JULIAN

CONCEPTS = "http://www.wikidata.org/entity/"
GREGORIAN = "Q1985727"


def timestamp(date: Date) -> str:
    return f"{'-' if date.year < 0 else '+'}{abs(date.year):04}-{date.month:02}-{date.day:02}T00:00:00Z"


def edit_data(plan: Plan, item: Item | None, ids: IdMap) -> dict[str, Any]:
    if plan.removal and item:
        return removal_data(plan.removal, item, ids)
    claims = [_statement(fact, plan, ids) | _id_of_replaced(fact, plan.replaced, item) for fact in plan.statements]
    for fact in plan.sourced:
        # A statement that is sent under its id is replaced whole, so all that it has goes with it.
        if item and (found := item.matching(fact)):
            references = [*found[0].json.get("references", ()), *(_reference(one, ids) for one in fact.references)]
            claims.append({**found[0].json, "references": references})
    article = plan.article
    data = {
        "labels": {language: term(language, text) for language, text in plan.labels.items()},
        "descriptions": {language: term(language, text) for language, text in plan.descriptions.items()},
        # Without "add", the list would replace the item's aliases.
        "aliases": [term(plan.language, alias) | {"add": ""} for alias in plan.aliases],
        "sitelinks": {article.site: {"site": article.site, "title": article.title}} if article else {},
        "claims": claims,
    }
    return {part: content for part, content in data.items() if content}


def removal_data(gone: Plan, item: Item, ids: IdMap) -> dict[str, Any]:
    """Removes what `traces.removable` gave. Where that had replaced something of the bot's, this comes back."""
    former = gone.replaced or Plan()
    claims = []
    for fact in gone.statements:
        if own := own_statement(fact, item):
            coarser = next((one for one in former.statements if one.prop == fact.prop), None)
            claims.append((_statement(coarser, former, ids) if coarser else {"remove": ""}) | {"id": own.json["id"]})
    for fact in gone.sourced:
        if own := own_statement(fact, item):
            ours = {reference.cited for reference in fact.references}
            pairs = zip(own.json["references"], own.cited, strict=True)
            claims.append({**own.json, "references": [kept for kept, cited in pairs if cited not in ours]})
    data = {
        "claims": claims,
        "labels": _terms_as_before(gone.labels, former.labels),
        "descriptions": _terms_as_before(gone.descriptions, former.descriptions),
        "aliases": [term(gone.language, alias) | {"remove": ""} for alias in gone.aliases],
        "sitelinks": [{"site": gone.article.site, "title": "", "remove": ""}] if gone.article else [],
    }
    return {part: content for part, content in data.items() if content}


def _terms_as_before(terms: Mapping[str, str], former: Mapping[str, str]) -> list[dict[str, str]]:
    return [
        term(code, former[code]) if code in former else term(code, text) | {"remove": ""}
        for code, text in terms.items()
    ]


def _id_of_replaced(fact: Statement, replaced: Plan | None, item: Item | None) -> dict[str, str]:
    for coarser in replaced.statements if replaced else ():
        if item and coarser.prop == fact.prop and (own := own_statement(coarser, item)):
            return {"id": own.json["id"]}
    return {}


def term(language: str, text: str) -> dict[str, str]:
    return {"language": language, "value": text}


def _statement(fact: Statement, plan: Plan, ids: IdMap) -> dict[str, Any]:
    statement = {
        "type": "statement",
        "rank": plan.rank_of(fact),
        "mainsnak": _snak(fact.prop, fact.value, ids),
        "references": [_reference(reference, ids) for reference in fact.references],
    }
    if fact.qualifiers:
        statement["qualifiers"] = _snaks(fact.qualifiers, ids)
    if plan.qid:
        # With an id of its own, a request that arrives twice still adds one statement.
        statement["id"] = f"{plan.qid}${str(uuid4()).upper()}"
    return statement


def _reference(reference: Reference, ids: IdMap) -> dict[str, Any]:
    snaks = _snaks(reference.snaks, ids)
    return {"snaks": snaks, "snaks-order": list(snaks)}


def _snaks(snaks: Iterable[Snak], ids: IdMap) -> dict[str, Any]:
    groups: dict[str, list[Any]] = {}
    for snak in snaks:
        groups.setdefault(ids.to_wiki(snak.prop), []).append(_snak(snak.prop, snak.value, ids))
    return groups


def _snak(prop: str, value: Value, ids: IdMap) -> dict[str, Any]:
    value_type, content = _datavalue(value, ids)
    return {"snaktype": "value", "property": ids.to_wiki(prop), "datavalue": {"type": value_type, "value": content}}


def _datavalue(value: Value, ids: IdMap) -> tuple[str, object]:
    match value:
        case ItemValue():
            qid = ids.to_wiki(value.qid)
            return "wikibase-entityid", {"entity-type": "item", "numeric-id": int(qid[1:]), "id": qid}
        case TimeValue(date):
            calendar = CONCEPTS + (JULIAN if date.julian else GREGORIAN)
            time = {"time": timestamp(date), "precision": int(date.precision), "calendarmodel": calendar}
            return "time", time | {"timezone": 0, "before": 0, "after": 0}
        case QuantityValue(amount, unit):
            return "quantity", {"amount": f"{amount:+f}", "unit": CONCEPTS + ids.to_wiki(unit) if unit else "1"}
        case MonolingualValue(text, language):
            return "monolingualtext", {"text": text, "language": language}
        case _:
            return "string", value.plain
