from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, tell
from workspace.errors import MinorityBotError
lazy from bot.wiki.pace import Pace
lazy from bot.write.online import go_online
lazy from minoritybot.sources import require_contact
lazy from minoritybot.writing import open_session, write_approved
lazy from workspace.folder import Workspace


def write(
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="Stop after this many edits.")] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Make the approved edits on the live wiki, one for each person.

    Example: minoritybot write --limit 5
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        require_contact(folder)
        with go_online(folder) as online:
            session = open_session(folder, may_ask=True)
            tell(f"Writing to {online.journal.wiki} as {session.account}.")
            problems = write_approved(online, session, Pace(folder.settings.edits_per_minute, tell), limit)
    if problems:
        raise MinorityBotError("\n".join(problems))
    next_step("minoritybot status")
