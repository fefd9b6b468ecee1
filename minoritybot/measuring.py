"""A measurement in a workspace, with the effect of a catalogue's approved edits if one is named."""

from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

from bias.job import Job, run_job
from bias.report.findings import Findings
from bias.sources.choice import open_census
from bias.sources.edited import Edit
from entities.source import Progress
from minoritybot.sources import linked_index, open_source
from workspace.errors import InputError
from workspace.folder import Workspace
lazy from bot.journal.outcomes import achievements
lazy from bot.plan.effects import planned_people
lazy from review.store.catalogues import known_catalogues

_CACHE = "counts.sqlite"


def measure(
    workspace: Workspace, job: Job, index: Path | None, progress: Progress = lambda *_: None, fresh: bool = False
) -> Findings:
    """Counts in that index, or with None at the SPARQL endpoint. `fresh` forgets what the endpoint answered before."""
    edits: list[Edit] = []
    if job.catalogue:
        job = replace(job, catalogue=_catalogue_name(workspace, job.catalogue))
        with (
            closing(open_source(workspace, linked_index(workspace))) as source,
            closing(open_source(workspace, index)) if index else nullcontext() as counted,
        ):
            edits = planned_people(workspace, source, job.catalogue, counted)
    cache, era = None, ""
    if not index:
        workspace.settings.user_agent()  # refuses a missing contact before any file is made
        cache, era = workspace.working_path(_CACHE), _edits_made(workspace)
        if fresh:
            cache.unlink(missing_ok=True)
    with open_census(index, workspace.settings, cache, era) as census:
        return run_job(job, workspace, census, edits, progress)


def _edits_made(workspace: Workspace) -> str:
    """Differs after each edit or undo, since the answers of before are then out of date."""
    fates = [edit.fate for edit in achievements(workspace.db, workspace.settings.api_url)]
    return f"{len(fates)} {fates.count('standing')}"


def _catalogue_name(workspace: Workspace, given: str) -> str:
    """From its name in the workspace, or the path of its file."""
    workspace.require_started()
    known = known_catalogues(workspace)
    by_path = [info.name for info in known if Path(info.path).resolve() == Path(given).resolve()]
    names = [info.name for info in known]
    for name in (*by_path, given, Path(given).stem):
        if name in names:
            return name
    raise InputError(
        f"No catalogue '{given}' has been linked here. Link it first"
        + (f", or use: {', '.join(names)}." if names else ".")
    )
