"""All that an approved row may say about its person, before any item is looked at."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.plan.edit import Plan
from bot.plan.gate import Gate
from bot.plan.references import references_of
from bot.plan.values import as_stored, fault
from catalogues.names.label import plain_text
from entities.dates import is_lifetime
from entities.entity import HUMAN
from entities.identifiers import KNOWN
from entities.properties import BIRTH, DEATH, FLORUIT, FOCUS_LIST, INSTANCE_OF, OCCUPATION
from entities.statement import CIRCA, CIRCUMSTANCES, Snak, Statement
from entities.values import ExternalId, ItemValue, StringValue, TimeValue, Value
from linker.people.rows import bears_a_name
from review.model.approval import Approval, Held

_HUMAN = Statement(INSTANCE_OF.id, ItemValue(qid=HUMAN, label="human"))
_CORRECT_IT = "Correct it in the table."


def why_not_at_all(approval: Approval) -> tuple[str, str] | None:
    """The reason and the remedy, if nothing of this row may be written."""
    if approval.record.do_not_publish:
        return "the table says do_not_publish", "Clear that cell if it no longer holds."
    if approval.changed:
        fields = ", ".join(sorted(approval.changed))
        return f"the row changed after it was approved ({fields})", "Decide the row again."
    if not references_of(approval):
        reason = "there is no source that others can open"
        return reason, "Give the row a source_url, or the catalogue's YAML a source. A private sheet is not one."
    return None


def wanted(approval: Approval, known_dead: bool = False) -> Plan:
    """`known_dead`: the item records a death."""
    references, gate = references_of(approval), Gate(approval, known_dead)
    held = [Held(one.field, f"'{one.text}' {one.problem}", one.remedy) for one in approval.record.date_doubts]
    statements: dict[object, Statement] = {}
    for fact in facts_to_write(approval):
        if undecided := _undecided(fact, approval):
            held.append(undecided)
        elif problem := fault(fact) or _life_fault(fact, approval):
            held.append(Held(fact.name, f"'{fact}' {problem}", _CORRECT_IT))
        elif passed := gate.admit(replace(fact, references=references)):
            statements.setdefault((passed.prop, passed.value.plain, passed.qualifiers), passed)
    naming = approval.naming
    labels = {} if naming.doubts else dict.fromkeys(naming.languages, naming.label)
    aliases = naming.sure_aliases if "aliases" not in gate.closed else ()
    held += [
        Held("aliases", f"'{alias.text}' is in doubt: {alias.doubt}", "In review, correct it or take its (?) away.")
        for alias in naming.aliases
        if alias.doubt
    ]
    plan = Plan(
        language=approval.catalogue.language,
        labels=labels,
        aliases=aliases,
        statements=tuple(statements.values()),
        held=(*gate.closed.values(), *held),
        released=gate.released,
    )
    return _with_article(plan, approval)


def as_new_item(plan: Plan, approval: Approval) -> Plan:
    """Call this last: whether the item would be kept rests on what is left to write."""
    if not plan.labels:
        reason = approval.naming.doubt or "the label is not in the script of the catalogue's language"
        return plan.withheld(reason, "In review, correct the label or take its (?) away.")
    if not any(fact.prop == INSTANCE_OF.id for fact in plan.statements):
        return plan.withheld("'instance of: human' cannot be written", "See the reason given for it.")
    if not (plan.article or any(map(_shows_notability, plan.statements))):
        reason = "a new person needs a Wikipedia article, an authority identifier or a source outside Wikimedia"
        return plan.withheld(reason, "Give the row a source_url.")
    if not (plan.article or any(map(_identifies, plan.statements))):
        reason = "nothing would tell who this is: the item would have no occupation, date, identifier or article"
        remedy = "Add one to the table, or release one that is held. For a whole list, in its YAML: "
        return plan.withheld(reason, remedy + "statements: [{property: P106, value: botanist}]")
    return plan


def _identifies(fact: Statement) -> bool:
    return fact.definition in (OCCUPATION, BIRTH, DEATH, FLORUIT) or isinstance(fact.value, ExternalId)


def _undecided(fact: Statement, approval: Approval) -> Held | None:
    for snak in fact.snaks:
        if isinstance(snak.value, ItemValue) and not snak.value.qid:
            if (snak.kind, snak.value.text) in approval.skipped:
                remedy = "To write it, find it among the skipped rows in review."
                return Held(fact.name, f"'{snak.value.text}' was skipped in review", remedy)
            return Held(fact.name, f"'{snak.value.text}' has no item yet", "Decide that text in review.")
    return None


def facts_to_write(approval: Approval) -> Iterator[Statement]:
    """Sensitive or not."""
    yield _HUMAN
    yield from map(to_write, approval.statements)
    if approval.catalogue.focus_list:
        yield Statement(FOCUS_LIST.id, ItemValue(qid=approval.catalogue.focus_list))


def to_write(statement: Statement) -> Statement:
    """In the form that Wikidata stores: "circa" is a qualifier there."""
    if not statement.qualifiers and isinstance(statement.value, StringValue):
        return statement
    qualifiers = tuple([Snak(one.prop, _value_to_write(one.value)) for one in statement.qualifiers])
    if statement.date and statement.date.circa:
        qualifiers += (Snak(CIRCUMSTANCES, ItemValue(qid=CIRCA)),)
    return replace(statement, value=_value_to_write(statement.value), qualifiers=qualifiers)


def _value_to_write(value: Value) -> Value:
    if isinstance(value, TimeValue):
        return TimeValue(as_stored(value.date))
    return (
        ItemValue(qid=value.qid, label=plain_text(value.label)) if isinstance(value, ItemValue) and value.qid else value
    )


def _life_fault(fact: Statement, approval: Approval) -> str:
    birth, death = approval.record.birth, approval.record.death
    if fact.prop in (BIRTH.id, DEATH.id) and birth and death and not is_lifetime(birth, death):
        return f"cannot be right: the row gives a life from {birth} to {death}"
    return ""


def _with_article(plan: Plan, approval: Approval) -> Plan:
    article = approval.record.wikipedia
    if article is None:
        return plan
    if plain_text(article.title) != article.title or not bears_name(approval, article.title):
        return plan.holding("wikipedia", f"'{article.title}' does not bear the person's name", _CORRECT_IT)
    return replace(plan, article=article)


def bears_name(approval: Approval, title: str) -> bool:
    return bears_a_name(approval.record, [title.partition(" (")[0]])


def _shows_notability(fact: Statement) -> bool:
    is_authority = fact.prop in KNOWN and KNOWN[fact.prop].authority
    return bool(is_authority) or any(reference.is_source for reference in fact.references)
