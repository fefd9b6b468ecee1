"""A plan as QuickStatements commands (version 1). `bot.plan.exportable` has taken out what they cannot say."""

from collections.abc import Iterable, Iterator

from bot.plan.edit import Plan
from bot.plan.traces import own_statement
from bot.wiki.payload import timestamp
from entities.item import Item
from entities.live.id_map import IdMap
from entities.statement import Reference, Snak, Statement
from entities.values import ExternalId, ItemValue, MonolingualValue, QuantityValue, StringValue, TimeValue, Value
from entities.wikibase_json import JULIAN


def commands(plan: Plan, item: Item | None, ids: IdMap) -> Iterator[str]:
    if not plan.qid:
        yield "CREATE"
    if item and (gone := plan.removal or plan.replaced):
        yield from (_removal(fact, item, ids) for fact in gone.statements)
    if plan.removal:
        terms = [f"L{code}" for code in plan.removal.labels] + [f"D{code}" for code in plan.removal.descriptions]
        terms += [f"S{plan.removal.article.site}"] if plan.removal.article else []
        yield from (f'{plan.qid}\t{term}\t""' for term in terms)
    for cells in _lines(plan, item, ids):
        yield "\t".join([plan.qid or "LAST", *cells])


def _removal(fact: Statement, item: Item, ids: IdMap) -> str:
    """By its value QuickStatements removes the first that it finds, which may be another editor's."""
    same = [one for one in item.statements.get(fact.prop, ()) if one.value.plain == fact.value.plain]
    own = own_statement(fact, item)
    if own and (len(same) > 1 or isinstance(fact.value, StringValue)):
        return f"-STATEMENT\t{own.json['id']}"
    return f"-{item.qid}\t{ids.to_wiki(fact.prop)}\t{_value_as_stored(fact, item, ids)}"


def _lines(plan: Plan, item: Item | None, ids: IdMap) -> Iterator[list[str]]:
    yield from ([f"L{language}", f'"{label}"'] for language, label in plan.labels.items())
    yield from ([f"D{language}", f'"{text}"'] for language, text in plan.descriptions.items())
    yield from ([f"A{plan.language}", f'"{alias}"'] for alias in plan.aliases)
    if plan.article:
        yield [f"S{plan.article.site}", f'"{plan.article.title}"']
    for fact in plan.statements:
        snaks = [Snak(fact.prop, fact.value), *fact.qualifiers]
        cells = [cell for snak in snaks for cell in (ids.to_wiki(snak.prop), _value(snak.value, ids))]
        if plan.qid:
            yield from _line_by_line(cells, fact, ids)
        else:
            yield cells + _references(fact.references, ids)
    for fact in plan.sourced:
        yield from _line_by_line([ids.to_wiki(fact.prop), _value_as_stored(fact, item, ids)], fact, ids)


def _line_by_line(statement: list[str], fact: Statement, ids: IdMap) -> Iterator[list[str]]:
    """QuickStatements heeds "!S" only after CREATE; on an existing item it would run two references together.

    There a repeated line finds the statement again, whereas after CREATE it would make a second one.
    """
    return (statement + _references([reference], ids) for reference in fact.references)


def _references(references: Iterable[Reference], ids: IdMap) -> list[str]:
    cells = []
    for number, reference in enumerate(references):
        for place, snak in enumerate(reference.snaks):
            starts_another = number > 0 and place == 0
            cells += [f"{'!' if starts_another else ''}S{ids.to_wiki(snak.prop)[1:]}", _value(snak.value, ids)]
    return cells


def _value(value: Value, ids: IdMap) -> str:
    match value:
        case ItemValue():
            return ids.to_wiki(value.qid)
        case TimeValue(date):
            return f"{timestamp(date)}/{date.precision}{'/J' if date.julian else ''}"
        case QuantityValue(amount, unit):
            return f"{amount:f}U{ids.to_wiki(unit)[1:]}" if unit else f"{amount:f}"
        case MonolingualValue(text, language):
            return f'{language}:"{text}"'
        case _:
            return f'"{value}"'


def _value_as_stored(fact: Statement, item: Item | None, ids: IdMap) -> str:
    """QuickStatements finds a value by its text, and a year is stored both as -00-00 and as -01-01."""
    found = item.matching(fact) if item else []
    if isinstance(fact.value, ExternalId) and found and found[0].json:
        return _value(ExternalId(found[0].json["mainsnak"]["datavalue"]["value"]), ids)
    if not (fact.date and found and found[0].json):
        return _value(found[0].value if found else fact.value, ids)
    time = found[0].json["mainsnak"]["datavalue"]["value"]
    return f"{time['time']}/{time['precision']}{'/J' if time['calendarmodel'].endswith(JULIAN) else ''}"
