"""A plan in words."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from bot.journal.outcomes import RowState
from bot.plan.edit import Leftover, Plan
from bot.plan.planned import Planned
from entities.identifiers import KNOWN
from entities.statement import IMPORT_URL, IMPORTED_FROM, REFERENCE_URL, RETRIEVED, STATED_IN, Reference, Statement
from review.model.approval import Held


def changes(plan: Plan) -> Iterator[str]:
    if plan.labels:
        yield f"label ({', '.join(plan.labels)}): {next(iter(plan.labels.values()))}"
    yield from (f"description ({language}): {text}" for language, text in plan.descriptions.items())
    yield from (f"alias ({plan.language}): {alias}" for alias in plan.aliases)
    if plan.article:
        yield f"sitelink ({plan.article.site}): {plan.article.title}"
    for fact in plan.statements:
        coarser = next((one for one in plan.replaced.statements if one.prop == fact.prop), "") if plan.replaced else ""
        rank = ", preferred to the item's coarser date" if fact.prop in plan.preferred else ""
        yield f"{_statement(fact)}{f', in place of {coarser}' if coarser else rank}"
    yield from (f"new reference on {_statement(fact)}" for fact in plan.sourced)


def removals(plan: Plan) -> Iterator[str]:
    """What an edit takes back, with each statement's references left unsaid."""
    if gone := plan.removal:
        bare = [tuple(replace(one, references=()) for one in facts) for facts in (gone.statements, gone.sourced)]
        for line in changes(replace(gone, statements=bare[0], sourced=bare[1], preferred=())):
            yield line.replace("new reference on", "the bot's reference on", 1).rstrip()


def _statement(fact: Statement) -> str:
    return f"{property_in_words(fact)}: {fact} {_references(fact.references)}"


def property_in_words(fact: Statement) -> str:
    name = KNOWN[fact.prop].name if fact.prop in KNOWN else fact.name.replace("_", " ")
    return fact.prop if name == fact.prop else f"{name} ({fact.prop})"


@lru_cache(maxsize=64)
def _references(references: tuple[Reference, ...]) -> str:
    return " ".join(f"[{_reference(reference)}]" for reference in references)


def _reference(reference: Reference) -> str:
    if reference.is_source:
        text = "source: " + ", ".join(filter(None, (reference.text(STATED_IN), reference.text(REFERENCE_URL))))
    else:
        text = f"imported from {reference.text(IMPORT_URL) or reference.text(IMPORTED_FROM)}"
    return f"{text}, retrieved {day}" if (day := reference.text(RETRIEVED)) else text


def action_in_words(row: Planned, is_sent_back: bool = False) -> str:
    if row.take_back and row.state in (RowState.READY, RowState.COMPLETE):
        return f"take back, as {row.take_back.reason}"
    if row.state == RowState.READY:
        return "edit" if row.plan.qid else "create"
    return "would go back to review" if row.state == RowState.SENT_BACK and not is_sent_back else row.state.value


def leftover_in_words(leftover: Leftover) -> str:
    if leftover.what:
        return f"{leftover.what} stays for now: {leftover.reason}."
    return f"{leftover.qid} should be deleted, which takes an administrator: {leftover.reason}."


def held_in_words(held: Held) -> str:
    return f"{held.fact.replace('_', ' ')} held: {held.reason.rstrip('.')}. {held.remedy}"
