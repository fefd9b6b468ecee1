"""One run in a workspace: measure, save, and close the loop with the review queue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import json

from bias.census import Census
from bias.compare import shortfall
from bias.dimensions import DIMENSIONS
from bias.effect import Slice, find_effect, slice_of
from bias.history import find_trends, save_measurement
from bias.measure import Survey
from bias.paper import measure_as_paper
from bias.paper_groups import MAPPING_FILES, read_mapping
from bias.question import Question
from bias.report.findings import Findings
from bias.report.wording import population_name
from bias.results import Failure, Measurement
from bias.sources.edited import Edit
from bias.worklist import list_lacking, list_people
from entities.source import Progress
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.output.shares import percent
lazy from review.queue.order import save_targets

QUEUE_DIMENSIONS = ("region", "country", "gender")


@dataclass(frozen=True)
class Job:
    question: Question
    as_paper: bool = False
    catalogue: str = ""
    targets: str = ""  # the dimension whose shortfall orders the review queue
    lists_people: bool = False
    lists_lacking: bool = False
    without_article: str = ""  # a language: the lists hold only those who have no article in it
    limit: int | None = None  # of each list

    def __post_init__(self) -> None:
        plain = Question(self.question.occupations, self.question.excluded)
        lists = self.lists_people or self.lists_lacking
        if self.as_paper and (self.question != plain or self.catalogue or self.targets or lists):
            raise InputError(
                "--preset paper fixes the method. Besides files to write, it takes only --occupation and --exclude."
            )
        if self.targets and self.targets not in QUEUE_DIMENSIONS:
            raise InputError(f"The queue cannot be ordered by '{self.targets}'. Use: {', '.join(QUEUE_DIMENSIONS)}.")
        if self.limit and not lists:
            raise InputError("--limit shortens a list. Add --worklist FILE, --without-article LANG or --lacking FILE.")


def run_job(job: Job, workspace: Workspace, census: Census, edits: Sequence[Edit], progress: Progress) -> Findings:
    """Measures, and saves the measurement if it is whole. `edits` are those approved for the job's catalogue."""
    findings = _as_paper(job, workspace, census) if job.as_paper else _measure(job, workspace, census, edits, progress)
    if not findings.failures:
        save_measurement(workspace.db, findings.measurement)
        findings = replace(findings, trends=find_trends(workspace.db, findings.measurement))
    if census.remembered:
        findings.remarks.append("Answers of the last 24 hours were used again. --fresh asks the endpoint anew.")
    return findings


def _as_paper(job: Job, workspace: Workspace, census: Census) -> Findings:
    mappings = {dimension: read_mapping(workspace.root, dimension) for dimension in MAPPING_FILES}
    survey = Survey(census, job.question)
    measurement = measure_as_paper(survey, mappings)
    remark = f"The groups come from {' and '.join(MAPPING_FILES.values())} in {workspace.root}; you can edit them."
    return Findings(job.question, measurement, failures=survey.failures, remarks=[remark])


def _measure(job: Job, workspace: Workspace, census: Census, edits: Sequence[Edit], progress: Progress) -> Findings:
    question = _completed(job, workspace, edits, census.as_of)
    survey = Survey(census, question)
    populations = survey.populations()
    is_whole = not survey.failures
    measurement = survey.measure(populations, progress)
    findings = Findings(question, measurement, failures=survey.failures)
    if question.cohort != job.question.cohort:
        remark = f"Most people of '{job.catalogue}' are not known to be living adults, so all eras were measured."
        findings.remarks.append(remark)
    if job.catalogue:
        effect, whole = find_effect(survey, populations, measurement.breakdowns, job.catalogue, edits)
        findings = replace(findings, effect=effect, side_by_side=whole)
    if job.targets:
        findings.remarks.append(_hand_to_queue(workspace, measurement, survey.failures, job.targets))
    # A list that lacks one of its occupations would pass for whole.
    can_list = is_whole or any(population.occupations is None for population in populations)
    if job.lists_people and can_list:
        with survey.attempt("", "worklist"):
            people = list_people(survey, populations, job.without_article, job.limit)
            findings = replace(findings, worklist=people)
    if job.lists_lacking and can_list:
        with survey.attempt("", "list of those who lack a fact"):
            people = list_lacking(survey, populations, job.without_article, job.limit)
            findings = replace(findings, lacking=people)
    return findings


def _completed(job: Job, workspace: Workspace, edits: Sequence[Edit], as_of: str) -> Question:
    """The question, with the slice and the tables that the rest of the job needs."""
    question = job.question
    tables = list(question.tables)
    if job.catalogue and (concerned := _slice(workspace, job.catalogue, edits, as_of)):
        question = concerned.narrow(question)
    if job.catalogue and not question.dimensions:
        tables += [DIMENSIONS[name] for name in ("occupation", "decade", "birthplace")]
    if job.targets:
        tables.append(DIMENSIONS[job.targets])
    return replace(question, occupations=question.population_names, dimensions=tuple(dict.fromkeys(tables)))


def _slice(workspace: Workspace, catalogue: str, edits: Sequence[Edit], as_of: str) -> Slice | None:
    """Remembered, so that the same slice is measured again once the edits are written."""
    name = f"bias_slice:{catalogue}"
    if edits:
        workspace.remember(name, json.encode(slice_of(edits, as_of)).decode())
    stored = workspace.recall(name)
    return json.decode(stored, type=Slice) if stored else None


def _hand_to_queue(workspace: Workspace, measurement: Measurement, failures: Sequence[Failure], dimension: str) -> str:
    if failures:
        return "The measurement is not whole, so the review queue keeps its order."
    table = next(one for one in measurement.breakdowns if one.coverage.dimension == dimension)
    name = population_name(table.coverage.population).lower()
    if not table.coverage.baseline:
        return "These years have no baseline, so the review queue keeps its order. Add --living or --baseline FILE."
    if not (gaps := shortfall(table)):
        return f"No shortfall by {dimension} was measured among {name}, so the review queue keeps its order."
    save_targets(workspace, dimension, gaps)
    largest = sorted((group for group in gaps if gaps[group]), key=lambda group: -gaps[group])[:3]
    listed = ", ".join(f"{group} {percent(gaps[group], 0)}" for group in largest)
    return f"The review queue now follows the shortfall among {name}, first of all {listed}."
