"""What is left on an item of an edit that the bot made. Pure."""

from msgspec.structs import replace

from bot.journal.edits import Fate
from bot.plan.edit import Plan
from entities.dates import Date
from entities.item import Claim, Item
from entities.statement import Statement


def own_statement(fact: Statement, item: Item) -> Claim | None:
    """Found by its value and references, since a merge gives a statement a new id."""
    same = (statement for statement in item.statements.get(fact.prop, ()) if statement.value.plain == fact.value.plain)
    cited = [one for one in same if any(ours.cited in one.cited for ours in fact.references)]
    return min(cited, key=lambda one: _qualified(one) != _qualified(fact), default=None)


def is_built_on(fact: Statement, statement: Claim, rank: str) -> bool:
    """`rank` is the one that the bot gave it."""
    ours = {reference.cited for reference in fact.references}
    return (
        statement.rank != rank
        or len(statement.references) > len(fact.references)
        or not ours.issuperset(statement.cited)
        or _qualified(statement) != _qualified(fact)
    )


def _qualified(statement: Statement) -> set[tuple[str, object]]:
    return {(one.prop, one.value.plain) for one in statement.qualifiers}


def has_landed(plan: Plan, item: Item) -> bool:
    """Whether any of the edit is there, or all that it takes back is gone."""
    if plan.removal:
        return not has_landed(plan.removal, item)
    return (
        any(own_statement(fact, item) for fact in (*plan.statements, *plan.sourced))
        or any(name in item.names for name in plan.aliases)
        or any(item.labels.get(language) == label for language, label in plan.labels.items())
        or any(item.descriptions.get(language) == text for language, text in plan.descriptions.items())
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


def removable(plan: Plan, item: Item) -> tuple[Plan, list[Statement]]:
    """What of an edit is still there and untouched, and the statements of it that others have built on."""
    statements, built_on = [], []
    for fact in plan.statements:
        statement = own_statement(fact, item)
        if statement and not is_built_on(fact, statement, plan.rank_of(fact)):
            statements.append(fact)
        elif statement or _holds(fact, item):
            built_on.append(fact)
    # A year that the bot has made finer is one statement with that date.
    years = {fact.key for fact in statements if fact.date}
    article = plan.article if plan.article and item.sitelinks.get(plan.article.site) == plan.article.title else None
    untouched = replace(
        plan,
        labels={code: text for code, text in plan.labels.items() if item.labels.get(code) == text},
        descriptions={code: text for code, text in plan.descriptions.items() if item.descriptions.get(code) == text},
        aliases=tuple(alias for alias in plan.aliases if alias in item.aliases.get(plan.language, ())),
        article=article,
        statements=tuple(statements),
        sourced=tuple(fact for fact in plan.sourced if own_statement(fact, item)),
        removal=None,
    )
    return untouched, [fact for fact in built_on if fact.key not in years]
