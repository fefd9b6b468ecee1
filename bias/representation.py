"""A measurement or a worklist in one call, with no workspace. Either is whole, or an error."""

from pathlib import Path

from bias.measure import Survey
from bias.question import Question
from bias.results import Row
from bias.sources.choice import open_census
from bias.worklist import Worklist, list_people
from workspace.settings import Settings


def representation_rows(
    question: Question, index: Path | None, settings: Settings, cache: Path | None = None
) -> list[Row]:
    """The `rows` of `bias --json`. Without an index, `settings` give the SPARQL endpoint and the contact."""
    with open_census(index, settings, cache) as census:
        survey = Survey(census, question)
        measurement = survey.measure(survey.populations())
    _require_whole(survey)
    return measurement.rows


def people_of(
    question: Question,
    index: Path | None,
    settings: Settings,
    cache: Path | None = None,
    without_article: str = "",
    limit: int | None = None,
) -> Worklist:
    with open_census(index, settings, cache) as census:
        survey = Survey(census, question)
        populations = survey.populations()
        _require_whole(survey)
        return list_people(survey, populations, without_article, limit)


def _require_whole(survey: Survey) -> None:
    if survey.failures:
        raise survey.unavailable(survey.failures[0].reason)
