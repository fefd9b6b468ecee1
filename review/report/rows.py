"""The accuracy table as flat rows, for a data frame."""

from msgspec.structs import asdict

from review.report.build import Report

OUTCOMES = ("correct", "ranking_error", "generation_error", "absent")
COLUMNS = ("labelled_by", "kind", "outcome", "count", "total", "share", "low", "high", "too_few")


def accuracy_rows(report: Report) -> list[dict[str, object]]:
    """One row per kind and outcome, under `COLUMNS`. Shares run from 0 to 1."""
    return [
        {"labelled_by": audit.labelled_by, "kind": table.kind, "outcome": name, **asdict(getattr(table, name))}
        for audit in report.audits
        for table in audit.accuracy
        for name in OUTCOMES
    ]
