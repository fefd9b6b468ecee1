from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, IndexOption, WorkspaceOption
from minoritybot.terminal import next_step, show_table, tell
from workspace.errors import InputError, MinorityBotError
lazy from catalogues.record import Catalogue
lazy from catalogues.summary import describe
lazy from linker.candidates_file import COLUMNS, candidate_rows
lazy from linker.results import Link
lazy from linker.summary import failure_reasons, row_notes, suggestions_table
lazy from minoritybot.linking import link_into_workspace, read_catalogue
lazy from minoritybot.sources import chosen_index, open_source, remember_source
lazy from workspace.folder import Workspace
lazy from workspace.output.files import require_own, write_csv

_NOTES_SHOWN = 10


def link(
    catalogues: Annotated[
        list[Path], typer.Argument(metavar="CATALOGUE...", help="A catalogue's YAML, or a bare table.")
    ],
    index: IndexOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the five candidates of each row to this CSV.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet or table to read in a bare table.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Rank five Wikidata candidates for each person and occupation.

    Example: minoritybot link scientists.xlsx --out candidates.csv
    """
    if out and len(catalogues) > 1:
        raise InputError("--out holds the row numbers of one catalogue. Link each catalogue with its own --out.")
    links: list[Link] = []
    with Workspace(workspace) as folder:
        index = chosen_index(folder, index)
        loaded = [read_catalogue(folder, path, sheet, index) for path in catalogues]
        for line in (line for catalogue in loaded for line in describe(catalogue)):
            tell(line)
        if out:
            _check_out(out)
        with closing(open_source(folder, index)) as source:
            tell(f"Searching {source.description}.")
            remember_source(folder, index)
            for catalogue in loaded:
                linked = link_into_workspace(folder, catalogue, source, beside=[one.info.name for one in loaded])
                _show(catalogue, linked)
                links += linked
    if out:
        write_csv(out, COLUMNS, candidate_rows(links))
        tell(f"The candidates are in {out}.")
    if failed := sum(not one.was_searched for one in links):
        raise MinorityBotError(
            f"{failed:,} of {len(links):,} rows were not searched. {failure_reasons(links)[0]} "
            "Run the same command again: only those rows will be asked."
        )
    review = "minoritybot review serve, or minoritybot review export review.csv"
    next_step(review if links else "add a row for each person, and link again")


def _check_out(out: Path) -> None:
    # A file to which the user has added a column holds their work.
    require_own(out, rf"\A\W*{','.join(COLUMNS)}\r?\n".encode(), "a candidates file as 'link' wrote it")
    if out.suffix.lower() != ".csv":
        raise InputError(f"The candidates are written as CSV. Name the file {out.with_suffix('.csv')}.")


def _show(catalogue: Catalogue, links: list[Link]) -> None:
    notes = row_notes(links)
    for note in notes[:_NOTES_SHOWN]:
        tell(note)
    if len(notes) > _NOTES_SHOWN:
        tell(f"... and {len(notes) - _NOTES_SHOWN:,} more such notes, which review shows on their rows.")
    show_table(suggestions_table(catalogue.info.title or catalogue.info.name, links))
