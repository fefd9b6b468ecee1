"""Everything that one run found, and its forms for other programs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import json
from msgspec.structs import astuple

from bias.effect import Effect, Shift
from bias.history import Trend
from bias.question import Question
from bias.results import Coverage, Failure, Measurement, Row
from bias.worklist import Worklist
from workspace.output.files import require_own, write_csv

_COVERAGE = ("baseline", "total", "known", "missing", "unplaced")
_ROW_AFTER = ("count", "share", "ratio", "missing_to_parity", "verdict", "out_of")
_COVERAGE_AFTER = _COVERAGE[1:]


def require_csv(path: Path) -> None:
    require_own(path, rb"population\W+dimension\W+group\W", "an earlier measurement")


@dataclass(frozen=True)
class Findings:
    question: Question
    measurement: Measurement
    effect: Effect | None = None
    side_by_side: Sequence[Shift] = ()  # with an effect: every row of every table, before and after
    trends: Sequence[Trend] = ()
    worklist: Worklist | None = None
    lacking: Worklist | None = None
    failures: Sequence[Failure] = ()
    remarks: list[str] = field(default_factory=list)  # what was done or chosen besides

    def as_json(self) -> str:
        measurement = self.measurement
        content = {
            "method": measurement.method,
            "populations": measurement.headcounts,
            "coverage": [breakdown.coverage for breakdown in measurement.breakdowns],
            "rows": measurement.rows,
            "catalogue": self.effect,
            "history": self.trends,
            "worklist": self.worklist,
            "failures": self.failures,
        }
        return json.format(json.encode(content), indent=2).decode()

    def write_csv(self, path: Path) -> None:
        """Every row, with its table's coverage and the date beside it, so that files can be stacked."""
        rows = self.measurement.rows
        header = [*(type(rows[0]) if rows else Row).__struct_fields__, *_COVERAGE, "cohort", "as_of"]
        if self.effect:
            header += [f"{name}_after" for name in (*_ROW_AFTER, *_COVERAGE_AFTER)]
        write_csv(path, header, self._lines())

    def _lines(self) -> Iterator[list[object]]:
        shifts = {(shift.before.population, shift.before.dimension): shift for shift in self.side_by_side}
        for table in self.measurement.breakdowns:
            if shift := shifts.get((table.coverage.population, table.coverage.dimension)):
                for change in shift.rows:
                    after = [*_fields(change.after, _ROW_AFTER), *_fields(shift.after, _COVERAGE_AFTER)]
                    yield [*self._line(change.before, table.coverage), *after]
            else:
                yield from (self._line(row, table.coverage) for row in table.rows)

    def _line(self, row: Row, coverage: Coverage) -> list[object]:
        method = self.measurement.method
        return [*astuple(row), *_fields(coverage, _COVERAGE), method.cohort, method.as_of]


def _fields(of: Row | Coverage, names: Sequence[str]) -> list[object]:
    return [getattr(of, name) for name in names]
