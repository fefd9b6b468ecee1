"""Charts of shares (0 to 1), as data. `templates/charts.html` draws them; shape tells series apart, not colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

_TICK_STEPS = (0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_MOST_STEPS = 5


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | None  # None draws no bar
    text: str = ""  # beside the bar; by default the value as a percentage
    marks: Sequence[float | None] = ()  # one for each of the chart's `mark_names`
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class BarChart:
    """Horizontal bars, each with up to three marks to compare it with."""

    title: str
    bars: Sequence[Bar]
    value_name: str = ""
    mark_names: Sequence[str] = ()
    caption: str = ""

    @property
    def ticks(self) -> list[float]:
        return _ticks(value for bar in self.bars for value in (bar.value, *bar.marks, *(bar.interval or ())))


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class LineChart:
    """Up to eight lines. x runs from 0 to 1, and `x_labels` says what places on it mean (by default, percentages)."""

    title: str
    lines: Sequence[Series]
    x_name: str = ""
    y_name: str = ""
    x_labels: Sequence[tuple[float, str]] = tuple((step / 5, f"{step * 20}%") for step in range(6))
    diagonal: str = ""  # if given, the line y = x is drawn under this name
    caption: str = ""

    @property
    def ticks(self) -> list[float]:
        return _ticks([1.0] if self.diagonal else (y for line in self.lines for _, y in line.points))


def _ticks(values: Iterable[float | None]) -> list[float]:
    """Round steps from 0 to just past the greatest value."""
    top = max((value for value in values if value), default=1.0)
    step = next((step for step in _TICK_STEPS if top <= step * _MOST_STEPS), top / _MOST_STEPS)
    return [step * place for place in range(max(1, ceil(round(top / step, 9))) + 1)]
