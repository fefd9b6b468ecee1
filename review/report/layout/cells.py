"""How figures are written in the report's tables and charts."""

from collections.abc import Iterable, Sequence
from math import isclose

from entities.properties import Kind
from review.report.rates import Rate
from workspace.output.charts import Bar
from workspace.output.shares import percent
from workspace.output.table import Table


def kind_name(kind: Kind) -> str:
    return kind.replace("_", " ").capitalize()


def counted(rate: Rate) -> str:
    return f"{rate.count:,} of {rate.total:,}"


def interval(rate: Rate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


def rate_table(
    title: str, columns: Sequence[str], rows: Iterable[tuple[Sequence[str], Rate]], notes: Sequence[str] = ()
) -> Table:
    """Each row is its cells under `columns` and a rate, which gets columns of its own. A rate of nobody has no row."""
    lines = [
        [*cells, counted(rate), percent(rate.share), interval(rate), _remark(rate)]
        for cells, rate in rows
        if rate.total
    ]
    header = [*columns, "Count", "Share", "95% interval", "Note"]
    end = None if any(line[-1] for line in lines) else -1
    return Table(title, header[:end], [line[:end] for line in lines], notes=notes)


def _remark(rate: Rate) -> str:
    # Or 95% beside "44 of 55" would look like a slip.
    is_weighted = not isclose(rate.share or 0, rate.count / rate.total)
    return ", ".join(word for word, holds in (("weighted", is_weighted), ("too few", rate.too_few)) if holds)


def in_one(rate: Rate) -> str:
    return f"{counted(rate)}: {percent(rate.share)} ({interval(rate)}){', too few' if rate.too_few else ''}"


def bar(label: str, rate: Rate) -> Bar:
    text = f"{percent(rate.share)} ({', '.join(filter(None, (counted(rate), _remark(rate))))})"
    return Bar(label, rate.share, text, interval=(rate.low or 0, rate.high or 0))


def decimal(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def shortened[T](rows: Sequence[T], limit: int | None) -> tuple[Sequence[T], list[str]]:
    """The rows to show, and a note if some are left out."""
    if limit is None or len(rows) <= limit:
        return rows, []
    return rows[:limit], [f"The first {limit:,} of {len(rows):,}. --html and --json list them all."]
