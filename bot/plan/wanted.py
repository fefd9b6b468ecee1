"""All that an approved row may say about its person, before any item is looked at."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.plan import properties
from bot.plan.description import describe
from bot.plan.edit import Fact, Plan
from bot.plan.gate import Gate
from bot.plan.names import label_of, plain_text, share_a_name
from bot.plan.references import references_of
from bot.plan.values import as_stored, fault
from entities.dates import is_lifetime
from entities.entity import HUMAN, Kind
from entities.identifiers import KNOWN
from entities.names.name import Script, script_of
from review.model.approval import Approval, Held
from review.model.facts import FIELD_NAMES

_TERM_PROPERTIES = {
    Kind.OCCUPATION: properties.OCCUPATION,
    Kind.FIELD: properties.FIELD,
    Kind.INSTITUTION: properties.AFFILIATION,
    Kind.CITIZENSHIP: properties.CITIZENSHIP,
    Kind.GENDER: properties.GENDER,
    Kind.ETHNIC_GROUP: properties.ETHNIC_GROUP,
}
_CORRECT_IT = "Correct it in the table."


def why_not_at_all(approval: Approval) -> tuple[str, str] | None:
    """The reason and the remedy, if nothing of this row may be written."""
    if approval.record.do_not_publish:
        return "the table says do_not_publish", "Clear that cell if it no longer holds."
    if approval.changed:
        fields = ", ".join(sorted(FIELD_NAMES.get(field, field) for field in approval.changed))
        return f"the row changed after it was approved ({fields})", "Decide the row again."
    if not references_of(approval):
        reason = "there is no source that others can open"
        return reason, "Give the row a source_url, or the catalogue's YAML a source. A private sheet is not one."
    return None


def wanted(approval: Approval, known_dead: bool = False) -> Plan:
    """`known_dead`: the item records a death."""
    references, gate = references_of(approval), Gate(approval, known_dead)
    held = list(_undecided_terms(approval))
    statements: dict[tuple[str, object], Fact] = {}
    for fact in _facts(approval):
        if problem := fault(fact.prop, fact.value) or _life_fault(fact, approval):
            held.append(Held(fact.name, f"'{fact}' {problem}", _CORRECT_IT))
        elif passed := gate.admit(replace(fact, references=references)):
            statements.setdefault((passed.prop, passed.value), passed)
    labels = _labels(approval)
    aliases = _aliases(approval, labels) if "aliases" not in gate.closed else ()
    plan = Plan(
        language=approval.catalogue.language,
        labels=labels,
        aliases=aliases,
        statements=tuple(statements.values()),
        held=(*gate.closed.values(), *held),
    )
    return _with_article(plan, approval)


def as_new_item(plan: Plan, approval: Approval) -> Plan:
    """Call this last: the description and the person's notability rest on what is left to write."""
    if not plan.labels:
        if label_of(approval.record.name):
            remedy = "Set 'language:' in the catalogue's YAML, or give the name in Latin letters."
            return plan.withheld("the name is not in the script of the catalogue's language", remedy)
        return plan.withheld(f"'{approval.record.name}' cannot be a label", _CORRECT_IT)
    if not any(fact.prop == properties.INSTANCE_OF for fact in plan.statements):
        return plan.withheld("'instance of: human' cannot be written", "See the reason given for it.")
    if not (plan.article or any(map(_shows_notability, plan.statements))):
        reason = "a new person needs a Wikipedia article, an authority identifier or a source outside Wikimedia"
        return plan.withheld(reason, "Give the row a source_url.")
    description = describe(plan, approval.record)
    return replace(plan, description="" if description in plan.labels.values() else description)


def _facts(approval: Approval) -> Iterator[Fact]:
    record = approval.record
    yield Fact(properties.INSTANCE_OF, HUMAN, label="human")
    dates = {properties.BIRTH: record.birth, properties.DEATH: record.death, properties.FLORUIT: record.flourished}
    yield from (Fact(prop, as_stored(date)) for prop, date in dates.items() if date)
    for term in approval.terms:
        if term.qid:
            yield Fact(_TERM_PROPERTIES[term.kind], term.qid, label=plain_text(term.label))
    yield from (Fact(prop, value) for prop, value in record.identifiers.items() if properties.is_identifier(prop))
    if approval.catalogue.focus_list:
        yield Fact(properties.FOCUS_LIST, approval.catalogue.focus_list)


def _life_fault(fact: Fact, approval: Approval) -> str:
    birth, death = approval.record.birth, approval.record.death
    if fact.prop in (properties.BIRTH, properties.DEATH) and birth and death and not is_lifetime(birth, death):
        return f"cannot be right: the row gives a life from {birth} to {death}"
    return ""


def _undecided_terms(approval: Approval) -> Iterator[Held]:
    for term in approval.terms:
        if not term.qid:
            yield Held(term.kind.value, f"'{term.text}' has no item yet", "Decide that text in review.")


def _labels(approval: Approval) -> dict[str, str]:
    label, language = label_of(approval.record.name), approval.catalogue.language
    if script_of(label) != Script.LATIN:
        return {} if language == "en" else {language: label}
    # The English label repeats `mul`, but only a label beside a description lets the wiki refuse a duplicate.
    return dict.fromkeys(("mul", "en", language), label) if label else {}


def _aliases(approval: Approval, labels: dict[str, str]) -> tuple[str, ...]:
    names = map(label_of, filter(None, (*approval.record.aliases, approval.record.nickname)))
    return tuple(dict.fromkeys(name for name in names if name and name not in labels.values()))


def _with_article(plan: Plan, approval: Approval) -> Plan:
    article = approval.record.wikipedia
    if article is None:
        return plan
    if plain_text(article.title) != article.title or not bears_name(approval, article.title):
        return plan.holding("wikipedia", f"'{article.title}' does not bear the person's name", _CORRECT_IT)
    return replace(plan, article=article)


def bears_name(approval: Approval, title: str) -> bool:
    record = approval.record
    return share_a_name((record.name, *record.aliases), [title.partition(" (")[0]])


def _shows_notability(fact: Fact) -> bool:
    is_authority = fact.prop in KNOWN and KNOWN[fact.prop].authority
    return bool(is_authority) or any(reference.is_source for reference in fact.references)
