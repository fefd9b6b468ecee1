"""A plan as QuickStatements commands (version 1). The format has no escapes: a plan's texts hold nothing to escape."""

from collections.abc import Iterable, Iterator

from bot.plan import properties
from bot.plan.edit import Fact, Plan, Reference, Value
from bot.wiki.item import Item
from bot.wiki.payload import timestamp
from entities.dates import Date
from entities.live.id_map import IdMap
from entities.wikibase_json import JULIAN


def commands(plan: Plan, item: Item | None, ids: IdMap) -> Iterator[str]:
    if not plan.qid:
        yield "CREATE"
    for cells in _lines(plan, item, ids):
        yield "\t".join([plan.qid or "LAST", *cells])


def _lines(plan: Plan, item: Item | None, ids: IdMap) -> Iterator[list[str]]:
    yield from ([f"L{language}", f'"{label}"'] for language, label in plan.labels.items())
    if plan.description:
        yield ["Den", f'"{plan.description}"']
    yield from ([f"A{plan.language}", f'"{alias}"'] for alias in plan.aliases)
    if plan.article:
        yield [f"S{plan.article.site}", f'"{plan.article.title}"']
    for fact in plan.statements:
        pairs = [(fact.prop, fact.value), *fact.qualifiers]
        cells = [cell for prop, value in pairs for cell in (ids.to_wiki(prop), _value(prop, value, ids))]
        if plan.qid:
            yield from _line_by_line(cells, fact, ids)
        else:
            yield cells + _references(fact.references, ids)
    for fact in plan.sourced:
        yield from _line_by_line([ids.to_wiki(fact.prop), _value_as_stored(fact, item, ids)], fact, ids)


def _line_by_line(statement: list[str], fact: Fact, ids: IdMap) -> Iterator[list[str]]:
    """QuickStatements heeds "!S" only after CREATE; on an existing item it would run two references together.

    There a repeated line finds the statement again, whereas after CREATE it would make a second one.
    """
    return (statement + _references([reference], ids) for reference in fact.references)


def _references(references: Iterable[Reference], ids: IdMap) -> list[str]:
    cells = []
    for number, reference in enumerate(references):
        for place, (prop, value) in enumerate(reference.parts):
            starts_another = number > 0 and place == 0
            cells += [f"{'!' if starts_another else ''}S{ids.to_wiki(prop)[1:]}", _value(prop, value, ids)]
    return cells


def _value(prop: str, value: Value, ids: IdMap) -> str:
    if isinstance(value, Date):
        return f"{timestamp(value)}/{value.precision}{'/J' if value.julian else ''}"
    return ids.to_wiki(value) if properties.holds_item(prop) else f'"{value}"'


def _value_as_stored(fact: Fact, item: Item | None, ids: IdMap) -> str:
    """QuickStatements finds a date by its text, and a year is stored both as -00-00 and as -01-01."""
    found = item.find(fact.prop, fact.value) if item and isinstance(fact.value, Date) else None
    if found is None or not found.json:
        return _value(fact.prop, fact.value, ids)
    time = found.json["mainsnak"]["datavalue"]["value"]
    return f"{time['time']}/{time['precision']}{'/J' if time['calendarmodel'].endswith(JULIAN) else ''}"
