"""The findings in order for a terminal: one screen, or the tables that were asked for."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import fill

from bias.report import change, paper, tables, wording
from bias.report.findings import Findings
from bias.report.highlights import basis, closer_options, highlights, sentence
from bias.worklist import Worklist, cells_of
from workspace.output.table import Table

WIDE_ENOUGH = 120
PEOPLE_SHOWN = 10


def summary_parts(findings: Findings, width: int, command: Callable[[Sequence[str]], str]) -> Iterator[str | Table]:
    """`command` turns options of `bias` into the line that the user would type."""
    if paper.is_paper(findings.measurement):
        yield from table_parts(findings, width)
        return
    yield fill(wording.who_was_counted(findings.measurement), width)
    if findings.effect:
        yield change.effect_table(findings.effect)
    elif findings.worklist:
        yield _people_table(findings.worklist)
    else:
        for number, one in enumerate(highlights(findings.measurement.breakdowns), 1):
            text = f"{sentence(one, findings)} {basis(one, findings.question.focus)}"
            paragraph = fill(text, width, initial_indent=f"{number}. ", subsequent_indent="   ")
            yield f"{paragraph}\n   {command(closer_options(one, findings.question))}"
    if findings.effect and findings.worklist:
        yield _people_table(findings.worklist)


def table_parts(findings: Findings, width: int | None) -> Iterator[str | Table]:
    """`width` is None for a file or a pipe."""
    measurement, focus = findings.measurement, findings.question.focus
    if paper.is_paper(measurement):
        yield from map(paper.paper_table, measurement.breakdowns)
        yield from (paper.CAUTION, paper.GROUPINGS)
    else:
        yield wording.who_was_counted(measurement)
        is_narrow = width is not None and width < WIDE_ENOUGH
        columns = tables.FOR_NARROW_TERMINAL if is_narrow else tables.FOR_TERMINAL
        yield from (tables.breakdown_table(breakdown, focus, columns) for breakdown in measurement.breakdowns)
        yield "\n".join([*tables.occupation_notes(measurement), *tables.key_to_tables(measurement)])
        if is_narrow:
            yield "A wider window, or --html, also shows the verdicts and the shares with the unknown."
    yield from map(change.trend_table, change.shown_trends(findings.trends))
    if findings.effect:
        yield from (change.shift_table(shift, focus) for shift in change.shown_shifts(findings.effect))
        yield change.effect_summary(findings.effect)
    if findings.worklist:
        yield _people_table(findings.worklist)


def _people_table(worklist: Worklist) -> Table:
    rows = [
        (name, qid, dates, str(articles))
        for qid, name, _, dates, _, articles in map(cells_of, worklist.people[:PEOPLE_SHOWN])
    ]
    return Table(wording.worklist_title(worklist), ("Most covered first", "Item", "Dates", "Articles"), rows)
