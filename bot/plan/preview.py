"""The plan for one row, for the review page: the dry run itself, on that row and those that bear on it."""

from collections.abc import Mapping
from contextlib import closing
from functools import cache

from msgspec.structs import replace

from bot.journal.edits import EditState, Journal, new_edit
from bot.journal.history import History
from bot.plan.checks import LiveChecks
from bot.plan.dry_run import Fetch, dry_run, items_in
from bot.plan.edit import Plan
from bot.plan.wording import changes
from bot.wiki.reader import Reader
from entities.item import Item
from entities.live.source import LiveSource
from entities.source import Source
from linker.linking import Linker
from review.approvals import approvals_of, term_decisions
from review.model.approval import Approval, Preview, Previewer
from review.queue.pages import entry
from review.store.neighbours import new_rows_like, rows_on_item
from workspace.folder import Workspace

_NO_REFERENCES = "The index holds no references: statements that the item already has may also gain the source."


def previewer(workspace: Workspace, source: Source) -> Previewer:
    settings = workspace.settings

    # The page serves from several threads, and a connection belongs to one.
    def reopened() -> Workspace:
        own = Workspace(workspace.root)
        own.settings = settings
        return own

    @cache
    def linker() -> Linker:
        with reopened() as own:
            return Linker(source, term_decisions(own))

    def preview(approval: Approval) -> Preview:
        with reopened() as own:
            if settings.id_map or not isinstance(source, LiveSource):
                return _preview(own, approval, items_in(source), None)
            with closing(Reader(settings)) as reader:
                return _preview(own, approval, reader.items, LiveChecks(settings, reader, linker()))

    return preview


def _preview(workspace: Workspace, approval: Approval, fetch: Fetch, live: LiveChecks | None) -> Preview:
    items = fetch([approval.qid]) if approval.qid else {}
    if not approval.label and approval.qid in items:  # the decision will record the label that the reviewer sees
        approval = replace(approval, label=items[approval.qid].label)
    earlier, history = _context(workspace, approval)
    *_, row = dry_run(workspace, [*earlier, approval], history, _knowing(items, fetch), live)
    is_partial = row.item is not None and not row.item.is_whole
    return Preview(tuple(changes(row.plan)), row.plan.held, _NO_REFERENCES if is_partial else "")


def _context(workspace: Workspace, approval: Approval) -> tuple[list[Approval], History]:
    """Returns the rows about the same person that are planned before this one, and the edits made for any such row."""
    db, journal = workspace.db, Journal(workspace.db, workspace.settings.api_url)
    rows = rows_on_item(db, approval.qid) if approval.qid else new_rows_like(db, approval.record)
    others = {one.id: one for one in approvals_of(workspace, rows) if one.id != approval.id}
    edits = journal.edits_about([approval.id, *(one.id for one in rows)], approval.qid)
    place = entry(workspace, approval.id).cursor
    earlier = [others[one.id] for one in rows if one.id in others and one.cursor < place]
    if not approval.qid:
        creates = History(new_edit(one, Plan(), EditState.PLANNED) for one in earlier if not one.qid)
        twins = {twin.edit.approval for twin in creates.twins(approval)}
        earlier = [one for one in earlier if one.id in twins]
    return earlier, History(edits, {approval.id, *others})


def _knowing(items: Mapping[str, Item], fetch: Fetch) -> Fetch:
    return lambda qids: {**items, **(fetch(rest) if (rest := [qid for qid in qids if qid not in items]) else {})}
