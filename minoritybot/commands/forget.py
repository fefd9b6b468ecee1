"""`minoritybot forget`."""

from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, show
lazy from review.store.catalogues import catalogue_called
lazy from review.store.moves import set_aside
lazy from workspace.folder import Workspace
lazy from workspace.output.plurals import counted


def forget(
    catalogue: Annotated[str, typer.Argument(metavar="CATALOGUE", help="Its name, or its file.")],
    workspace: WorkspaceOption = HERE,
) -> None:
    """Stop working on a catalogue. Its decisions and edits stay, and nothing is taken off the wiki.

    Example: minoritybot forget scientists
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        name = catalogue_called(folder, catalogue).name
        rows = set_aside(folder, name)
    show(f"{name} is forgotten ({counted(rows, 'row')}). Link it again, and its decisions are back.")
    next_step("minoritybot status")
