from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, show, tell
from workspace.errors import MinorityBotError
lazy from bot.wiki.pace import Pace
lazy from bot.write.online import go_online
lazy from bot.write.undo import check_batch, undo_batch
lazy from minoritybot.sources import require_contact
lazy from minoritybot.writing import open_session
lazy from workspace.folder import Workspace
lazy from workspace.output.plurals import counted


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
            undone = undo_batch(online, session, Pace(folder.settings.edits_per_minute, tell), batch)
        show(f"{counted(len(undone.taken_back), 'edit')} taken back.")
        if undone.already_gone:
            show(f"{counted(undone.already_gone, 'edit')} had been taken back before, so nothing was sent for that.")
        for line in undone.left:
            show(f"Left, since someone has built on it: {line}")
        if undone.created:
            show("Only an administrator can delete the items that the batch created:")
        for edit in undone.created:
            show(f"  {edit.qid} {edit.name} {folder.settings.item_url(edit.qid)}")
    if undone.problems:
        raise MinorityBotError("\n".join(undone.problems))
    next_step("list those items at Wikidata:Requests for deletions" if undone.created else "minoritybot status")
