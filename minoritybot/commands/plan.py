from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, IndexOption, WorkspaceOption
from minoritybot.terminal import next_step, progress, show, show_table, tell
from workspace.errors import MinorityBotError
lazy from bot.journal.edits import Journal
lazy from bot.plan.view import view_of
lazy from bot.planning import WHO_MAY_RUN_COMMANDS, WholePlan, catch_up, plan_all
lazy from bot.write.handover import check_export_path, release
lazy from bot.write.online import go_online
lazy from minoritybot.sources import open_source, require_contact
lazy from minoritybot.writing import plan_in_short, show_plan
lazy from workspace.folder import Workspace
lazy from workspace.output.plurals import counted

_NOT_RECHECKED = (
    "Nothing was rechecked against the live wiki. The index may be out of date, and holds no references or deprecated "
    "values: a person may have been created since, a value may be a known error, and no reference is planned for a "
    "statement that is already there."
)


def plan(
    index: IndexOption = None,
    quickstatements: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the edits as QuickStatements, and mark their rows as handed over."),
    ] = None,
    release: Annotated[
        str | None, typer.Option(metavar="BATCH", help="First take back the rows of an export that was never run.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Show the edits that the approved rows lead to. No wiki is changed.

    Example: minoritybot plan --quickstatements edits.txt
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        if quickstatements:
            check_export_path(quickstatements)
        if index:
            with closing(open_source(folder, index)) as source, folder.lock():
                _release(folder, release)
                whole = plan_all(folder, view_of(source), quickstatements)
        else:
            require_contact(folder)
            with go_online(folder) as online, progress("Planning") as report:
                if found := catch_up(online):
                    tell(f"Found on the wiki: {found:,} of the edits that were handed over to QuickStatements.")
                _release(folder, release)
                whole = plan_all(folder, online.view, quickstatements, report)
    _show(whole, quickstatements, is_checked=not index)


def _release(folder: Workspace, batch: str | None) -> None:
    if batch is not None:
        count = release(Journal(folder.db, folder.settings.api_url), batch.strip())
        tell(f"Rows released: {count:,}. Do not run the commands of that export.")


def _show(whole: WholePlan, export: Path | None, is_checked: bool) -> None:
    rows, ready = whole.rows, whole.ready
    summary = plan_in_short(whole)
    if rows:
        show(f"{summary}\n")
        for table in whole.totals:
            show_table(table)
    for row in rows:
        show_plan(row, is_sent_back=bool(export))
    show(summary)
    if not is_checked:
        show(_NOT_RECHECKED)
    if export and whole.file != export:
        show(f"{export} was left as it is, since its commands may not have been run.")
    if whole.file and (ready or whole.file == export):
        batch = f", handed over as batch {whole.batch}" if whole.batch else ""
        show(f"{whole.file} holds {counted(len(ready), 'edit')}{batch}.")
        show(WHO_MAY_RUN_COMMANDS)
    if whole.problems:
        raise MinorityBotError(f"Not everything could be planned. {whole.problems[0]}")
    if not ready:
        next_step(
            "minoritybot status" if rows or whole.finished else "minoritybot review serve: no row is approved yet"
        )
    elif export:
        next_step(
            f"run {whole.file} once at https://quickstatements.toolforge.org, then 'minoritybot plan' finds the Q-ids"
        )
    else:
        next_step("minoritybot write, or without a bot account: minoritybot plan --quickstatements edits.txt")
