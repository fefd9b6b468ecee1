"""The plan for one row, for the review page: the dry run itself, on that row and those that bear on it."""

from collections.abc import Collection, Mapping
from contextlib import closing
from functools import cache

from msgspec.structs import replace

from bot.journal.edits import Journal
from bot.journal.history import History
from bot.plan.checks import LiveChecks
from bot.plan.dry_run import dry_run
from bot.plan.take_back import take_backs
from bot.plan.view import Fetch, View, view_of
from bot.plan.wording import changes, removals
from bot.wiki.reader import Reader
from entities.item import Item
from entities.live.source import LiveSource
from entities.source import Source
from linker.linking import Linker
from review.approvals import approvals_of, term_decisions
from review.model.approval import Approval, Preview, Previewer
from review.queue.pages import entry
from review.store.entries import entries_by_id
from review.store.lookalikes import lookalikes_of
from review.store.neighbours import rows_on_item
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

    offline = view_of(source)

    def preview(approval: Approval) -> Preview:
        with reopened() as own:
            if settings.id_map or not isinstance(source, LiveSource):
                return _preview(own, approval, offline)
            with closing(Reader(settings)) as reader:
                checks = LiveChecks(settings, reader, linker())
                return _preview(own, approval, View(reader.items, offline.background, checks))

    return preview


def _preview(workspace: Workspace, approval: Approval, view: View) -> Preview:
    items = view.fetch([approval.qid]) if approval.qid else {}
    if not approval.label and approval.qid in items:  # the decision will record the label that the reviewer sees
        approval = replace(approval, label=items[approval.qid].label)
    earlier, history = _context(workspace, approval)
    view = view._replace(fetch=_knowing(items, view.fetch))
    orders = take_backs(workspace, history, view.fetch)
    planned = dry_run(workspace, [*earlier, approval], history, view, orders)
    *taken_back, row = (one for one in planned if one.approval.id == approval.id)
    removed = [f"remove from {one.plan.qid}: {part}" for one in taken_back for part in removals(one.plan)]
    is_partial = row.item is not None and not row.item.is_whole
    return Preview((*removed, *changes(row.plan)), row.plan.held, _NO_REFERENCES if is_partial else "")


def _context(workspace: Workspace, approval: Approval) -> tuple[list[Approval], History]:
    """Returns the rows about the same person that are planned before this one, and the edits made for any such row."""
    db, journal = workspace.db, Journal(workspace.db, workspace.settings.api_url)
    near = entries_by_id(db, [one.id for one in lookalikes_of(db, [approval.id])[approval.id]])
    for qid in filter(None, {approval.qid, *(edit.qid_now for edit in journal.edits_about([approval.id], ""))}):
        near |= {one.id: one for one in rows_on_item(db, qid)}
    rows = sorted((one for one in near.values() if one.id != approval.id), key=lambda one: one.cursor)
    others = {one.id: one for one in approvals_of(workspace, rows)}
    edits = journal.edits_about([approval.id, *near], approval.qid)
    place = entry(workspace, approval.id).cursor
    earlier = [others[one.id] for one in rows if one.id in others and one.cursor < place]
    return earlier, History(edits, [*others.values(), approval])


def _knowing(items: Mapping[str, Item], fetch: Fetch) -> Fetch:
    def known_first(qids: Collection[str]) -> dict[str, Item]:
        rest = [qid for qid in qids if qid not in items]
        return {qid: items[qid] for qid in qids if qid in items} | dict(fetch(rest) if rest else {})

    return known_first
