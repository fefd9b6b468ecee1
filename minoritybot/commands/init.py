"""`minoritybot init`."""

from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, show, tell
lazy from catalogues.draft import write_draft
lazy from catalogues.load import load_catalogue
lazy from catalogues.summary import describe
lazy from linker.summary import describe_repeats


def init(
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A CSV, TSV, XLSX or ODS file, or a saved web page.")],
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet, or the page's table, by name or number.")
    ] = None,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="Of an old text file, such as windows-1252.")] = "",
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and list every fault of the table or its YAML.")
    ] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Guess what a table's columns mean, and write a YAML beside it for you to correct.

    Example: minoritybot init scientists.xlsx
    """
    described = table
    if not check:
        described, has_names = write_draft(table, sheet, encoding)
        tell(f"Wrote {described}")
        if not has_names:
            next_step(f"no column of names was recognised. Open {described} and fill in 'name' under 'columns'.")
            return
    catalogue = load_catalogue(described, sheet if check else None)
    for line in describe(catalogue, None) + describe_repeats(catalogue) if check else describe(catalogue):
        show(line)
    advice = "" if check else f"check the columns in {described} and fill in its source, then run: "
    place = "" if workspace == HERE else f' --workspace "{workspace}"'
    next_step(f'{advice}minoritybot link "{described}"{place}')
