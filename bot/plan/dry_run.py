"""Plans many rows without writing, each as if the ones before it had been written."""

from collections.abc import Iterator, Sequence
from itertools import batched

from bot.journal.edits import EditState, Journal, new_edit
from bot.journal.history import History
from bot.journal.outcomes import RowState
from bot.plan.checks import is_rehearsal
from bot.plan.examples import model_labelled
from bot.plan.exportable import exportable
from bot.plan.planned import Planned, TakeBack, stopped
from bot.plan.planner import Planner
from bot.plan.take_back import after_take_back, plan_take_back
from bot.plan.view import View
from entities.item import Item
from entities.live.id_map import IdMap
from entities.source import SourceUnavailableError
from review.model.approval import Approval
from workspace.folder import Workspace

ROWS_AT_ONCE = 200


def dry_run(
    workspace: Workspace,
    approvals: Sequence[Approval],
    history: History,
    view: View,
    take_backs: Sequence[TakeBack] = (),
    is_export: bool = False,
) -> Iterator[Planned]:
    """The take-backs come first, as they do in writing."""
    settings = workspace.settings
    ids = IdMap(settings.id_map if view.live else {})
    fetched: dict[str, Item | None] = {}

    def read_item(qid: str) -> Item | None:
        return fetched[qid] if qid in fetched else view.fetch([qid]).get(qid)

    def concluded(row: Planned) -> Planned:
        row = exportable(row) if is_export else row
        if row.state == RowState.READY:
            history.add(new_edit(row.approval, row.plan, EditState.PLANNED))
        return row

    blocked = set()
    for orders in batched(take_backs, ROWS_AT_ONCE):
        items = view.fetch({order.qid for order in orders})
        for order in orders:
            # An item that an index lacks may well be on the wiki.
            item = items.get(order.qid) or (None if view.live else Item(order.qid, is_whole=False))
            row = concluded(plan_take_back(order, item, history))
            if row.state not in (RowState.READY, RowState.COMPLETE):
                blocked.add(order.row.id)
            yield row
    planner = Planner(Journal(workspace.db, settings.api_url), history, view, read_item, is_rehearsal(settings))
    for chunk in batched(approvals, ROWS_AT_ONCE):
        qids = {ids.to_wiki(approval.qid) for approval in chunk if approval.qid}
        found = view.fetch(qids)
        fetched = {qid: found.get(qid) for qid in qids}
        for approval in chunk:
            yield (
                after_take_back(approval) if approval.id in blocked else concluded(_plan(planner, approval, is_export))
            )


def _plan(planner: Planner, approval: Approval, is_export: bool) -> Planned:
    # Whatever the settings name, a file of commands can be run on Wikidata.
    if is_export and (obstacle := model_labelled(approval)):
        return stopped(approval, RowState.HELD, *obstacle)
    try:
        return planner.plan(approval)
    except SourceUnavailableError as error:
        return stopped(approval, RowState.FAILED, str(error), "Try again later.")
