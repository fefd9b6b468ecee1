from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, tell
from workspace.errors import MinorityBotError
lazy from bot.wiki.pace import Pace
lazy from bot.write.online import go_online
lazy from bot.write.undo import check_batch
lazy from minoritybot.sources import require_contact
lazy from minoritybot.writing import open_session, undo_written
lazy from workspace.folder import Workspace


def undo(
    batch: Annotated[str, typer.Argument(metavar="BATCH", help="As 'minoritybot status' lists it.")],
    workspace: WorkspaceOption = HERE,
) -> None:
    """Take back what a batch added and nobody has built on, and list the items that it created.

    Example: minoritybot undo 3fa9c1d27b04
    """
    batch = batch.strip().rstrip("/").rpartition("/")[2].lower()  # its address in EditGroups serves too
    with Workspace(workspace) as folder:
        folder.require_started()
        require_contact(folder)
        with go_online(folder) as online:
            check_batch(online.journal, batch)
            session = open_session(folder, may_ask=True)
            undone = undo_written(online, session, Pace(folder.settings.edits_per_minute, tell), batch)
    if undone.problems:
        raise MinorityBotError("\n".join(undone.problems))
    next_step("list those items at Wikidata:Requests for deletions" if undone.created else "minoritybot status")
