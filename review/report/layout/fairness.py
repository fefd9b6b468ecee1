"""The section on the linker's fairness."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from review.report.fairness import Finding, GroupAudit
from review.report.layout.cells import bar, decimal, rate_table
from workspace.output.charts import BarChart
from workspace.output.html import Block, Notice
from workspace.output.shares import percent
from workspace.output.table import Table

MEASURES = {
    "found": "found",
    "recall": "among the five",
    "missed_links": "missed links",
    "wrong_links": "wrong links",
    "false_matches": "false matches",
}
MEANINGS = (
    "Of the people who have an item: 'missed links' were suggested as new, and the 'found' were not, and had their "
    "item among the five. 'Wrong links' are of the suggested matches, and 'false matches' of the wrong first "
    "candidates. The ratio compares 'found' with the best group; under 30 people with an item there is no verdict. "
    "The scores are the first candidate's mean probability."
)


def fairness_blocks(audits: Sequence[GroupAudit], mark: str) -> Iterator[Block]:
    compared = False
    for dimension, members in groupby(audits, key=lambda audit: audit.dimension):
        groups = list(members)
        if len(groups) == 1:
            yield f"By {dimension} there is nothing to compare: every row is in the group '{groups[0].group}'."
            continue
        compared = True
        yield from (_warning(group) for group in groups if group.finding == Finding.WARNING)
        yield _verdicts(f"Fairness by {dimension}{mark}", groups)
        if bars := [bar(group.group, group.found) for group in groups if group.found.total]:
            yield BarChart(f"Found, by {dimension}{mark}", bars)
        yield _rates(f"Rates by {dimension}{mark}", groups)
    if compared:
        yield MEANINGS


def _warning(group: GroupAudit) -> Notice:
    return Notice(
        f"Warning: the linker finds the item for '{group.group}' ({group.dimension}) only {percent(group.ratio, 0)} "
        "as often as for the best served group. Search by hand before you approve these people as new."
    )


def _verdicts(title: str, groups: Sequence[GroupAudit]) -> Table:
    columns = ("Group", "People", "Ratio", "Verdict", "Score if right", "Score if wrong", "Calibration error")
    rows = [
        (
            *(group.group, f"{group.people:,}", decimal(group.ratio), group.finding.value),
            *(decimal(group.mean_score_right), decimal(group.mean_score_wrong), percent(group.calibration_error)),
        )
        for group in groups
    ]
    return Table(title, columns, rows)


def _rates(title: str, groups: Sequence[GroupAudit]) -> Table:
    """Measure by measure, so that the groups stand one above the other."""
    rows = [
        ((f"{name}: {group.group}",), getattr(group, field)) for field, name in MEASURES.items() for group in groups
    ]
    return rate_table(title, ("Measure and group",), rows)
