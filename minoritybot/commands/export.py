"""`minoritybot export`."""

from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, show
lazy from bot.linked_table import export_table
lazy from workspace.folder import Workspace
lazy from workspace.output.plurals import counted


def export(
    catalogue: Annotated[str, typer.Argument(metavar="CATALOGUE", help="Its name, or its file.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="A .csv or .xlsx file to write.")],
    workspace: WorkspaceOption = HERE,
) -> None:
    """Write your table again, with each row's Q-id and status added.

    Example: minoritybot export scientists linked.xlsx
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        rows, linked = export_table(folder, catalogue, file)
    show(f"{file}: {counted(rows, 'row')}, {linked:,} with a Q-id.")
    next_step("minoritybot status")
