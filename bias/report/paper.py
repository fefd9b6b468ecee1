"""Our figures, counted the paper's way, beside the paper's own."""

from bias.paper import NOT_GROUPED, PAPER_COUNTING, VALUES_KEPT
from bias.paper_groups import MAPPING_FILES, RACE
from bias.report import wording
from bias.results import Breakdown, Measurement, PaperRow
from workspace.output.charts import Bar, BarChart
from workspace.output.shares import percent
from workspace.output.table import Table

CAUTION = (
    "An approximate reproduction of Shaik et al., who publish neither their groupings nor their Q-ids. The method "
    f"compares the dead with the living, its cut to the {VALUES_KEPT} commonest values erases regions made of many "
    'small counts, and its "real" column is far from the UN\'s figures. Quote the default measurement instead.'
)
GROUPINGS = (
    "Which ethnic group or country falls under which of the paper's headings is model-labelled, and no person has "
    "checked it. Some choices are contestable: as it comes, the grouping files Jewish people under "
    '"Middle Eastern". To change it, edit '
    f"{' and '.join(MAPPING_FILES.values())}."
)


def is_paper(measurement: Measurement) -> bool:
    return measurement.method.counting == PAPER_COUNTING


def paper_table(breakdown: Breakdown) -> Table:
    coverage, cut = breakdown.coverage, breakdown.coverage.cut
    rows = [
        [
            row.group,
            wording.people(row.count),
            *(percent(share, 2) for share in (row.share, row.paper_share, row.baseline_share)),
            wording.ratio(row.ratio),
            percent(row.share_uncut, 2),
            wording.people(row.count_uncut - row.count),
        ]
        for row in _rows(breakdown)
    ]
    columns = ["Group", "Statements", f"Top {VALUES_KEPT}", "The paper", 'Its "real"', "Ratio", "Uncut", "Dropped"]
    intro = f"{coverage.total:,} people: {wording.part_of(coverage.missing, coverage.total)} have no statement."
    notes = []
    if cut:
        notes.append(
            f"The cut dropped {cut.dropped_values:,} of {cut.values:,} values, and "
            f"{wording.part_of(cut.dropped_statements, cut.statements)} of {cut.statements:,} statements."
        )
    if cut and cut.ungrouped:
        notes.append(f"Kept, but in no group of {MAPPING_FILES[coverage.dimension]}: {', '.join(cut.ungrouped)}.")
    return Table(_title(breakdown), columns, rows, [intro], notes)


def paper_chart(breakdown: Breakdown) -> BarChart:
    bars = [Bar(row.group, row.share, marks=[row.paper_share, row.baseline_share]) for row in _rows(breakdown)]
    return BarChart(_title(breakdown), bars, f"Here, top {VALUES_KEPT}", ["In the paper", 'The paper\'s "real" world'])


def _rows(breakdown: Breakdown) -> list[PaperRow]:
    return [
        row for row in breakdown.rows if isinstance(row, PaperRow) and (row.group != NOT_GROUPED or row.count_uncut)
    ]


def _title(breakdown: Breakdown) -> str:
    coverage = breakdown.coverage
    table = "Table 2" if coverage.dimension == RACE else "Table 3"
    return f"{wording.table_title(coverage.population, coverage.dimension)}, beside the paper's {table}"
