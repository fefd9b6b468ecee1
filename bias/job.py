"""One run in a workspace: measure, save, and close the loop with the review queue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import json

from bias.census import Census
from bias.compare import shortfall
from bias.dimensions import DIMENSIONS
from bias.effect import Edit, Slice, find_effect, slice_of
from bias.history import find_trends, save_measurement
from bias.lacking import MOST_LISTED, write_lacking
from bias.measure import Survey
from bias.paper import measure_as_paper
from bias.paper_groups import MAPPING_FILES, read_mapping
from bias.populations import find_populations
from bias.question import Question
from bias.report.findings import Findings
from bias.report.wording import population_name
from bias.results import Measurement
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
    lacking: Path | None = None

    def __post_init__(self) -> None:
        plain = Question(self.question.occupations, self.question.excluded)
        if self.as_paper and (self.question != plain or self.catalogue or self.targets or self.lacking):
            raise InputError(
                "--preset paper fixes the method. Besides files to write, it takes only --occupation and --exclude."
            )
        if self.targets and self.targets not in QUEUE_DIMENSIONS:
            raise InputError(f"The queue cannot be ordered by '{self.targets}'. Use: {', '.join(QUEUE_DIMENSIONS)}.")
        if self.lacking and self.lacking.exists():
            raise InputError(
                f"{self.lacking} exists, and may hold facts that you filled in. Name another file, or delete it."
            )


def run_job(
    job: Job, workspace: Workspace, census: Census, edits: Sequence[Edit], progress: Progress
) -> tuple[Findings, list[str]]:
    """`edits` are those approved for the job's catalogue. Returns what was found, and what was done besides."""
    question = job.question
    if job.as_paper:
        mappings = {dimension: read_mapping(workspace.root, dimension) for dimension in MAPPING_FILES}
        populations = find_populations(census, question.occupations, question.excluded)
        findings = Findings(measure_as_paper(census, populations, mappings))
        done = [f"The groups come from {' and '.join(MAPPING_FILES.values())} in {workspace.root}; you can edit them."]
    else:
        findings, done = _measure(job, workspace, census, edits, progress)
    save_measurement(workspace.db, findings.measurement)
    return replace(findings, trends=find_trends(workspace.db, findings.measurement)), done


def _measure(
    job: Job, workspace: Workspace, census: Census, edits: Sequence[Edit], progress: Progress
) -> tuple[Findings, list[str]]:
    question, done = job.question, []
    if job.catalogue and (concerned := _slice(workspace, job.catalogue, edits, census.as_of)):
        question = concerned.narrow(question)
    if question.cohort != job.question.cohort:
        done.append(f"Most people of '{job.catalogue}' are not known to be living adults, so all eras were measured.")
    if job.targets and DIMENSIONS[job.targets] not in question.dimensions:
        question = replace(question, dimensions=(*question.dimensions, DIMENSIONS[job.targets]))
    survey = Survey(census, question)
    populations = survey.populations()
    measurement = survey.measure(populations, progress)
    effect = find_effect(survey, populations, job.catalogue, edits) if job.catalogue else None
    if job.targets:
        done.append(_hand_to_queue(workspace, measurement, job.targets))
    if job.lacking:
        listed, total = write_lacking(survey, populations, job.lacking)
        done.append(
            f"{total:,} people lack a citizenship, a gender or a year of birth. Wrote {listed:,} to {job.lacking}."
        )
        if listed < total:
            done.append(f"A list holds {MOST_LISTED:,} at most. Narrow it with --occupation or --with-article.")
    return Findings(measurement, effect), done


def _slice(workspace: Workspace, catalogue: str, edits: Sequence[Edit], as_of: str) -> Slice | None:
    """Remembered, so that the same slice is measured again once the edits are written."""
    name = f"bias_slice:{catalogue}"
    if edits:
        workspace.remember(name, json.encode(slice_of(edits, as_of)).decode())
    stored = workspace.recall(name)
    return json.decode(stored, type=Slice) if stored else None


def _hand_to_queue(workspace: Workspace, measurement: Measurement, dimension: str) -> str:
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
