"""Holds the statements that would break a constraint of their property, as the wiki states it."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.plan.background import Background
from bot.plan.edit import Plan
from entities.item import Item
from entities.statement import Snak, Statement
from entities.things.sorts import sort_of_classes, sorts_of
from entities.values import ItemValue, StringValue
from entities.wiki_property import CLASS, VALUE_TYPE, Constraint, WikiProperty
from review.model.approval import Held

DISTINCT_VALUES = "Q21502410"

_PATTERN, _VALUES, _PROPERTIES, _RELATION, _SEPARATORS = "P1793", "P2305", "P2306", "P2309", "P4155"
_EXCEPTIONS, _STATUS, _SCOPE = "P2303", "P2316", "P4680"
_SUGGESTION, _ON_MAIN_VALUE, _ON_QUALIFIERS = "Q62026391", "Q46466787", "Q46466783"
_INSTANCE_OF, _SUBCLASS_OF = "Q21503252", "Q21514624"


class _Case(NamedTuple):
    fact: Statement
    beside: Sequence[Statement]  # the item's standing statements, and those planned before this one
    is_preferred: bool
    background: Background


def within_constraints(plan: Plan, item: Item | None, background: Background) -> Plan:
    definitions = background.properties({snak.prop for fact in plan.statements for snak in _checked_snaks(fact)})
    if not any(one.constraints for one in definitions.values()):
        return plan
    replaced = {one.identity for one in plan.replaced.statements} if plan.replaced else set()
    standing = [one for prop in item.statements for one in item.standing(prop)] if item else []
    beside: list[Statement] = [one for one in standing if one.identity not in replaced]
    kept, held = [], []
    for fact in plan.statements:
        case = _Case(fact, beside, fact.prop in plan.preferred, background)
        if broken := _first_broken(case, definitions, plan.qid):
            remedy = "Correct it in the table or in review. If it is right, add it by hand."
            held.append(Held(fact.name, f"'{fact}' would break the {broken}", remedy))
        else:
            kept.append(fact)
            beside.append(fact)
    return replace(plan, statements=tuple(kept), held=(*plan.held, *held))


def must_be_distinct(fact: Statement, background: Background) -> bool:
    definition = background.properties([fact.prop]).get(fact.prop)
    return definition is not None and any(one.type == DISTINCT_VALUES for one in definition.constraints)


def _checked_snaks(fact: Statement) -> list[Snak]:
    return [Snak(fact.prop, fact.value), *fact.qualifiers]


def _first_broken(case: _Case, definitions: dict[str, WikiProperty], qid: str) -> str:
    for place, snak in enumerate(_checked_snaks(case.fact)):
        scope, checks = (_ON_QUALIFIERS, _OF_VALUES) if place else (_ON_MAIN_VALUE, _OF_VALUES | _OF_STATEMENTS)
        own = case._replace(fact=Statement(snak.prop, snak.value)) if place else case
        for constraint in definitions[snak.prop].constraints if snak.prop in definitions else ():
            if constraint.type in checks and _applies(constraint, scope, qid):
                name, is_broken = checks[constraint.type]
                if is_broken(own, constraint.parameters):
                    return f"{name} constraint of {snak.prop}"
    return ""


def _applies(constraint: Constraint, scope: str, qid: str) -> bool:
    given = constraint.parameters
    is_suggestion = _SUGGESTION in given.get(_STATUS, ())
    return not is_suggestion and qid not in given.get(_EXCEPTIONS, ()) and scope in given.get(_SCOPE, (scope,))


type _Parameters = dict[str, tuple[str, ...]]


def _has_other_format(case: _Case, given: _Parameters) -> bool:
    value = case.fact.value
    patterns = filter(None, map(_compiled, given.get(_PATTERN, ())))
    return isinstance(value, StringValue) and not all(pattern.fullmatch(value.text) for pattern in patterns)


@cache
def _compiled(pattern: str) -> re.Pattern[str] | None:
    """None for the few patterns that only the wiki's engine can read."""
    try:
        # A flag may stand inside a group there, and here only at the start.
        return re.compile(pattern.replace("(?i)", ""), re.IGNORECASE if "(?i)" in pattern else 0)
    except re.PatternError:
        return None


def _is_not_listed(case: _Case, given: _Parameters) -> bool:
    return case.fact.value.plain not in given.get(_VALUES, ())


def _is_listed(case: _Case, given: _Parameters) -> bool:
    return case.fact.value.plain in given.get(_VALUES, ())


def _is_of_another_type(case: _Case, given: _Parameters) -> bool:
    value, allowed = case.fact.value, given.get(CLASS, ())
    if not (isinstance(value, ItemValue) and allowed and (found := case.background.things([value.qid]))):
        return False
    thing, relation = found[value.qid], given.get(_RELATION, (_INSTANCE_OF,))[0]
    starts = () if relation == _SUBCLASS_OF else thing.instance_of
    starts += () if relation == _INSTANCE_OF else (thing.qid, *thing.subclass_of)
    if not (thing.instance_of or thing.subclass_of):
        return False
    classes, is_whole = case.background.classes_above(starts)
    if not classes.isdisjoint(allowed):
        return False
    # An index may lack a class on the way up. Then only an item of another sort is known to be wrong.
    sorts = sorts_of(thing) or {sort_of_classes(classes)} - {""}
    return is_whole or (bool(sorts) and sorts.isdisjoint(map(sort_of_classes, (allowed, case.fact.definition.classes))))


def _is_second_value(case: _Case, given: _Parameters) -> bool:
    def separating(statement: Statement) -> set[tuple[str, object]]:
        return {(one.prop, one.value.plain) for one in statement.qualifiers if one.prop in given.get(_SEPARATORS, ())}

    return any(one.prop == case.fact.prop and separating(one) == separating(case.fact) for one in case.beside)


def _is_second_best_value(case: _Case, given: _Parameters) -> bool:
    has_best = any(getattr(one, "rank", "") == "preferred" for one in case.beside if one.prop == case.fact.prop)
    return not (case.is_preferred or has_best) and _is_second_value(case, given)


def _has_other_qualifier(case: _Case, given: _Parameters) -> bool:
    return any(one.prop not in given.get(_PROPERTIES, ()) for one in case.fact.qualifiers)


def _lacks_qualifier(case: _Case, given: _Parameters) -> bool:
    return not {one.prop for one in case.fact.qualifiers}.issuperset(given.get(_PROPERTIES, ()))


def _lacks_citation(case: _Case, given: _Parameters) -> bool:
    """The wiki's own check passes "imported from Wikipedia", but its editors do not."""
    return not any(reference.is_source for reference in case.fact.references)


def _conflicts(case: _Case, given: _Parameters) -> bool:
    others = (one for one in case.beside if one.prop in given.get(_PROPERTIES, ()))
    return any(_VALUES not in given or one.value.plain in given[_VALUES] for one in others)


type _Checks = dict[str, tuple[str, Callable[[_Case, _Parameters], bool]]]

_OF_VALUES: _Checks = {
    "Q21502404": ("format", _has_other_format),
    "Q21510859": ("one-of", _is_not_listed),
    "Q52558054": ("none-of", _is_listed),
    VALUE_TYPE: ("value-type", _is_of_another_type),
}
_OF_STATEMENTS: _Checks = {
    "Q19474404": ("single-value", _is_second_value),
    "Q52060874": ("single-best-value", _is_second_best_value),
    "Q21510851": ("allowed-qualifiers", _has_other_qualifier),
    "Q21510856": ("required-qualifier", _lacks_qualifier),
    "Q54554025": ("citation-needed", _lacks_citation),
    "Q21502838": ("conflicts-with", _conflicts),
}
