"""`minoritybot bias`."""

import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated
lazy from shutil import get_terminal_size

from typer import Option

from minoritybot.commands.options import HERE, HtmlOption, IndexOption, JsonOption, WorkspaceOption
from minoritybot.terminal import next_step, progress, show, show_table, tell
from workspace.errors import InputError
lazy from bias.effect import Edit
lazy from bias.job import Job, run_job
lazy from bias.own_baseline import read_baseline
lazy from bias.question import Question, read_cohort, read_dimensions
lazy from bias.report.findings import Findings, require_csv
lazy from bias.report.layout import terminal_parts, write_report
lazy from bias.sources.choice import open_census
lazy from bot.plan.effects import planned_people
lazy from minoritybot.sources import chosen_index, linked_index, open_source, require_contact
lazy from review.store.catalogues import known_catalogues
lazy from workspace.folder import Workspace
lazy from workspace.output.html import require_page


class Preset(StrEnum):
    PAPER = "paper"


_OCCUPATION = "Measure this occupation with its subclasses: an English label, a Q-id, or 'all'. Can be repeated."
_BY = (
    "The tables to make, joined by commas: region, subregion, wikimedia_region, north_south, country, gender, "
    "region_gender, country_gender, birthplace, ethnic_group."
)
_TARGETS = "Order the review queue by the first population's shortfall in region, country or gender."
_LACKING = "List the people who lack a citizenship, gender or year of birth, as a CSV for 'link'."


def bias(
    index: IndexOption = None,
    occupation: Annotated[list[str] | None, Option(metavar="NAME", help=_OCCUPATION)] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="NAME", help="Leave out this subclass. Can be repeated.")
    ] = None,
    by: Annotated[list[str] | None, Option(metavar="TABLES", help=_BY)] = None,
    living: Annotated[bool, Option("--living", help="Only the living. The default, unless --born is given.")] = False,
    born: Annotated[str, Option(metavar="YEARS", help="A birth cohort, such as 1950-1999, against births.")] = "",
    all_eras: Annotated[
        bool, Option("--all-eras", help="Everybody, living or dead, with no built-in baseline.")
    ] = False,
    with_article: Annotated[bool, Option("--with-article", help="Only people with a Wikipedia article.")] = False,
    baseline: Annotated[Path | None, Option(metavar="FILE", help="Compare with your own table of figures.")] = None,
    whole: Annotated[
        bool, Option("--whole", help="Count a person once in each of their groups, not in parts.")
    ] = False,
    preset: Annotated[Preset | None, Option(help="Measure as Shaik et al. did, beside their figures.")] = None,
    catalogue: Annotated[str, Option(metavar="NAME", help="Show what its approved edits would change.")] = "",
    targets: Annotated[str, Option(metavar="TABLE", help=_TARGETS)] = "",
    lacking: Annotated[Path | None, Option(metavar="FILE", help=_LACKING)] = None,
    json: JsonOption = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write every row as CSV.")] = None,
    html: HtmlOption = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Measure who Wikidata under-represents, against the world's population.

    By default it counts living adults: all people, scientists, software developers and engineers. Without an index
    it asks the SPARQL endpoint of the settings. Each measurement is saved, and later ones show the change.

    Example: minoritybot bias --occupation physicist --html gap.html
    """
    cohort = read_cohort(born, living, all_eras, with_article)
    own = read_baseline(baseline) if baseline else None
    question = Question(occupation or (), exclude or (), cohort, read_dimensions(by or ()), own, whole)
    with Workspace(workspace) as folder:
        name = _catalogue_name(folder, catalogue) if catalogue else ""
        job = Job(question, preset is Preset.PAPER, name, targets.lower(), lacking)
        if not (index := chosen_index(folder, index)):
            require_contact(folder)
        _check_files(lacking, csv, html)
        edits = _approved_edits(folder, name) if name else []
        with open_census(index, folder.settings) as census, progress(f"Counting in {census.description}") as advance:
            findings, done = run_job(job, folder, census, edits, advance)
    done += _write(findings, csv, html)  # first, since a reader such as `head` may cut the printing short
    _print(findings, json)
    for line in done:
        tell(line)
    if lacking:
        next_step(f"fill in facts and their source_url, then run: minoritybot link {lacking}")
    elif catalogue:
        next_step("see the edits with 'minoritybot plan'. Once they are written, measure again.")
    else:
        next_step("bring a table of people from a group that falls short: minoritybot init TABLE")


def _check_files(lacking: Path | None, csv: Path | None, html: Path | None) -> None:
    """Before the counting, which can take minutes at an endpoint."""
    if csv:
        require_csv(csv)
    if html:
        require_page(html)
    paths = [file.resolve() for file in (lacking, csv, html) if file]
    for path in paths:
        if paths.count(path) > 1:
            raise InputError(f"{path} is named twice, and would be written over. Give each file its own name.")


def _catalogue_name(workspace: Workspace, given: str) -> str:
    """Its name in the workspace, or the path of its file."""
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


def _approved_edits(workspace: Workspace, catalogue: str) -> list[Edit]:
    with closing(open_source(workspace, linked_index(workspace))) as source:
        return planned_people(workspace, source, catalogue)


def _print(findings: Findings, as_json: bool) -> None:
    if as_json:
        print(findings.as_json())
        return
    for part in terminal_parts(findings, get_terminal_size().columns if sys.stdout.isatty() else None):
        if isinstance(part, str):
            show(f"{part}\n")
        else:
            show_table(part)


def _write(findings: Findings, csv: Path | None, html: Path | None) -> list[str]:
    if csv:
        findings.write_csv(csv)
    if html:
        write_report(html, findings)
    return [f"Wrote {path}." for path in (csv, html) if path]
