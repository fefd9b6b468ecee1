"""Holds what QuickStatements cannot do safely. It has no escapes and no ranks, and it overwrites unasked."""

import re

from msgspec.structs import replace

from bot.journal.outcomes import RowState
from bot.plan.edit import Leftover, Plan
from bot.plan.planned import Planned
from bot.plan.wording import removals
from entities.statement import Statement
from entities.values import StringValue

_WRITE_IT = "'minoritybot write' can do it."
_UNSAFE = re.compile(r"\||/\*|\*/")


def exportable(row: Planned) -> Planned:
    if row.state != RowState.READY:
        return row
    row = _take_back(row, row.plan.removal) if row.plan.removal else replace(row, plan=_additions(row))
    if row.plan.holds_person:
        return replace(row, state=RowState.HELD)
    is_cut = row.plan.held or row.leftovers
    return replace(row, state=RowState.READY if row.plan.changes_something else RowState.HELD) if is_cut else row


def _additions(row: Planned) -> Plan:
    plan = row.plan
    if unsafe := next(filter(_is_unsafe, plan.labels.values()), None):
        return plan.withheld(f"QuickStatements would misread the label '{unsafe}'", _WRITE_IT)
    for fact in plan.statements:
        if fact.prop in plan.preferred:
            plan = plan.holding(fact.name, f"'{fact}' needs a rank, which QuickStatements cannot set", _WRITE_IT)
        elif _has_unsafe_text(fact):
            plan = plan.holding(fact.name, f"QuickStatements would misread '{fact}'", _WRITE_IT)
    for text in filter(_is_unsafe, (*plan.aliases, *plan.descriptions.values())):
        plan = plan.holding(
            "aliases" if text in plan.aliases else "description", f"QuickStatements would misread '{text}'", _WRITE_IT
        )
    if plan.descriptions and row.item and not row.item.is_whole:
        reason = "an index cannot show that the item still has none, and QuickStatements would overwrite one"
        plan = replace(plan, descriptions={}).holding("description", reason, "Plan without --index.")
    if plan.article and _is_unsafe(plan.article.title):
        plan = replace(plan.holding("wikipedia", "QuickStatements would misread its title", _WRITE_IT), article=None)
    return replace(
        plan,
        statements=tuple(
            one for one in plan.statements if one.prop not in plan.preferred and not _has_unsafe_text(one)
        ),
        sourced=tuple(one for one in plan.sourced if not _has_unsafe_text(one)),
        aliases=tuple(alias for alias in plan.aliases if not _is_unsafe(alias)),
        descriptions={code: text for code, text in plan.descriptions.items() if not _is_unsafe(text)},
        preferred=(),
    )


def _take_back(row: Planned, gone: Plan) -> Planned:
    if row.item and not row.item.is_whole:
        reason = "an index cannot show whether somebody has built on what is to be taken back"
        leftovers = [
            Leftover(row.plan.qid, part, "plan without --index to take it back") for part in removals(row.plan)
        ]
        return replace(
            row, plan=row.plan.withheld(reason, "Plan without --index."), leftovers=(*row.leftovers, *leftovers)
        )
    rest = Plan(removal=Plan(language=gone.language, aliases=gone.aliases, sourced=gone.sourced))
    by_hand = [Leftover(row.plan.qid, part, "QuickStatements cannot remove it") for part in removals(rest)]
    gone = replace(gone, aliases=(), sourced=())
    plan = replace(row.plan, removal=gone if gone.changes_something else None)
    return replace(row, plan=plan, leftovers=(*row.leftovers, *by_hand))


def _has_unsafe_text(fact: Statement) -> bool:
    return any(isinstance(snak.value, StringValue) and _is_unsafe(snak.value.text) for snak in fact.snaks)


def _is_unsafe(text: str) -> bool:
    """After an odd number of quotation marks, QuickStatements 3 swallows the next command."""
    return text.count('"') % 2 == 1 or bool(_UNSAFE.search(text))
