"""Plans all that is approved, and may hand it over to QuickStatements. The command and the app both call this."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bot.journal.backlog import Backlog
from bot.journal.edits import EditState, Journal
from bot.journal.outcomes import RowState
from bot.plan.dry_run import dry_run
from bot.plan.planned import Planned
from bot.plan.totals import totals
from bot.plan.view import View
from bot.write.handover import find_handed_over, free_export_path, hand_over
from bot.write.online import Online
from bot.write.settle import settle
from workspace.folder import Workspace
from workspace.output.table import Table

WHO_MAY_RUN_COMMANDS = "QuickStatements takes commands only from an account that is 4 days old and has made 50 edits."


@dataclass(frozen=True)
class WholePlan:
    rows: list[Planned]
    totals: list[Table]
    finished: int  # rows that needed no look
    problems: list[str]
    file: Path | None = None  # of an export
    batch: str = ""

    @property
    def ready(self) -> list[Planned]:
        return [row for row in self.rows if row.state == RowState.READY]


def catch_up(online: Online) -> int:
    """Learns what became of earlier edits. Returns how many of those that were handed over are now on the wiki."""
    settle(online, online.journal.edits(EditState.SENT))
    return find_handed_over(online)


def plan_all(
    workspace: Workspace,
    view: View,
    export: Path | None = None,
    progress: Callable[[int, int | None], None] = lambda done, total: None,
) -> WholePlan:
    """Call it under the workspace's lock."""
    journal = Journal(workspace.db, workspace.settings.api_url)
    backlog = Backlog(workspace, journal)
    history = backlog.history()
    orders = backlog.take_backs(history, view.fetch)
    rows = []
    for row in dry_run(workspace, backlog.due, history, view, orders, is_export=bool(export)):
        rows.append(row)
        progress(len(rows), len(orders) + len(backlog.due))
    ready = [row for row in rows if row.state == RowState.READY]
    file, batch = free_export_path(journal, export) if export else None, ""
    if file and (ready or file == export):
        batch = hand_over(workspace, ready, file)
    backlog.note_planned(rows, is_exported=bool(export), is_checked=view.live is not None)
    problems = [
        *backlog.unreadable.values(),
        *(one.plan.held[0].reason for one in rows if one.state == RowState.FAILED),
    ]
    return WholePlan(rows, totals(workspace, rows, backlog.finished), len(backlog.finished), problems, file, batch)
