"""`minoritybot bias`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated
lazy from shutil import get_terminal_size

from typer import Option

from minoritybot.commands.options import HERE, HtmlOption, IndexOption, JsonOption, WorkspaceOption
from minoritybot.terminal import named_workspace, next_step, progress, quoted, show, show_table, tell
from workspace.errors import InputError, MinorityBotError
lazy from bias.focus import read_focus
lazy from bias.job import Job
lazy from bias.own_baseline import read_baseline
lazy from bias.question import Question, read_cohort, read_dimensions
lazy from bias.report.findings import Findings, require_csv
lazy from bias.report.page import write_report
lazy from bias.report.terminal import summary_parts, table_parts
lazy from bias.report.wording import failure_lines
lazy from bias.wikipedias import read_language
lazy from bias.worklist import (
    MOST_LISTED,
    Worklist,
    is_wikitable,
    require_format,
    require_new,
    write_lacking,
    write_worklist,
)
lazy from minoritybot.measuring import measure
lazy from minoritybot.sources import chosen_index, require_contact
lazy from workspace.folder import Workspace
lazy from workspace.output.html import require_page

WIDEST_TEXT = 100


class Preset(StrEnum):
    PAPER = "paper"


_OCCUPATION = "Measure this occupation with its subclasses: an English label, a Q-id, or 'all'. Can be repeated."
_BY = (
    "Print these tables, joined by commas: occupation, decade, overall, region, subregion, wikimedia_region, "
    "north_south, country, gender, region_gender, country_gender, birthplace, ethnic_group."
)
_COUNTRY = "Only citizens of this country, or of this region. Can be repeated."
_WITHOUT_ARTICLE = "List the people who have no article in this Wikipedia, such as sw."
_WORKLIST = "Write the people of the slice, most-covered first: .csv or .xlsx for 'link', .wiki for a project page."
_TARGETS = "Order the review queue by the first population's shortfall in region, country or gender."
_LACKING = "List the people who lack a citizenship, gender or year of birth, as a CSV for 'link'."


def bias(
    index: IndexOption = None,
    occupation: Annotated[list[str] | None, Option(metavar="NAME", help=_OCCUPATION)] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="NAME", help="Leave out this subclass. Can be repeated.")
    ] = None,
    country: Annotated[list[str] | None, Option(metavar="NAME", help=_COUNTRY)] = None,
    gender: Annotated[str, Option(metavar="NAME", help="Only women, men or other genders.")] = "",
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
    without_article: Annotated[str, Option(metavar="LANG", help=_WITHOUT_ARTICLE)] = "",
    worklist: Annotated[Path | None, Option(metavar="FILE", help=_WORKLIST)] = None,
    limit: Annotated[
        int | None, Option(metavar="N", min=1, help="The most people in a list. By default 5,000 in a worklist.")
    ] = None,
    fresh: Annotated[bool, Option("--fresh", help="Ask the endpoint again for what it answered today.")] = False,
    lacking: Annotated[Path | None, Option(metavar="FILE", help=_LACKING)] = None,
    json: JsonOption = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write every row as CSV.")] = None,
    html: HtmlOption = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Measure who Wikidata under-represents, against the world's population.

    By default it counts living adults, and prints three findings. Without an index it asks the SPARQL endpoint of
    the settings. Each measurement is saved, and later ones show the change.

    Example: minoritybot bias --country Ghana --gender women --by occupation
    """
    question = Question(
        occupation or (),
        exclude or (),
        read_cohort(born, living, all_eras, with_article),
        read_dimensions(by or ()),
        read_baseline(baseline) if baseline else None,
        whole,
        read_focus(country or (), gender),
    )
    job = Job(
        question,
        as_paper=preset is Preset.PAPER,
        catalogue=catalogue,
        targets=targets.lower(),
        lists_people=bool(worklist or (without_article and not lacking)),
        lists_lacking=bool(lacking),
        without_article=read_language(without_article) if without_article else "",
        limit=limit,
    )
    _check_files(worklist, lacking, csv, html)
    with Workspace(workspace) as folder:
        if not (chosen := chosen_index(folder, index)):
            require_contact(folder)
        with progress("Counting") as advance:
            findings = measure(folder, job, chosen, advance, fresh)
        # Files first, since a reader such as `head` may cut the printing short.
        written = [*_write_tables(findings, csv, html), *_write_lists(findings, folder, worklist, lacking)]
    if json:
        print(findings.as_json())
    else:
        given = {"--workspace": named_workspace.get(), "--index": index, "--baseline": baseline}
        _print(findings, bool(by), [word for name, path in given.items() if path for word in (name, str(path))])
    for line in (*findings.remarks, *written):
        tell(line)
    if findings.failures:
        remedy = "The same command again asks only for what is missing. A narrower slice, or --index, is quicker."
        raise MinorityBotError("\n".join([*failure_lines(findings.failures), remedy]))
    next_step(_next(job, worklist or lacking, bool(by)))


def _next(job: Job, listed: Path | None, saw_tables: bool) -> str:
    if listed and is_wikitable(listed):
        return f"paste {listed} into a project page."
    if listed:
        return f"fill in facts and their source_url, then run: minoritybot link {quoted(listed)}"
    if job.lists_people:
        return "add --worklist FILE to get them as .csv, .xlsx or .wiki."
    if job.catalogue:
        return "see the edits with 'minoritybot plan'. Once they are written, measure again."
    if not (saw_tables or job.as_paper):
        return "look closer with a command above, or add --html FILE for every table."
    if job.question.focus:
        return "list these people: add --occupation NAME --without-article LANG --worklist FILE."
    return "choose a group with --country or --gender, or bring a table of people: minoritybot init TABLE"


def _check_files(worklist: Path | None, lacking: Path | None, csv: Path | None, html: Path | None) -> None:
    """Before the counting, which can take minutes at an endpoint."""
    if worklist:
        require_format(worklist)
    for listed in filter(None, (worklist, lacking)):
        require_new(listed)
    if csv:
        require_csv(csv)
    if html:
        require_page(html)
    paths = [file.resolve() for file in (worklist, lacking, csv, html) if file]
    for path in paths:
        if paths.count(path) > 1:
            raise InputError(f"{path} is named twice, and would be written over. Give each file its own name.")


def _print(findings: Findings, in_full: bool, shared_options: Sequence[str]) -> None:
    def command(options: Sequence[str]) -> str:
        return " ".join(["minoritybot bias", *map(quoted, [*shared_options, *options])])

    width = get_terminal_size().columns
    if in_full:
        parts = table_parts(findings, width if sys.stdout.isatty() else None)
    else:
        parts = summary_parts(findings, min(width, WIDEST_TEXT), command)
    for part in parts:
        if isinstance(part, str):
            show(f"{part}\n")
        else:
            show_table(part)


def _write_tables(findings: Findings, csv: Path | None, html: Path | None) -> list[str]:
    if csv:
        findings.write_csv(csv)
    if html:
        write_report(html, findings)
    return [f"Wrote {path}." for path in (csv, html) if path]


def _write_lists(findings: Findings, workspace: Workspace, worklist: Path | None, lacking: Path | None) -> list[str]:
    said = []
    if worklist and findings.worklist:
        write_worklist(worklist, findings.worklist, workspace.settings.item_url)
        said.append(_wrote(findings.worklist, worklist))
    if lacking and findings.lacking:
        write_lacking(lacking, findings.lacking)
        said.append(f"{findings.lacking.total:,} people lack a citizenship, a gender or a year of birth.")
        said.append(_wrote(findings.lacking, lacking))
    return said


def _wrote(listed: Worklist, path: Path) -> str:
    if len(listed.people) == listed.total:
        return f"Wrote {listed.total:,} to {path}."
    return (
        f"Wrote the {len(listed.people):,} most covered of {listed.total:,} to {path}. For others, narrow the slice "
        f"or give --limit, up to {MOST_LISTED:,}."
    )
