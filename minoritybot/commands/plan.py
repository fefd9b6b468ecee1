from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, IndexOption, WorkspaceOption
from minoritybot.terminal import next_step, show, tell
from workspace.errors import MinorityBotError
lazy from bot.journal.backlog import Backlog
lazy from bot.journal.edits import EditState, Journal
lazy from bot.journal.outcomes import RowState
lazy from bot.plan.dry_run import dry_run, items_in
lazy from bot.plan.planner import Planned
lazy from bot.write.handover import check_export_path, find_handed_over, hand_over, release
lazy from bot.write.online import go_online
lazy from bot.write.settle import settle
lazy from minoritybot.sources import open_source, require_contact
lazy from minoritybot.writing import show_plan, tally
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
                backlog = Backlog(folder, Journal(folder.db, folder.settings.api_url))
                rows = dry_run(
                    folder, backlog.due, backlog.history(), items_in(source), is_export=bool(quickstatements)
                )
                _finish(folder, backlog, rows, quickstatements, is_checked=False)
            return
        require_contact(folder)
        with go_online(folder) as online:
            settle(online, online.journal.edits(EditState.SENT))
            if found := find_handed_over(online):
                tell(f"Found on the wiki: {found:,} of the edits that were handed over to QuickStatements.")
            _release(folder, release)
            backlog = Backlog(folder, online.journal)
            rows = dry_run(
                folder, backlog.due, backlog.history(), online.reader.items, online.checks, bool(quickstatements)
            )
            _finish(folder, backlog, rows, quickstatements, is_checked=True)


def _release(folder: Workspace, batch: str | None) -> None:
    if batch is not None:
        count = release(Journal(folder.db, folder.settings.api_url), batch.strip())
        tell(f"Rows released: {count:,}. Do not run the commands of that export.")


def _finish(
    folder: Workspace, backlog: Backlog, planned: Iterable[Planned], export: Path | None, is_checked: bool
) -> None:
    rows = []
    for row in planned:
        show_plan(row)
        rows.append(row)
    ready = [row for row in rows if row.state == RowState.READY]
    states = Counter(row.state for row in rows)
    totals = [f"{counted(len(ready), 'edit')} planned, {sum(not row.plan.qid for row in ready):,} for a new item"]
    totals += [f"{len(backlog.finished):,} finished before"] if backlog.finished else []
    others = "; ".join([*totals, *tally(states, RowState.READY)])
    show(f"{others if export and is_checked else others.replace(RowState.SENT_BACK, 'to go back to review')}.")
    if not is_checked:
        show(_NOT_RECHECKED)
    if export:
        batch = hand_over(folder, ready, export)
        show(f"{export} holds {counted(len(ready), 'edit')}{batch and f', handed over as batch {batch}'}.")
    backlog.note_planned(rows, is_exported=bool(export), is_checked=is_checked)
    if problems := [
        *backlog.unreadable.values(),
        *(row.plan.held[0].reason for row in rows if row.state == RowState.FAILED),
    ]:
        raise MinorityBotError(f"Not everything could be planned. {problems[0]}")
    if not ready:
        next_step(
            "minoritybot status" if rows or backlog.finished else "minoritybot review serve: no row is approved yet"
        )
    elif export:
        next_step(
            f"run {export} once at https://quickstatements.toolforge.org, then 'minoritybot plan' finds the Q-ids"
        )
    else:
        next_step("minoritybot write, or without a bot account: minoritybot plan --quickstatements edits.txt")
