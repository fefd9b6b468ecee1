"""Change: what a catalogue would bring, and what has happened between measurements."""

from collections.abc import Sequence
from datetime import date

from bias.effect import Effect, RowChange, Shift
from bias.focus import Focus
from bias.history import Trend
from bias.report import wording
from bias.report.tables import MOST_ROWS
from workspace.output.charts import LineChart, Series
from workspace.output.shares import percent
from workspace.output.table import Table

MOST_DATES = 5
MOST_LINES = 8
_LABEL_WIDTH = 0.4  # of the chart's width
_FEW_GROUPS = ("region", "north_south", "gender", "birthplace", "race", "overall")
_CHANGES_NAMED = 3


def effect_summary(effect: Effect) -> str:
    summary = (
        f"The approved edits of '{effect.catalogue}' that the count does not show yet: {effect.created:,} to create, "
        f"{effect.edited:,} to add to. Of these people, {effect.in_cohort:,} would then be in the measured cohort. "
        "What 'plan' holds back is not counted."
    )
    return summary if effect.shifts else f"{summary} None of the tables measured would change."


def effect_table(effect: Effect) -> Table:
    """One line for each table that changes."""
    rows = [
        (wording.table_title(shift.after.population, shift.after.dimension), _in_short(shift))
        for shift in shown_shifts(effect)
    ]
    return Table("What the edits would change", ("Table", "People now and after"), rows, [effect_summary(effect)])


def _in_short(shift: Shift) -> str:
    if not shift.rows:
        return _totals(shift)
    named = [f"{one.after.group} {_counts(one)}" for one in shift.rows[:_CHANGES_NAMED]]
    more = len(shift.rows) - len(named)
    return "; ".join([*named, f"and {more:,} more"] if more else named)


def _counts(change: RowChange) -> str:
    before, after = change.before, change.after
    if after.out_of is not None:
        return f"{before.count:,.0f} of {before.out_of or 0:,} → {after.count:,.0f} of {after.out_of:,}"
    return f"{wording.people(before.count)} → {wording.people(after.count)}"


def _totals(shift: Shift) -> str:
    before, after = shift.before, shift.after
    return f"In all {before.total:,} → {after.total:,}; unknown {before.missing:,} → {after.missing:,}"


def shown_shifts(effect: Effect) -> list[Shift]:
    """Where only the unknown grow, one table of that population says it all."""
    shown, told = [], {shift.after.population for shift in effect.shifts if shift.rows}
    for shift in effect.shifts:
        if shift.rows or shift.after.population not in told or shift.after.total == shift.before.total:
            shown.append(shift)
            told.add(shift.after.population)
    return shown


def shift_table(shift: Shift, focus: Focus) -> Table:
    rows = [
        [
            change.after.group,
            wording.people(change.before.count),
            wording.people(change.after.count),
            *(percent(row.share, 3) for row in (change.before, change.after)),
            *(wording.people(row.missing_to_parity) for row in (change.before, change.after)),
        ]
        for change in shift.rows[:MOST_ROWS]
    ]
    columns = ["Group", "People now", "After", "Share now", "After", "To parity now", "After"]
    width = len(columns) if shift.after.baseline else len(columns) - 2
    if shift.rows and shift.rows[0].after.out_of is not None:
        columns[1] = f"{wording.capitalised(wording.ranked_group(focus))} now"
    intro = f"{_totals(shift)}."
    notes = [f"{len(shift.rows) - MOST_ROWS:,} more groups change."] if len(shift.rows) > MOST_ROWS else []
    return Table(_shift_title(shift), columns[:width], [row[:width] for row in rows], [intro], notes)


def shown_trends(trends: Sequence[Trend]) -> list[Trend]:
    """Those with few groups; failing that, whatever was measured."""
    known = [trend for trend in trends if any(point.known for point in trend.points)]
    return [trend for trend in known if trend.dimension in _FEW_GROUPS] or known


def trend_table(trend: Trend) -> Table:
    points = [trend.points[0], *trend.points[1:][1 - MOST_DATES :]]
    rows = []
    for group in _groups(trend, MOST_ROWS):
        shares = [point.shares.get(group, 0.0) if point.known else None for point in points]
        change = "-" if shares[0] is None or shares[-1] is None else f"{(shares[-1] - shares[0]) * 100:+.2f}"
        rows.append([group, *(percent(share, 2) for share in shares), change])
    rows.append(["People whose group is known", *(wording.people(point.known) for point in points), ""])
    sources = "; ".join(f"{point.as_of}, {point.source}" for point in points)
    columns = ["Group", *(point.as_of for point in points), "Change in points"]
    return Table(_trend_title(trend), columns, rows, notes=[f"Sources: {sources}."])


def trend_chart(trend: Trend) -> LineChart:
    days = [date.fromisoformat(point.as_of).toordinal() for point in trend.points]
    steps = days if len(set(days)) == len(days) else range(len(days))
    places = [
        ((step - steps[0]) / (steps[-1] - steps[0]), point) for step, point in zip(steps, trend.points, strict=True)
    ]
    labels = [(0.0, trend.points[0].as_of)]
    for x, point in places:
        if x == 1 or labels[-1][0] + _LABEL_WIDTH <= x <= 1 - _LABEL_WIDTH:
            labels.append((x, point.as_of))
    lines = [
        Series(group, [(x, point.shares.get(group) or 0) for x, point in places if point.known])
        for group in _groups(trend, MOST_LINES)
    ]
    return LineChart(_trend_title(trend), lines, "Date of the data", "Share of the known", labels)


def _groups(trend: Trend, most: int) -> list[str]:
    return list(dict.fromkeys(group for point in reversed(trend.points) for group in point.shares))[:most]


def _shift_title(shift: Shift) -> str:
    return f"{wording.table_title(shift.after.population, shift.after.dimension)}, with the edits"


def _trend_title(trend: Trend) -> str:
    return f"{wording.table_title(trend.population, trend.dimension)}, over time"
