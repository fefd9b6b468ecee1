from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, show, show_table
lazy from bot.journal.outcomes import held_rows
lazy from bot.plan.wording import held_in_words
lazy from bot.status import next_command, status_tables
lazy from bot.write.request import approval_request
lazy from workspace.folder import Workspace


def status(
    held: Annotated[bool, typer.Option("--held", help="List only what is held back, row by row.")] = False,
    request: Annotated[
        bool, typer.Option("--request", help="Print a draft of the bot approval request, as wikitext.")
    ] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Show the review queue, the batches and what is held back. Nothing goes online.

    Example: minoritybot status --held
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        if request:
            show(approval_request(folder))
            next_step("check the draft, and open it at Wikidata:Requests for permissions/Bot before the trial")
            return
        if held:
            for name, one in held_rows(folder.db, folder.settings.api_url):
                show(f"{name}: {held_in_words(one)}")
        else:
            for table in status_tables(folder):
                show_table(table)
        next_step(next_command(folder))
