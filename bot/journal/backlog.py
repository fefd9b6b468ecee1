"""The approved rows that still need work, and the record of what became of each."""

from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from bot.journal.edits import Journal
from bot.journal.history import History
from bot.journal.outcomes import (
    Outcome,
    RowState,
    drop_outcomes,
    keep_leftovers,
    load_outcomes,
    save_leftovers,
    save_outcomes,
)
from bot.plan.checks import is_rehearsal
from bot.plan.others import advice
from bot.plan.planned import Planned, TakeBack
from bot.plan.take_back import still_to_remove, take_backs
from bot.plan.totals import arriving_cells
from bot.plan.view import Fetch
from catalogues.load import load_catalogue
from review.approvals import approvals
from review.decisions import send_back, set_problem
from review.model.approval import Approval
from review.store.catalogues import known_catalogues
from review.store.intake import sync_catalogue
from review.store.lookalikes import compare_fresh_rows
from review.store.merges import note_merge
from review.store.properties import stored_properties
from workspace.database import transaction
from workspace.errors import InputError
from workspace.folder import Workspace

_FINISHED = (RowState.WRITTEN, RowState.COMPLETE)


def reread_tables(workspace: Workspace) -> dict[str, str]:
    """A row may have been changed or withdrawn since it was linked. Returns, by catalogue, why one cannot be read."""
    unreadable = {}
    for info in known_catalogues(workspace):
        try:
            if info.path:
                table = load_catalogue(Path(info.path), info.sheet or None, fetch=stored_properties(workspace))
                sync_catalogue(workspace, table)
        except (InputError, OSError) as error:
            unreadable[info.name] = f"Nothing of {info.name} is written, since its table cannot be read: {error} "
            unreadable[info.name] += f"If it is gone for good: minoritybot forget {info.name}"
    with transaction(workspace.db):
        compare_fresh_rows(workspace.db)  # those of an older workspace, whose tables may be gone
    return unreadable


class Backlog:
    def __init__(self, workspace: Workspace, journal: Journal) -> None:
        self._workspace, self._journal = workspace, journal
        self._api_url = workspace.settings.api_url
        self.unreadable = reread_tables(workspace)
        self._every = every = list(approvals(workspace))
        self._ids = {approval.id for approval in every}
        self._before = load_outcomes(workspace.db, self._api_url)
        drop_outcomes(workspace.db, self._api_url, self._before.keys() - self._ids)
        due = [one for one in every if one.catalogue.name not in self.unreadable and not self._is_finished(one)]
        # Rows that were stuck last time come last, so that they cannot use up every run.
        self.due = sorted(due, key=self._was_stuck)
        self.finished = [self._before[one.id] for one in every if self._is_finished(one)]

    def history(self) -> History:
        return History(self._journal.edits(), self._every)

    def take_backs(self, history: History, fetch: Fetch) -> list[TakeBack]:
        """A table that cannot be read is no order to remove anything."""
        found = take_backs(self._workspace, history, fetch)
        keep_leftovers(self._workspace.db, self._api_url, {(one.row.id, one.qid) for one in found})
        return [one for one in found if one.row.catalogue.name not in self.unreadable]

    def note_take_back(self, order: TakeBack, row: Planned) -> None:
        """Until the edit is made, its parts are listed too."""
        waiting = still_to_remove(row.plan) if row.state != RowState.WRITTEN else []
        save_leftovers(self._workspace.db, self._api_url, order.row.id, order.qid, (*row.leftovers, *waiting))

    def note(self, rows: Sequence[Planned], is_checked: bool = True) -> None:
        """`is_checked`: the states come from the live wiki, so a finished row need not be looked at again."""
        outcomes = [
            Outcome(
                row.approval.id,
                row.approval.record.name,
                self._state_of(row),
                self._digest(row.approval) if is_checked and row.state in _FINISHED and not row.look_again else "",
                row.plan.held,
                row.plan.qid,
                arriving_cells(row),
            )
            for row in rows
        ]
        save_outcomes(
            self._workspace.db, self._api_url, (one for one in outcomes if one != self._before.get(one.approval))
        )
        self._before |= {one.approval: one for one in outcomes}
        for row in () if is_rehearsal(self._workspace.settings) else rows:
            if row.item and row.approval.qid not in ("", row.item.qid):
                note_merge(self._workspace.db, row.approval.decision, row.item.qid)

    def note_planned(self, planned: Sequence[Planned], is_exported: bool, is_checked: bool) -> None:
        """A dry run leaves the review as it is. An export is the last step, and so acts as `write` does."""
        for row in planned:
            if row.take_back:
                self.note_take_back(row.take_back, row)
        rows = [row for row in planned if not row.take_back]
        if is_exported:
            rows = [replace(row, state=RowState.HANDED_OVER) if row.state == RowState.READY else row for row in rows]
        self.note([replace(row, state=RowState.HELD) if row.doubts else row for row in rows], is_checked)
        for row in rows:
            if row.doubts and is_exported:
                self.act_on(row)

    def act_on(self, row: Planned) -> None:
        """Notes the outcome, and shows reviewers what they need to know of it."""
        with transaction(self._workspace.db):
            self.note([row])
            set_problem(
                self._workspace, row.approval.id, row.plan.held[0].reason if row.state == RowState.FAILED else ""
            )
            if row.doubts:
                self._journal.raise_doubts(row.approval, (doubt.key for doubt in row.doubts))
                candidates = {one.qid: one for doubt in row.doubts if (one := doubt.candidate)}
                reason = " ".join(
                    dict.fromkeys(filter(None, (f"{row.plan.held[0].reason}.", *map(advice, row.doubts))))
                )
                send_back(self._workspace, row.approval.id, reason, list(candidates.values()))

    def _state_of(self, row: Planned) -> RowState:
        """A row that was written stays so when a second look finds nothing to add."""
        before = self._before.get(row.approval.id)
        was_written = before is not None and before.state == RowState.WRITTEN
        return RowState.WRITTEN if was_written and row.state == RowState.COMPLETE else row.state

    def _is_finished(self, approval: Approval) -> bool:
        outcome = self._before.get(approval.id)
        return bool(outcome and outcome.digest and outcome.digest == self._digest(approval))

    def _was_stuck(self, approval: Approval) -> bool:
        outcome = self._before.get(approval.id)
        return outcome is not None and outcome.state not in (RowState.READY, RowState.WAITING)

    def _digest(self, approval: Approval) -> str:
        record, catalogue = replace(approval.record, row=0), replace(approval.catalogue, path="")
        parts = (replace(approval, record=record, catalogue=catalogue), self._workspace.settings.id_map)
        return blake2b(json.encode(parts, order="deterministic"), digest_size=8).hexdigest()
