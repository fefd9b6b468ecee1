"""The tables of a measurement against a baseline."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from bias.dimensions import DIMENSIONS
from bias.focus import NO_FOCUS, Focus
from bias.populations import ALL
from bias.report import wording
from bias.results import TOO_FEW, UNDER, Breakdown, Coverage, Measurement, Row
from entities.genders import MEN, WOMEN
from workspace.output.charts import Bar, BarChart
from workspace.output.shares import Share, percent
from workspace.output.table import Table

MOST_ROWS = 20
GAPS_A_POPULATION = 3
_WHOLE = "Someone with several countries or genders counts once in each group, so groups overlap."
_ETHNICITY_CAUTION = (
    "Editors record an ethnic group for few people, and mostly for minorities. This shows their attention, "
    "not who is in Wikidata, so it has no baseline."
)

_COLUMNS: dict[str, Callable[[Row], str]] = {
    "People": lambda row: wording.people(row.count),
    "Out of": lambda row: wording.people(row.out_of),
    "Share": lambda row: percent(row.share),
    "Baseline": lambda row: percent(row.baseline_share),
    "Ratio": lambda row: wording.ratio(row.ratio),
    "To parity": lambda row: wording.people(row.missing_to_parity),
    "Verdict": lambda row: wording.verdict(row) or "-",
    "Researchers": lambda row: percent(row.researchers_share),
    "Ratio to researchers": lambda row: wording.ratio(row.researchers_ratio),
    "With the unknown": lambda row: wording.span(row.share_at_least, row.share_at_most),
    "Per million": lambda row: wording.ratio(row.per_million),
}
FOR_PAGE = tuple(_COLUMNS)
FOR_TERMINAL = FOR_PAGE[:-1]
FOR_NARROW_TERMINAL = ("People", "Out of", "Share", "Baseline", "Ratio", "To parity", "Ratio to researchers")


def breakdown_table(
    breakdown: Breakdown, focus: Focus = NO_FOCUS, headings: Sequence[str] = FOR_NARROW_TERMINAL
) -> Table:
    """A column that would be empty is left out."""
    coverage, dimension = breakdown.coverage, DIMENSIONS[breakdown.coverage.dimension]
    shown = _shown(breakdown) if coverage.known else []
    columns = {name: _COLUMNS[name] for name in headings if any(_COLUMNS[name](row) != "-" for row in shown)}
    rows = [[row.group, *(cell(row) for cell in columns.values())] for row in shown]
    names = {row.group for row in shown}
    rest = [row for row in breakdown.rows if row.group not in names] if shown else []
    if dimension.is_ranking:
        return _ranking_table(coverage, focus, list(columns), rows, len(rest), any(r.verdict == TOO_FEW for r in shown))
    if rest:
        rows.append([f"All {len(rest):,} others", *(cell(_together(rest)) for cell in columns.values())])
    title = wording.table_title(coverage.population, coverage.dimension)
    return Table(title, ["Group", *columns], rows, [_coverage_line(coverage)], _notes(coverage))


def breakdown_chart(breakdown: Breakdown, focus: Focus) -> BarChart:
    coverage, rows = breakdown.coverage, _shown(breakdown)
    marks = [wording.capitalised(wording.of_baseline(coverage.baseline))] if coverage.baseline else []
    if any(row.researchers_share for row in rows):
        marks.append("Of the world's researchers")
    is_of_group = bool(focus) and DIMENSIONS[coverage.dimension].is_ranking
    return BarChart(
        wording.table_title(coverage.population, coverage.dimension),
        [_bar(row, len(marks)) for row in rows],
        f"Share of {wording.ranked_group(focus)}" if is_of_group else "Share in Wikidata",
        marks,
        "A whisker is the 95% interval: how fragile a small count is.",
    )


def _ranking_table(
    coverage: Coverage, focus: Focus, columns: list[str], rows: list[list[str]], more: int, has_thin: bool
) -> Table:
    intro = [_coverage_line(coverage)]
    if focus:
        known = wording.known_facts("overall", focus)
        within = f" in {focus.where}" if focus.gender and focus.places else ""
        intro.insert(0, f"{wording.capitalised(wording.ranked_group(focus))}, out of those of known {known}{within}.")
    notes = [f"{more:,} more are in --csv and --json."] if more else []
    if has_thin:
        notes.append("Rows with too few people for a verdict come last.")
    first = "Group" if coverage.dimension == "overall" else coverage.dimension.capitalize()
    if focus.gender in (WOMEN, MEN):
        columns = [focus.gender.capitalize() if name == "People" else name for name in columns]
    return Table(wording.table_title(coverage.population, coverage.dimension), [first, *columns], rows, intro, notes)


def headcount_table(measurement: Measurement) -> Table:
    rows = [
        [
            wording.population_name(one.population),
            *(f"{n:,}" for n in (one.everyone, one.counted, one.undated, one.everyone - one.counted - one.undated)),
        ]
        for one in measurement.headcounts
    ]
    columns = ["Population", "In the source", "Counted", "No year of birth", "Dead or of other years"]
    return Table("Who was counted", columns, rows, notes=occupation_notes(measurement))


def occupation_notes(measurement: Measurement) -> list[str]:
    return [
        f"{wording.population_name(one.population)}: "
        + ("1 occupation counts" if len(one.occupations) == 1 else f"{len(one.occupations):,} occupations count")
        + (f". The largest are {wording.listing(one.largest_occupations)}." if one.largest_occupations else ".")
        for one in measurement.headcounts
        if one.occupations
    ]


def largest_gaps(measurement: Measurement) -> list[tuple[Row, Coverage]]:
    """Per population, the largest certain shortfalls, and then the largest of the others."""
    by_population: dict[str, list[tuple[Row, Coverage]]] = defaultdict(list)
    for table in measurement.breakdowns:
        if not DIMENSIONS[table.coverage.dimension].is_ranking:
            by_population[table.coverage.population] += [(r, table.coverage) for r in table.rows if r.verdict == UNDER]
    gaps = []
    for short in by_population.values():
        short.sort(key=lambda gap: -(gap[0].missing_to_parity or 0))
        for certain in (True, False):
            gaps += [gap for gap in short if gap[0].certain == certain][:GAPS_A_POPULATION]
    return gaps


def gaps_table(measurement: Measurement) -> Table:
    headings = ("Share", "Baseline", "To parity")
    rows = [
        [
            row.group if row.population == ALL else f"{wording.population_name(row.population)}: {row.group}",
            *(_COLUMNS[heading](row) for heading in headings),
            percent(Share(coverage.known, coverage.total).value),
            "yes" if row.certain else "no",
        ]
        for row, coverage in largest_gaps(measurement)
    ]
    note = "Rests on: the share of the people counted whose group is known. Certain: it holds whoever the rest are."
    return Table("The largest gaps", ["Group", *headings, "Rests on", "Certain"], rows, notes=[note])


def key_to_tables(measurement: Measurement) -> list[str]:
    method = measurement.method
    kinds = {DIMENSIONS[table.coverage.dimension].is_ranking for table in measurement.breakdowns}
    key = [
        "Share: of the people whose group is known. Ratio: that share over the baseline's; 1 is parity. To parity: how "
        "many people this group alone would have to gain. With the unknown: the share if none, or all, of the unknown "
        "belong to the group. A verdict is certain if it holds either way."
    ]
    if False in kinds:
        key.append(_WHOLE if method.counting == "whole" else "Someone with two citizenships counts as a half in each.")
    if True in kinds:
        key.append("In a ranking, a person counts whole under each occupation that their item names.")
    key.append("Gender and ethnic group are read from statements alone. Women and men include trans people.")
    return key + [f"Baseline, {name}: {credit}" for name, credit in method.baselines.items()]


def _bar(row: Row, marks: int) -> Bar:
    text = " vs ".join(percent(share) for share in (row.share, row.baseline_share) if share is not None)
    if row.out_of is not None:
        text = f"{percent(row.share)} of {row.out_of:,}"
    interval = (row.interval_low or 0, row.interval_high or 0)
    return Bar(row.group, row.share, text, [row.baseline_share, row.researchers_share][:marks], interval)


def _shown(breakdown: Breakdown) -> list[Row]:
    """The top of a ranking, or else the largest groups and those that lack most. The files keep every row."""
    rows = breakdown.rows
    if len(rows) <= MOST_ROWS or DIMENSIONS[breakdown.coverage.dimension].is_ranking:
        return rows[:MOST_ROWS]
    lacking = sorted((row for row in rows if row.missing_to_parity), key=_surplus)
    kept = {row.group for row in rows[: MOST_ROWS // 2] if row.count} | {row.group for row in lacking[: MOST_ROWS // 2]}
    return [row for row in rows if row.group in kept]


def _surplus(row: Row) -> float:
    """Not the people to parity: in a small population they round to 1 for most countries."""
    return (row.share or 0) - (row.baseline_share or 0)


def _together(rows: list[Row]) -> Row:
    share = sum(row.share or 0 for row in rows)
    due = sum(row.baseline_share or 0 for row in rows)
    return Row("", "", "", sum(row.count for row in rows), share, due or None, Share(share, due).value)


def _coverage_line(coverage: Coverage) -> str:
    counts = {"known": coverage.known, "unknown": coverage.missing}
    others = {"not placeable": coverage.unplaced, "without a baseline": sum(coverage.without_baseline.values())}
    counts |= {name: count for name, count in others.items() if count}
    line = f"{coverage.total:,} people: " + ", ".join(
        f"{wording.part_of(count, coverage.total)} {name}" for name, count in counts.items()
    )
    return f"{line}. Baseline: {coverage.baseline}." if coverage.baseline else f"{line}."


def _notes(coverage: Coverage) -> list[str]:
    notes = []
    dimension = DIMENSIONS[coverage.dimension]
    if not (dimension.level or dimension.by_gender):
        notes += [_ETHNICITY_CAUTION] if coverage.known else []
    elif not coverage.baseline:
        notes.append("No ratio: there is no baseline for these years or groups.")
    if coverage.without_baseline:
        notes.append(f"Left out, having no baseline: {wording.listing(coverage.without_baseline)}.")
    if coverage.without_researchers:
        notes.append(f"Left out of the ratio to researchers: {wording.listing(coverage.without_researchers)}.")
    return notes
