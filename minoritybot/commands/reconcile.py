"""`minoritybot reconcile`"""

from typing import Annotated
lazy from contextlib import closing

import typer

from minoritybot.commands.options import HERE, IndexOption, WorkspaceOption
from minoritybot.terminal import next_step, show, tell
lazy from minoritybot.reconcile.app import create_app
lazy from minoritybot.reconcile.service import Service
lazy from minoritybot.sources import chosen_index, open_source
lazy from review.approvals import term_decisions
lazy from review.page.server import Server
lazy from workspace.folder import Workspace

USUAL_PORT = 8766  # always the same, since OpenRefine remembers a service by its address


def reconcile(
    index: IndexOption = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")
    ] = USUAL_PORT,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Serve the linker to OpenRefine. Only this computer can reach it, and it changes nothing.

    Example: minoritybot reconcile --index people.index
    """
    with Workspace(workspace) as folder:
        remembered = term_decisions(folder) if folder.database_file.exists() else {}
        source = open_source(folder, chosen_index(folder, index))
    with closing(source):
        service = Service(source, remembered, lambda warning: tell(f"Warning: {warning}"))
        server = Server(create_app(service, folder.settings), port)
        show(server.url)
        tell(f"Searching {source.description}. Press Ctrl+C here to stop.")
        next_step("in OpenRefine choose Reconcile > Start reconciling > Add standard service, and paste that address")
        server.run()
