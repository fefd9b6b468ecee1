"""Applies the rules to a table, which gives each row's statements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby, product

from catalogues.mapping.cells import Cell, Part, Problem, read_cells
from catalogues.mapping.definitions import is_own
from catalogues.mapping.rules import LIFE_DATES, Rule, Slot
from catalogues.spec import Spec
from catalogues.table import Table
from catalogues.values.cells import is_missing, plain
from catalogues.values.years import Period
from entities.dates import Date
from entities.properties import OCCUPATION
from entities.statement import Snak, Statement
from entities.values import ItemValue, TimeValue
from workspace.errors import InputError
from workspace.output.plurals import counted

Statements = tuple[Statement, ...]
Column = list[Statements]  # by row
Warnings = list[tuple[str, Problem]]  # each with the header of its column

_CONSTANT = "="  # stands in for the cell of a slot that has no column


def read_statements(table: Table, rules: Sequence[Rule], spec: Spec, dates: Mapping[str, list[Date | None]]) -> Column:
    """`dates` has those of each row's life, by role."""
    columns: list[Column] = []
    for one in LIFE_DATES:
        dated = {date: (Statement(one.id, TimeValue(date)),) if date else () for date in set(dates[one.role])}
        columns.append([dated[date] for date in dates[one.role]])
    by_property = defaultdict(list)
    for rule in rules:
        by_property[rule.main.definition.id].append(rule)
    columns += [_read_property(table, own, spec) for own in by_property.values()]
    table.notices += _passed_over(table, rules)
    return [tuple(chain.from_iterable(cells)) for cells in zip(*columns, strict=True)]


def _read_property(table: Table, rules: list[Rule], spec: Spec) -> Column:
    columns = [_read_rule(table, rule, spec) for rule in rules]
    if len(columns) == 1:
        return columns[0]
    definition = rules[0].main.definition
    if definition.single:
        return [_the_one(table, index, rules, cells) for index, cells in enumerate(zip(*columns, strict=True))]
    rows = [tuple(dict.fromkeys(chain(*cells))) for cells in zip(*columns, strict=True)]
    return list(map(_joined_occupations, rows)) if definition is OCCUPATION else rows


def _the_one(table: Table, index: int, rules: list[Rule], cells: Sequence[Statements]) -> Statements:
    """Of a property that has one value, nothing is taken from a row that gives two."""
    given = [(rule, cell) for rule, cell in zip(rules, cells, strict=True) if cell]
    if len({str(cell[0].value).casefold() for _, cell in given}) <= 1:
        return given[0][1] if given else ()
    rule = next((rule for rule, _ in given if rule.main.header), given[0][0])
    values = " and ".join(f"'{cell[0].value}'" for _, cell in given)
    problem = f"gives the row two values of {given[0][1][0].name} ({values}), so neither is used"
    table.fault(index, rule.main.header or next(iter(rule.where)), problem, "Keep one.")
    return ()


def _joined_occupations(statements: Statements) -> Statements:
    """Those without qualifiers are one text, which the linker splits."""
    text = "; ".join(str(one.value) for one in statements if not one.qualifiers)
    bare = [Statement(OCCUPATION.id, ItemValue(text))] if text else []
    return (*bare, *(one for one in statements if one.qualifiers))


def _read_rule(table: Table, rule: Rule, spec: Spec) -> Column:
    """Rows with the same cells share their statements."""
    slots = (rule.main, *rule.qualifiers)
    columns = [table.column(slot.header) if slot.header else [_CONSTANT] * len(table.lines) for slot in slots]
    if rule.where:
        taken = _rows_taken(table, rule)
        columns = [[text if is_taken else "" for text, is_taken in zip(one, taken, strict=True)] for one in columns]
    cells = [_read_slot(slot, set(texts), table, spec, rule) for slot, texts in zip(slots, columns, strict=True)]
    rows = list(zip(*columns, strict=True))
    read = {row: _combine(rule, [own[text] for own, text in zip(cells, row, strict=True)]) for row in set(rows)}
    if any(warnings for _, warnings in read.values()):
        for index, row in enumerate(rows):
            for header, problem in read[row][1]:
                table.fault(index, header, *problem)
    return [read[row][0] for row in rows]


def _read_slot(slot: Slot, texts: set[str], table: Table, spec: Spec, rule: Rule) -> dict[str, Cell]:
    if slot.header:
        return read_cells(slot, texts, table, spec, is_paired=bool(rule.qualifiers))
    cells = read_cells(slot, slot.constants, table, spec, is_paired=bool(rule.qualifiers))
    for text in slot.constants:
        is_empty = not any(part.value or part.periods for part in cells[text].parts)
        for problem, remedy in cells[text].problems or ([("says nothing", "Take it out.")] if is_empty else []):
            raise InputError(f"The YAML's value of {slot.definition.id}: '{text}' {problem}. {remedy}")
    return {"": Cell(), _CONSTANT: Cell(tuple(part for text in slot.constants for part in cells[text].parts))}


def _rows_taken(table: Table, rule: Rule) -> list[bool]:
    """Letter case and stray spaces do not count. Only a blank cell is empty: "prefer not to say" is an answer."""
    taken = [True] * len(table.lines)
    for header, wanted in rule.where.items():
        keys, column = {text.casefold() for text in wanted}, table.column(header)
        fits = {text: (plain(text) or text.strip()).casefold() in keys for text in set(column)}
        taken = [so_far and fits[text] for so_far, text in zip(taken, column, strict=True)]
    return taken


def _combine(rule: Rule, cells: list[Cell]) -> tuple[Statements, Warnings]:
    """The statements of one row, from its cell for the value and those for the qualifiers."""
    main, *others = cells
    slots = (rule.main, *rule.qualifiers)
    warnings = [(slot.header, problem) for slot, cell in zip(slots, cells, strict=True) for problem in cell.problems]
    choices: list[list[Sequence[Period]]] = [[part.periods or [()]] for part in main.parts]
    for slot, cell in zip(rule.qualifiers, others, strict=True):
        shares, problem = _share_out(slot, cell, main)
        warnings += [(slot.header, problem)] if problem else []
        for own, parts in zip(choices, shares, strict=False):
            own.append(_as_qualifiers(slot, parts))
    definition = rule.main.definition
    defined_as = None if is_own(definition.id) else definition
    statements = [
        Statement(definition.id, part.value, _merged(groups), defined_as=defined_as)
        for part, own in zip(main.parts, choices, strict=True)
        if part.value
        for groups in product(*own)
    ]
    return tuple(dict.fromkeys(statements)), warnings


def _share_out(slot: Slot, cell: Cell, main: Cell) -> tuple[list[Sequence[Part]], Problem | None]:
    """The qualifier's parts for each part of the main cell, or else why there is no telling."""
    if not any(part.value or part.periods for part in cell.parts):
        return [], None
    if slot.constants:
        return [cell.parts] * len(main.parts), None
    if not any(part.value for part in main.parts):
        return [], None if main.problems else ("qualifies a value that the row lacks", "Fill that in, or clear this.")
    if len(main.parts) == len(cell.parts):
        return [[part] for part in cell.parts], None
    if len(main.parts) == 1 and (slot.definition.datatype != "time" or slot.definition.repeats):
        return [cell.parts], None
    problem = f"has {counted(len(cell.parts), 'value')} for {len(main.parts)}, so it is not used"
    return [], (problem, "Give one for each, in the same order, and leave a place empty where none is known.")


def _as_qualifiers(slot: Slot, parts: Sequence[Part]) -> list[Period]:
    """One group for each statement to make: a prize that was won in two years is two statements."""
    groups = [(Snak(slot.definition.id, part.value),) for part in parts if part.value]
    if slot.definition.repeats:
        return [*groups, *(period for part in parts if not part.value for period in part.periods)] or [()]
    return [tuple(chain(*groups))]


def _merged(groups: Sequence[Period]) -> tuple[Snak, ...]:
    """Years in brackets come first. A date of the same year from a column of its own takes their place."""
    in_brackets, *given = groups
    snaks = list(chain(*given))
    years = {(one.prop, one.value.date.year) for one in snaks if isinstance(one.value, TimeValue)}
    kept = [
        one for one in in_brackets if isinstance(one.value, TimeValue) and (one.prop, one.value.date.year) not in years
    ]
    return tuple(dict.fromkeys((*kept, *snaks)))


def _passed_over(table: Table, rules: Sequence[Rule]) -> Iterator[str]:
    """Says which cells, and which rules, no `where` reaches."""
    for rule in rules:
        if rule.where and table.lines and not any(_rows_taken(table, rule)):
            wanted = " and ".join(
                f"'{header}' is {' or '.join(map(repr, texts))}" for header, texts in rule.where.items()
            )
            yield f"There is no row in which {wanted}, so that statement of {rule.main.definition.id} is never made."
    by_header = sorted((rule for rule in rules if rule.main.header), key=lambda rule: rule.main.header)
    for header, group in groupby(by_header, lambda rule: rule.main.header):
        own = list(group)
        if all(rule.where for rule in own):
            taken = map(any, zip(*(_rows_taken(table, rule) for rule in own), strict=True))
            cells = zip(table.column(header), taken, strict=True)
            if left := [text for text, is_taken in cells if not (is_taken or is_missing(text))]:
                yield f"Column '{header}': no 'where' takes {counted(len(left), 'cell')}, such as '{left[0][:60]}'."
