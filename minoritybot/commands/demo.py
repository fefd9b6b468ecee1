"""`minoritybot demo`"""

from contextlib import closing, redirect_stdout
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE
from minoritybot.terminal import named_workspace, next_step, quoted, show, show_table
lazy from bias.example import example_report
lazy from bot.journal.backlog import Backlog
lazy from bot.journal.edits import Journal
lazy from bot.journal.outcomes import RowState
lazy from bot.plan.dry_run import dry_run
lazy from bot.plan.view import view_of
lazy from catalogues.example import copy_catalogue, fill_in_review
lazy from catalogues.load import load_catalogue
lazy from entities.index.source import IndexSource
lazy from entities.source import Source
lazy from linker.candidates_file import COLUMNS, candidate_rows
lazy from linker.summary import suggestions_table
lazy from minoritybot.commands.report import print_accuracy, write_report
lazy from minoritybot.example_index import build_example_index
lazy from minoritybot.linking import link_into_workspace
lazy from minoritybot.writing import show_plan
lazy from review.sheet.exporting import export_file
lazy from review.sheet.importing import import_files
lazy from workspace.folder import Workspace
lazy from workspace.output.files import write_csv

FOLDER = "minoritybot-demo"
LEFT_OPEN = ("Alice Augusta Ball", "Henry Blair", "George F. Grant")  # so that the review page has something to try
FILES = {
    "scientists.csv": "the table, and beside it scientists.yaml, which names its columns and source",
    "candidates.csv": "the candidates for each row, with their evidence",
    "review.csv": "the review, as a spreadsheet",
    "report.html": "the linker's accuracy and errors",
    "plan.txt": "every edit, and what is held back",
    "bias.html": "the measurement, with charts",
}


def demo(
    workspace: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help=f"Leave the files here, or in a new folder inside it if it is not empty. By default, ./{FOLDER}.",
        ),
    ] = None,
) -> None:
    """Try the whole path on a bundled example, offline.

    Each run makes a new folder, so nothing is written over. No wiki is read or changed.

    Example: minoritybot demo
    """
    place = _new_folder(workspace)
    show("The demo is offline: a few dozen bundled items stand in for Wikidata.\n")
    with Workspace(place) as folder:
        index = build_example_index(folder)
        with closing(IndexSource(index)) as source:
            show("1. Link: rank candidates for each person and occupation of a table.\n")
            _link(folder, copy_catalogue(folder.root), source)
            show("2. Review: nothing is written without a decision.\n")
            _review(folder, source)
            show("3. Report: how often was the linker right?\n")
            write_report(folder, folder.root / "report.html")
            print_accuracy(folder)
            show("4. Plan: add what Wikidata lacks, with its source.\n")
            _plan(folder, source)
        show("5. Measure: who is under-represented?\n")
        show_table(example_report(index, folder.root / "bias.html"))
    show(f"The files are in {place}:")
    for name, content in FILES.items():
        show(f"  {name:16}{content}")
    show(f"\nTo decide the {len(LEFT_OPEN)} open rows yourself: minoritybot review serve --workspace {quoted(place)}")
    named_workspace.set("")  # their own table does not belong with the example
    next_step("put a table of your own in a new folder, and there run: minoritybot open TABLE")


def _new_folder(wanted: Path | None) -> Path:
    """Never one that holds anything, not even an earlier demo, which the user may have worked in."""
    if wanted and not (wanted.exists() and any(wanted.iterdir())):
        return wanted
    places = ((wanted or HERE) / (f"{FOLDER}-{number}" if number > 1 else FOLDER) for number in count(1))
    return next(place for place in places if not place.exists())


def _link(folder: Workspace, path: Path, source: Source) -> None:
    catalogue = load_catalogue(path)
    links = link_into_workspace(folder, catalogue, source)
    write_csv(folder.root / "candidates.csv", COLUMNS, candidate_rows(links))
    show_table(suggestions_table(catalogue.info.title, links))


def _review(folder: Workspace, source: Source) -> None:
    exported = export_file(folder, folder.root / "review.csv")
    fill_in_review(exported.path, LEFT_OPEN)
    stored = import_files(folder, [exported.path], source.fetch).stored
    show(f"Example decisions were filled in on {stored} of the {exported.lines} lines of review.csv, and imported.\n")


def _plan(folder: Workspace, source: Source) -> None:
    backlog = Backlog(folder, Journal(folder.db, folder.settings.api_url))
    rows = list(dry_run(folder, backlog.due, backlog.history(), view_of(source)))
    with (folder.root / "plan.txt").open("w", encoding="utf-8") as file, redirect_stdout(file):
        for row in rows:
            show_plan(row)
    ready = [row for row in rows if row.state == RowState.READY]
    show_plan(ready[0])
    new = ", ".join(row.approval.record.name for row in ready if not row.plan.qid)
    show(f"... and {len(ready) - 1} more edits. One would create an item for {new}, who is invented.\n")
