"""A plan in words."""

from collections.abc import Iterator
from functools import lru_cache

from bot.plan.edit import Plan
from entities.statement import IMPORT_URL, IMPORTED_FROM, REFERENCE_URL, RETRIEVED, STATED_IN, Reference, Statement
from review.model.approval import Held


def changes(plan: Plan) -> Iterator[str]:
    if plan.labels:
        yield f"label ({', '.join(plan.labels)}): {next(iter(plan.labels.values()))}"
    if plan.description:
        yield f"description (en): {plan.description}"
    yield from (f"alias ({plan.language}): {alias}" for alias in plan.aliases)
    if plan.article:
        yield f"sitelink ({plan.article.site}): {plan.article.title}"
    yield from (_statement(fact) for fact in plan.statements)
    yield from (f"new reference on {_statement(fact)}" for fact in plan.sourced)


def _statement(fact: Statement) -> str:
    name = fact.prop if fact.name == fact.prop else f"{fact.name.replace('_', ' ')} ({fact.prop})"
    return f"{name}: {fact} {_references(fact.references)}"


@lru_cache(maxsize=64)
def _references(references: tuple[Reference, ...]) -> str:
    return " ".join(f"[{_reference(reference)}]" for reference in references)


def _reference(reference: Reference) -> str:
    if reference.is_source:
        text = "source: " + ", ".join(filter(None, (reference.text(STATED_IN), reference.text(REFERENCE_URL))))
    else:
        text = f"imported from {reference.text(IMPORT_URL) or reference.text(IMPORTED_FROM)}"
    return f"{text}, retrieved {day}" if (day := reference.text(RETRIEVED)) else text


def held_in_words(held: Held) -> str:
    return f"{held.fact.replace('_', ' ')} held: {held.reason.rstrip('.')}. {held.remedy}"
