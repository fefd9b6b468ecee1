"""What a plan comes to: by property, by reason for holding, and as a share of the table's facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bot.journal.outcomes import Outcome, RowState
from bot.plan.compare import is_there
from bot.plan.planned import Planned
from bot.plan.wanted import to_write
from bot.plan.wording import property_in_words
from catalogues.record import CatalogueInfo, Record
from entities.properties import PERSON
from entities.values import ItemValue
from review.model.approval import Held
from review.store.catalogues import known_catalogues
from review.store.moves import stored_rows
from workspace.folder import Workspace
from workspace.output.table import Table

_ARRIVING = (RowState.READY, RowState.WRITTEN, RowState.COMPLETE, RowState.HANDED_OVER)
_PARTICULARS = re.compile(r"'.*'|\bQ\d+\b")


def totals(workspace: Workspace, rows: Sequence[Planned], finished: Iterable[Outcome]) -> list[Table]:
    ready = [row.plan for row in rows if row.state == RowState.READY]
    added = Counter(fact.prop for plan in ready for fact in plan.statements)
    sourced = Counter(fact.prop for plan in ready for fact in plan.sourced)
    removed = Counter(fact.prop for plan in ready if plan.removal for fact in plan.removal.statements)
    names = {
        fact.prop: property_in_words(fact)
        for plan in ready
        for fact in (*plan.statements, *plan.sourced, *(plan.removal.statements if plan.removal else ()))
    }
    lines = [
        [name, *(f"{counts[prop]:,}" for counts in (added, sourced, removed))]
        for prop, name in sorted(names.items(), key=lambda pair: -added[pair[0]])
    ]
    arriving = sum(arriving_cells(row) for row in rows if not row.take_back) + sum(one.cells for one in finished)
    cells = sum(
        fact_cells(record, info)
        for info in known_catalogues(workspace)
        for record in stored_rows(workspace.db, info.name, only_present=True).values()
    )
    share = f"{arriving / cells:.0%} of the {cells:,} fact cells will arrive, or are there already." if cells else ""
    by_property = Table(
        "Statements", ["property", "added", "newly sourced", "removed"], lines, list(filter(None, [share]))
    )
    held = held_table((row.approval.record.name, one) for row in rows for one in row.plan.held)
    return [by_property, held] if held.rows else [by_property]


def held_table(held: Iterable[tuple[str, Held]]) -> Table:
    """Those that differ only in their values go on one line."""
    groups: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for name, one in held:
        kind = re.sub(r"\d{3,}", "", _PARTICULARS.sub("", one.reason))[:24]
        groups[one.fact, kind, one.remedy].append(f"{name}: {one.reason}")
    lines = [
        [f"{len(examples):,}", "the whole row" if fact == PERSON else fact.replace("_", " "), examples[0], remedy]
        for (fact, _, remedy), examples in sorted(groups.items(), key=lambda pair: -len(pair[1]))
    ]
    return Table("Held back", ["count", "what", "for example", "what releases it"], lines)


def fact_cells(record: Record, catalogue: CatalogueInfo) -> int:
    """Names, prose and the columns that nothing maps are not counted."""
    props = {one.prop for one in record.statements}.union(record.set_aside).difference(catalogue.constants)
    return len(props) + bool(record.wikipedia)


def arriving_cells(row: Planned) -> float:
    """A cell with several values counts by the share of them that the item will have."""
    if row.state not in _ARRIVING or row.plan.holds_person:
        return 0.0
    approval, record, item = row.approval, row.approval.record, row.item
    planned = {(fact.prop, fact.value.plain) for fact in row.plan.statements}
    # After a merge the plan has another Q-id than the review.
    planned.update((one.prop, one.value.text) for one in row.plan.statements if isinstance(one.value, ItemValue))
    given, linked = Counter(one.prop for one in record.statements), Counter(one.prop for one in approval.statements)
    cells = 0.0
    for fact in map(to_write, approval.statements):
        arrives = (fact.prop, fact.value.plain) in planned or (item is not None and is_there(fact, item))
        if arrives and fact.prop not in approval.catalogue.constants:
            cells += 1 / max(given[fact.prop], linked[fact.prop])
    article = record.wikipedia
    return cells + bool(article and (row.plan.article or (item and article.site in item.sitelinks)))
