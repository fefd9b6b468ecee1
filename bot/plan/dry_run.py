"""Plans many rows without writing, each as if the ones before it had been written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import batched

from bot.journal.edits import EditState, Journal, new_edit
from bot.journal.history import History
from bot.journal.outcomes import RowState
from bot.plan.checks import LiveChecks, is_rehearsal
from bot.plan.examples import model_labelled
from bot.plan.planner import Planned, Planner, stopped
from entities.item import Item, item_from_entity
from entities.live.id_map import IdMap
from entities.source import Source, SourceUnavailableError
from review.model.approval import Approval
from workspace.folder import Workspace

ROWS_AT_ONCE = 200
Fetch = Callable[[Collection[str]], Mapping[str, Item]]


def items_in(source: Source) -> Fetch:
    return lambda qids: {qid: item_from_entity(entity) for qid, entity in source.fetch(qids).items()}


def dry_run(
    workspace: Workspace,
    approvals: Sequence[Approval],
    history: History,
    fetch: Fetch,
    live: LiveChecks | None = None,
    is_export: bool = False,
) -> Iterator[Planned]:
    settings = workspace.settings
    ids = IdMap(settings.id_map if live else {})
    fetched: dict[str, Item | None] = {}

    def read_item(qid: str) -> Item | None:
        return fetched[qid] if qid in fetched else fetch([qid]).get(qid)

    planner = Planner(Journal(workspace.db, settings.api_url), history, read_item, live, is_rehearsal(settings))
    for chunk in batched(approvals, ROWS_AT_ONCE):
        qids = {ids.to_wiki(approval.qid) for approval in chunk if approval.qid}
        found = fetch(qids)
        fetched = {qid: found.get(qid) for qid in qids}
        yield from (_plan(planner, approval, is_export) for approval in chunk)


def _plan(planner: Planner, approval: Approval, is_export: bool) -> Planned:
    # Whatever the settings name, a file of commands can be run on Wikidata.
    if is_export and (obstacle := model_labelled(approval)):
        return stopped(approval, RowState.HELD, *obstacle)
    try:
        row = planner.plan(approval)
    except SourceUnavailableError as error:
        return stopped(approval, RowState.FAILED, str(error), "Try again later.")
    if row.state == RowState.READY:
        planner.history.add(new_edit(approval, row.plan, EditState.PLANNED))
    return row
