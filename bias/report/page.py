"""The findings in order for a page."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bias.focus import Focus
from bias.report import change, paper, tables, wording
from bias.report.findings import Findings
from bias.report.highlights import basis, highlights, sentence
from bias.results import Breakdown
from workspace.output.charts import BarChart, LineChart
from workspace.output.html import Block, Heading, Notice, Points, write_page
from workspace.output.table import Table

TITLE = "Who is represented in Wikidata"


def write_report(path: Path, findings: Findings, notice: str = "") -> None:
    blocks = [*([Notice(notice)] if notice else []), *page_blocks(findings)]
    write_page(path, TITLE, blocks, wording.who_was_counted(findings.measurement))


def page_blocks(findings: Findings) -> Iterator[Block]:
    measurement, focus = findings.measurement, findings.question.focus
    yield from map(Notice, wording.failure_lines(findings.failures))
    if paper.is_paper(measurement):
        yield from (Notice(paper.CAUTION), Notice(paper.GROUPINGS))
    else:
        yield Points([(sentence(one, findings), basis(one, focus)) for one in highlights(measurement.breakdowns)])
        if (gaps := tables.gaps_table(measurement)).rows:
            yield gaps
    yield from effect_blocks(findings)
    if trends := change.shown_trends(findings.trends):
        yield Heading("Change over time")
        for trend in trends:
            yield from _pair(change.trend_chart(trend), change.trend_table(trend))
    for population in dict.fromkeys(table.coverage.population for table in measurement.breakdowns):
        yield Heading(wording.population_name(population))
        for breakdown in measurement.breakdowns:
            if breakdown.coverage.population == population:
                yield from _section(breakdown, focus)
    if not paper.is_paper(measurement):
        yield Heading("Method")
        yield tables.headcount_table(measurement)
        yield from tables.key_to_tables(measurement)


def effect_blocks(findings: Findings) -> Iterator[Block]:
    """The gap before and after a catalogue's edits."""
    if effect := findings.effect:
        yield Heading(f"What the catalogue '{effect.catalogue}' would change")
        yield replace(change.effect_table(effect), title="")
        yield from (change.shift_table(shift, findings.question.focus) for shift in effect.shifts if shift.rows)


def _section(breakdown: Breakdown, focus: Focus) -> Iterator[Block]:
    known = breakdown.coverage.known
    if breakdown.coverage.cut:
        return _pair(paper.paper_chart(breakdown) if known else None, paper.paper_table(breakdown))
    chart = tables.breakdown_chart(breakdown, focus) if known else None
    return _pair(chart, tables.breakdown_table(breakdown, focus, tables.FOR_PAGE))


def _pair(chart: BarChart | LineChart | None, table: Table) -> Iterator[Block]:
    """A chart carries the title of the table below it."""
    yield from (chart, replace(table, title="")) if chart else (table,)
