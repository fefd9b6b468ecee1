"""What is left on an item of an edit that the bot made. Pure."""

from typing import Any

from msgspec import Struct

from bot.journal.edits import Fate
from bot.plan.edit import Plan
from bot.wiki.payload import term
from entities.dates import Date
from entities.item import Claim, Item
from entities.statement import Statement


def own_statement(fact: Statement, item: Item) -> Claim | None:
    """Found by its value and references, since a merge gives a statement a new id."""
    same = (statement for statement in item.statements.get(fact.prop, ()) if statement.value.plain == fact.value.plain)
    cited = [one for one in same if any(ours.cited in one.cited for ours in fact.references)]
    return min(cited, key=lambda one: _qualified(one) != _qualified(fact), default=None)


def is_built_on(fact: Statement, statement: Claim) -> bool:
    ours = {reference.cited for reference in fact.references}
    return (
        statement.rank != "normal"
        or len(statement.references) > len(fact.references)
        or not ours.issuperset(statement.cited)
        or _qualified(statement) != _qualified(fact)
    )


def _qualified(statement: Statement) -> set[tuple[str, object]]:
    return {(one.prop, one.value.plain) for one in statement.qualifiers}


def has_landed(plan: Plan, item: Item) -> bool:
    """Whether any of the edit is there."""
    return (
        any(own_statement(fact, item) for fact in (*plan.statements, *plan.sourced))
        or any(name in item.names for name in plan.aliases)
        or any(item.labels.get(language) == label for language, label in plan.labels.items())
        or bool(plan.article and plan.article.site in item.sitelinks)
    )


def fate_of(plan: Plan, qid: str, item: Item | None) -> Fate:
    if item is None:
        return Fate.DELETED
    is_whole = (
        all(_holds(fact, item) for fact in plan.statements)
        and all(own_statement(fact, item) for fact in plan.sourced)
        and all(alias in item.names for alias in plan.aliases)
        and (plan.article is None or plan.article.site in item.sitelinks)
    )
    return Fate.MERGED if item.qid != qid else Fate.STANDING if is_whole else Fate.REVERTED


def _holds(fact: Statement, item: Item) -> bool:
    """A date that someone has made more exact still stands."""
    ours = fact.value.plain
    if isinstance(ours, Date):
        return any(theirs.agrees_with(ours) and theirs.precision >= ours.precision for theirs in item.dates(fact.prop))
    return ours in item.values(fact.prop)


class TakeBack(Struct):
    data: dict[str, list[Any]]  # for `wbeditentity`
    built_on: list[Statement]


def take_back(plan: Plan, item: Item) -> TakeBack:
    """Removes what the edit added, as far as it is still there and nobody has touched it."""
    claims, built_on = [], []
    for fact in plan.statements:
        statement = own_statement(fact, item)
        if statement and not is_built_on(fact, statement):
            claims.append({"id": statement.json["id"], "remove": ""})
        elif statement or _holds(fact, item):
            built_on.append(fact)
    for fact in plan.sourced:
        if statement := own_statement(fact, item):
            ours = {reference.cited for reference in fact.references}
            pairs = zip(statement.json["references"], statement.cited, strict=True)
            claims.append({**statement.json, "references": [kept for kept, cited in pairs if cited not in ours]})
    labels = [(language, label) for language, label in plan.labels.items() if item.labels.get(language) == label]
    aliases = [(plan.language, alias) for alias in plan.aliases if alias in item.aliases.get(plan.language, ())]
    article = plan.article if plan.article and item.sitelinks.get(plan.article.site) == plan.article.title else None
    data: dict[str, list[Any]] = {
        "claims": claims,
        "labels": [term(*label) | {"remove": ""} for label in labels],
        "aliases": [term(*alias) | {"remove": ""} for alias in aliases],
        "sitelinks": [{"site": article.site, "title": "", "remove": ""}] if article else [],
    }
    return TakeBack({part: content for part, content in data.items() if content}, built_on)
