"""The plan for one row, for the review page."""

import sys
from collections.abc import Collection, Mapping
from contextlib import closing

from msgspec.structs import replace

from bot.journal.edits import Journal
from bot.journal.history import History
from bot.plan.dry_run import dry_run, items_in
from bot.plan.wording import changes
from bot.wiki.reader import Reader
from entities.item import Item
from entities.live.source import LiveSource
from entities.source import Source
from review.model.approval import Approval, Preview, Previewer
from workspace.folder import Workspace

_NO_REFERENCES = "The index holds no references: statements that the item already has may also gain the source."


def previewer(workspace: Workspace, source: Source) -> Previewer:
    settings = workspace.settings

    def read_whole(qids: Collection[str]) -> Mapping[str, Item]:
        with closing(Reader(settings)) as reader:
            return reader.items(qids)

    fetch = read_whole if isinstance(source, LiveSource) and not settings.id_map else items_in(source)

    def preview(approval: Approval) -> Preview:
        items = fetch([approval.qid]) if approval.qid else {}
        latest = approval if approval.decision else _as_if_stored(approval, items.get(approval.qid))

        def fetch_rest(qids: Collection[str]) -> Mapping[str, Item]:
            rest = [qid for qid in qids if qid != approval.qid]
            return {**items, **(fetch(rest) if rest else {})}

        # The page serves from several threads, and a connection belongs to one.
        with Workspace(workspace.root) as own:
            own.settings = settings
            history = History(Journal(own.db, settings.api_url).edits_about(approval))
            row = next(dry_run(own, [latest], history, fetch_rest))
        is_partial = row.item is not None and not row.item.is_whole
        return Preview(tuple(changes(row.plan)), row.plan.held, _NO_REFERENCES if is_partial else "")

    return preview


def _as_if_stored(approval: Approval, item: Item | None) -> Approval:
    """The choice will come after every doubt that was raised, and record the label that the reviewer sees."""
    return replace(approval, decision=sys.maxsize, label=item.label if item else "")
