"""A small measurement for the demo."""

from dataclasses import replace
from pathlib import Path

from bias.baselines import adults
from bias.measure import Survey
from bias.populations import ALL
from bias.question import Cohort, Question, read_dimensions
from bias.report.findings import Findings
from bias.report.page import write_report
from bias.report.tables import breakdown_table
from bias.sources.choice import open_census
from workspace.output.table import Table
from workspace.settings import Settings

CAUTION = (
    "Example only: the few people of the demo, living or dead, against today's adults. It says nothing of Wikidata."
)


def example_report(index: Path, page: Path) -> Table:
    """Writes the page, and returns the table about which most is known."""
    question = Question([ALL], (), Cohort(all_eras=True), read_dimensions(["region", "gender"]), adults())
    with open_census(index, Settings()) as census:
        survey = Survey(census, question)
        measurement = survey.measure(survey.populations())
    write_report(page, Findings(question, measurement), CAUTION)
    table = breakdown_table(max(measurement.breakdowns, key=lambda breakdown: breakdown.coverage.known))
    return replace(table, title=f"Example: {table.title}", notes=[CAUTION])
