"""Takes from a row's facts all that an existing item has, contradicts or has had removed."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.plan.edit import Doubt, Plan
from bot.plan.traces import removable
from catalogues.record import Record
from entities.dates import Date, is_lifetime
from entities.genders import gender
from entities.item import Item
from entities.names.folding import spelled_words
from entities.properties import BIRTH, DEATH, FLORUIT, GENDER, INSTANCE_OF
from entities.statement import Statement
from entities.values import ExternalId
from linker.people.rows import bears_a_name

CIRCA_YEARS = 5
_BY_HAND = "If the row is right, take it up on the item's talk page."
_REMOVED = "was removed from the item, so it is not put back"


def compare(wanted: Plan, item: Item, written: Collection[str], own: Sequence[Plan] = ()) -> tuple[Plan, list[Doubt]]:
    """The edit that is left, and the conflicts.

    `written` has the keys of what the item is known to have had, and `own` the bot's earlier edits to it.
    """
    plan = Plan(item.qid, wanted.language, held=wanted.held, released=wanted.released)
    statements, sourced, doubts = [], [], []
    for fact in wanted.statements:
        if fact.prop == INSTANCE_OF.id and item.is_person:
            continue
        if item.matching(fact):
            if gained := _new_sources(fact, item, written):
                sourced.append(gained)
        elif _is_covered(fact, item):
            continue
        elif theirs := _contradiction(fact, item):
            reason = f"the row has {fact}, but {item.qid} has {theirs}"
            # Two places may be one at two levels, and two pictures show one person: neither casts doubt on the link.
            if fact.date or fact.prop == GENDER.id or isinstance(fact.value, ExternalId):
                doubts.append(Doubt(f"{item.qid}:{fact.key}", f"{fact.name}: {reason}"))
            plan = plan.holding(fact.name, reason, _BY_HAND)
        elif reason := _obstacle(fact, item, written):
            plan = plan.holding(fact.name, f"{fact} {reason}", _BY_HAND)
        else:
            statements.append(fact)
            if fact.date and fact.definition.single and item.dates(fact.prop):
                plan = _over_coarser_date(plan, fact, item, own)
    plan = replace(plan, statements=tuple(statements), sourced=tuple(sourced))
    plan = _with_corrected_label(plan, wanted, item, own)
    return _with_article(_with_names(plan, wanted, item, written), wanted, item, written), doubts


def is_there(fact: Statement, item: Item) -> bool:
    return bool(item.matching(fact)) or _is_covered(fact, item)


def _over_coarser_date(plan: Plan, fact: Statement, item: Item, own: Sequence[Plan]) -> Plan:
    """A property with one best value cannot have two of equal rank. The bot's own year is made finer in place."""
    for earlier in own if len(item.standing(fact.prop)) == 1 else ():
        for coarser in removable(earlier, item)[0].statements:
            if coarser.prop == fact.prop and fact.prop not in earlier.preferred:
                replaced = plan.replaced or Plan()
                return replace(plan, replaced=replace(replaced, statements=(*replaced.statements, coarser)))
    return replace(plan, preferred=(*plan.preferred, fact.prop))


def _with_corrected_label(plan: Plan, wanted: Plan, item: Item, own: Sequence[Plan]) -> Plan:
    """Only a label that the bot gave an item of its own making, and that nobody has changed."""
    if not (own and not own[0].qid):
        return plan
    last = {code: text for earlier in own for code, text in earlier.labels.items()}
    former = {
        code: text for code, text in last.items() if text == item.labels.get(code) != wanted.labels.get(code, text)
    }
    if not former:
        return plan
    labels = {code: wanted.labels[code] for code in former}
    return replace(plan, labels=labels, replaced=replace(plan.replaced or Plan(), labels=former))


def _new_sources(fact: Statement, item: Item, written: Collection[str]) -> Statement | None:
    """Only sources count here: a statement that was there before was not "imported from" anywhere by the bot."""
    theirs = [cited for claim in item.matching(fact) for cited in claim.cited]
    references = tuple(
        reference
        for reference in fact.references
        if reference.is_source
        and not any(reference.cited & cited for cited in theirs)
        and not any(f"{fact.key}@{cited}" in written for cited in reference.cited)
    )
    return replace(fact, references=references) if references and item.is_whole else None


def _is_covered(fact: Statement, item: Item) -> bool:
    """Whether the item says as much, or more, in another way."""
    if any(fact.value.plain in item.values(prop) for prop in fact.definition.covered_by):
        return True
    if fact.prop == FLORUIT.id:
        return any(item.dates(prop) for prop in (FLORUIT.id, BIRTH.id, DEATH.id))
    ours = fact.value.plain
    return isinstance(ours, Date) and any(_covers(theirs, ours) for theirs in item.dates(fact.prop))


def _covers(theirs: Date, ours: Date) -> bool:
    if theirs.agrees_with(ours):
        return theirs.precision >= ours.precision
    if theirs.circa or ours.circa:
        return theirs.years_from(ours) <= CIRCA_YEARS
    # One day has two dates in the two calendars.
    return theirs.julian != ours.julian and theirs.years_from(ours) == 0


def _contradiction(fact: Statement, item: Item) -> str:
    ours = fact.value.plain
    if not fact.definition.single:
        return ""
    if isinstance(ours, Date):
        differing = [str(theirs) for theirs in item.dates(fact.prop) if not theirs.agrees_with(ours)]
        return ", ".join(differing) or _impossible_life(fact.prop, ours, item)
    values = [str(value) for value in item.values(fact.prop) if value]
    if fact.prop == GENDER.id:
        return ", ".join(f"{known.label} ({qid})" if (known := gender(qid)) else qid for qid in values)
    return ", ".join(values)


def _impossible_life(prop: str, ours: Date, item: Item) -> str:
    if prop == BIRTH.id:
        return ", ".join(f"a death in {end}" for end in item.dates(DEATH.id) if not is_lifetime(ours, end))
    if prop == DEATH.id:
        births = item.dates(BIRTH.id)
        return ", ".join(f"a birth in {start}" for start in births if not is_lifetime(start, ours))
    return ""


def _obstacle(fact: Statement, item: Item, written: Collection[str]) -> str:
    ours = fact.value.plain
    for statement in item.statements.get(fact.prop, ()):
        theirs = statement.value.plain
        agrees = ours.agrees_with(theirs) if isinstance(ours, Date) and isinstance(theirs, Date) else ours == theirs
        if statement.is_deprecated and agrees:
            return "is deprecated on the item, so it is not added again"
    if fact.date and any(one.rank == "preferred" for one in item.standing(fact.prop)):
        return "is not added, since somebody has preferred a coarser date"
    if None in item.values(fact.prop):
        return "is not added, since the item says that the value is unknown or that there is none"
    # A year that the bot wrote may stand while the full date waited for approval.
    refines = isinstance(ours, Date) and item.dates(fact.prop) and f"{fact.key}/{ours.precision}" not in written
    return _REMOVED if fact.key in written and not refines else ""


def _with_names(plan: Plan, wanted: Plan, item: Item, written: Collection[str]) -> Plan:
    language = wanted.language
    lacks_label = item.is_whole and not {language, "mul"} & item.labels.keys() and f"label={language}" not in written
    label = wanted.labels.get(language, "")
    # A row may have a former name, which as a label would get round the approval that an alias needs.
    labels = {language: label} if lacks_label and bears_a_name(Record(0, name=label), item.names) else plan.labels
    known = {tuple(spelled_words(name)) for name in (*item.names, *labels.values())}
    aliases = []
    for alias in wanted.aliases:
        if tuple(spelled_words(alias)) in known:
            continue
        if f"alias={alias}" in written:
            plan = plan.holding("aliases", f"{alias} {_REMOVED}", _BY_HAND)
        else:
            aliases.append(alias)
    return replace(plan, labels=labels, aliases=tuple(aliases))


def _with_article(plan: Plan, wanted: Plan, item: Item, written: Collection[str]) -> Plan:
    article = wanted.article
    if article is None or article.site in item.sitelinks:
        return plan
    if f"sitelink={article.site}" in written:
        return plan.holding("wikipedia", f"{article.title} {_REMOVED}", _BY_HAND)
    if not item.is_whole:
        # QuickStatements would put it in place of one that the item has gained since.
        return plan.holding("wikipedia", f"'{article.title}' cannot be verified in an index", "Plan without --index.")
    return replace(plan, article=article)
