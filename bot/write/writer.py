"""Writes the approved rows: plan afresh, record the intent, send once, record the result."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from bot.journal.backlog import Backlog
from bot.journal.edits import UNSETTLED, Edit, EditState, new_edit
from bot.journal.history import History
from bot.journal.outcomes import RowState
from bot.plan.checks import is_rehearsal
from bot.plan.planned import Planned, TakeBack, stopped, waiting_for
from bot.plan.planner import Planner
from bot.plan.take_back import plan_take_back
from bot.wiki.pace import Pace
from bot.wiki.payload import edit_data
from bot.wiki.reader import Pulse
from bot.wiki.replies import RefusedError, StopError, TryAgainError, UnclearError, blocked
from bot.wiki.session import Session
from bot.wiki.summaries import summary
from bot.write.handover import find_handed_over
from bot.write.online import Online
from bot.write.races import repair
from bot.write.settle import settle
from bot.write.trial import TRIAL_EDITS, TRIAL_IS_OVER, remember_account
from entities.source import SourceUnavailableError
from review.approvals import approval as current_approval
from review.model.approval import Approval

FAILURES_IN_A_ROW = 5
# Unattended, a take-back is unusually large beyond both of these, or beyond half of the items and a handful.
USUAL_TAKE_BACKS, USUAL_SHARE, HANDFUL = 10, 0.05, 4


@dataclass
class Written:
    batch: str = ""
    sent: int = 0  # edits that were saved, or may have been
    created: int = 0
    taken_back: int = 0  # edits that removed something
    leftovers: int = 0  # what should go, and the bot may not remove
    states: Counter[RowState] = field(default_factory=Counter)
    left: int = 0  # rows that were not reached
    problems: list[str] = field(default_factory=list)  # each is a reason for the alarm


class Writer:
    def __init__(self, online: Online, session: Session, pace: Pace, report: Callable[[Planned], None]) -> None:
        self._online, self._journal = online, online.journal
        self._session, self._pace, self._report = session, pace, report
        self._result = Written()

    def write(self, limit: int | None = None, is_attended: bool = True) -> Written:
        result = self._result
        try:
            self._catch_up()
            self._write_rows(Backlog(self._online.workspace, self._journal), limit, is_attended)
            self._catch_up(is_first=False)
        except (StopError, SourceUnavailableError) as error:
            result.problems.append(str(error))
        if unsettled := self._journal.edits(*UNSETTLED):
            minutes = self._online.workspace.settings.settle_minutes
            result.problems.append(
                f"It is not known whether the wiki saved: {'; '.join(edit.name for edit in unsettled)}. "
                f"Nothing is sent twice; a run after {minutes:g} minutes settles it."
            )
        return result

    def _catch_up(self, is_first: bool = True) -> None:
        settle(self._online, self._journal.edits(EditState.SENT))
        for edit in self._journal.edits(EditState.RACED, EditState.WITHDRAWING):
            self._check_may_edit()
            self._repair(edit)
        if is_first:
            find_handed_over(self._online)

    def _write_rows(self, backlog: Backlog, limit: int | None, is_attended: bool) -> None:
        online, result = self._online, self._result
        result.problems += backlog.unreadable.values()
        result.left = len(backlog.due)
        self._check_may_edit()  # also with nothing to write: the operator must hear of a complaint
        history = backlog.history()
        orders = self._due_take_backs(backlog, history, is_attended)
        if backlog.due or orders:
            self._pace.patiently(self._session.log_in)
            remember_account(online.workspace, self._session.account, self._session.has_flag)
        rehearsal = is_rehearsal(online.workspace.settings)
        planner = Planner(self._journal, history, online.view, online.reader.item, rehearsal)
        blocked = set()
        for order in orders:
            if self._must_end(limit):
                return
            row = self._pace.patiently(partial(self._take_back, planner, order))
            if row:
                backlog.note_take_back(order, row)
                self._report(row)
                result.taken_back += row.state == RowState.WRITTEN
                result.states[RowState.FAILED] += row.state == RowState.FAILED
            if not row or row.state not in (RowState.WRITTEN, RowState.COMPLETE):
                blocked.add(order.row.id)
        failures = 0
        for approval in (one for one in backlog.due if one.id not in blocked):
            if self._must_end(limit):
                return
            sent_before = result.sent
            if row := self._pace.patiently(partial(self._attempt, planner, approval)):
                backlog.act_on(row)
                result.states[row.state] += 1
                self._report(row)
                is_unclear = row.state == RowState.WAITING and result.sent > sent_before
                failures = failures + 1 if is_unclear or row.state == RowState.FAILED else 0
            result.left -= 1
            if failures == FAILURES_IN_A_ROW:
                raise StopError(f"Stopped after {failures} failures in a row. The next run starts with other rows.")

    def _must_end(self, limit: int | None) -> bool:
        return (limit is not None and self._result.sent >= limit) or self._pace.is_out_of_time

    def _due_take_backs(self, backlog: Backlog, history: History, is_attended: bool) -> list[TakeBack]:
        """Notes them all, and returns those that need an edit or wait for one."""
        orders = backlog.take_backs(history, self._online.reader.items)
        items = self._online.reader.items(order.qid for order in orders)
        rows = [plan_take_back(order, items.get(order.qid), history) for order in orders]
        for order, row in zip(orders, rows, strict=True):
            backlog.note_take_back(order, row)
            self._result.leftovers += len(row.leftovers)
        count, written = sum(row.state == RowState.READY for row in rows), len(history.rows)
        is_large = count > max(USUAL_TAKE_BACKS, USUAL_SHARE * written) or count > max(HANDFUL, written / 2)
        if is_large and not is_attended:
            raise StopError(
                f"The tables and the review now take back statements from {count:,} items, which is unusual, so "
                "nothing was written. Look at 'minoritybot plan'. If it is right, run 'minoritybot write'."
            )
        return [order for order, row in zip(orders, rows, strict=True) if row.state != RowState.COMPLETE]

    def _take_back(self, planner: Planner, order: TakeBack) -> Planned | None:
        self._pace.wait_for_turn()
        self._session.log_in()
        if current_approval(self._online.workspace, order.row.id) != planner.history.approved.get(order.row.id):
            return None  # a reviewer has just changed the row
        row = plan_take_back(order, self._online.reader.item(order.qid), planner.history)
        if row.state != RowState.READY:
            return row
        pulse = self._check_may_edit()
        self._check_trial()
        return replace(self._send(planner, row, pulse), take_back=order, leftovers=row.leftovers)

    def _attempt(self, planner: Planner, listed: Approval) -> Planned | None:
        # The wait comes before the reads, so that they are fresh when the edit is sent.
        self._pace.wait_for_turn()
        self._session.log_in()
        approval = current_approval(self._online.workspace, listed.id)
        if approval is None:
            return None
        try:
            row = planner.plan(approval)
            if row.state != RowState.READY:
                return row
            pulse = self._check_may_edit()
            self._check_trial()
            if current_approval(self._online.workspace, approval.id) != approval:
                raise TryAgainError(f"a reviewer has just changed the row of {approval.record.name}", 0)
            return self._send(planner, row, pulse)
        except SourceUnavailableError as error:
            return stopped(approval, RowState.FAILED, str(error), "The next run tries again.")

    def _send(self, planner: Planner, row: Planned, pulse: Pulse) -> Planned:
        edit = self._intend(row, pulse)
        planner.history.add(edit)
        try:
            reply = self._session.send(self._request(row, edit))
        except UnclearError:
            reply = None
        except TryAgainError, StopError:
            self._journal.forget(edit)
            raise
        except RefusedError as error:
            self._journal.forget(edit)
            self._pace.count_edit()
            return self._refused(planner, row, error)
        self._pace.count_edit()
        if reply and "nochange" in reply["entity"]:
            self._journal.forget(edit)
            return replace(row, state=RowState.COMPLETE)
        self._result.sent += 1
        if reply:
            edit.qid, edit.revision = reply["entity"]["id"], reply["entity"]["lastrevid"]
            edit.state = EditState.RACED if "conflict-patched" in str(reply.get("warnings")) else EditState.SAVED
            self._online.save(edit)
        else:
            settle(self._online, [edit])
        planner.history.add(edit)
        return self._concluded(planner, row, edit)

    def _concluded(self, planner: Planner, row: Planned, edit: Edit) -> Planned:
        if edit.state == EditState.RACED:
            self._repair(edit)
            planner.history.add(edit)
        if edit.state in (EditState.WITHDRAWN, EditState.LOST):
            self._result.sent -= 1
            raise TryAgainError(f"the edit for {edit.name} was {edit.state}", 0)
        if edit.state == EditState.SENT:
            return waiting_for(row.approval, [edit]) or row
        self._result.created += edit.is_create
        return replace(row, state=RowState.WRITTEN, plan=replace(row.plan, qid=edit.qid))

    def _intend(self, row: Planned, pulse: Pulse) -> Edit:
        self._result.batch = self._result.batch or self._journal.open_batch(self._session.account)
        edit = new_edit(row.approval, row.plan, EditState.SENT)
        edit.batch, edit.sent, edit.edit_count = self._result.batch, pulse.time, pulse.edit_count
        edit.base_revision = row.item.revision if row.item else 0
        self._journal.save(edit)
        return edit

    def _request(self, row: Planned, edit: Edit) -> dict[str, object]:
        target = {"new": "item"} if edit.is_create else {"id": edit.qid, "baserevid": edit.base_revision}
        return {
            "action": "wbeditentity",
            **target,
            "data": json.dumps(edit_data(row.plan, row.item, self._online.reader.ids)),
            "summary": summary(edit.marker, edit.batch, row.plan),
        }

    def _refused(self, planner: Planner, row: Planned, error: RefusedError) -> Planned:
        if error.is_unknown_language and "mul" in row.plan.labels and self._online.checks.give_up_mul():
            raise TryAgainError("this wiki seems to have no 'mul' labels", 0)
        if not error.clashes_with or row.plan.removal:
            plan = row.plan.withheld(f"the wiki refused the edit: {error}", "Mend the cause; the next run tries again.")
            return replace(row, state=RowState.FAILED, plan=plan)
        if row.plan.qid and row.plan.descriptions and not row.plan.article:
            reason = f"{error.clashes_with} has the same label and description, and may be a duplicate"
            plan = replace(row.plan, descriptions={}).holding("description", reason, "Compare the two items.")
            if not plan.changes_something:
                return replace(row, state=RowState.COMPLETE, plan=plan)
            if not plan.labels:
                return self._send(planner, replace(row, plan=plan), self._check_may_edit())
        reason = f"{error.clashes_with} already has this label and description, or this article"
        doubt = replace(self._online.checks.doubt_about(error.clashes_with, reason), key=f"{error.clashes_with}:clash")
        remedy = "If it is someone else, add a date or an occupation that tells them apart."
        return planner.with_doubts(replace(row, state=RowState.HELD, plan=row.plan.withheld(reason, remedy)), [doubt])

    def _repair(self, edit: Edit) -> None:
        if problem := self._pace.patiently(partial(repair, self._online, self._session, self._pace, edit)):
            self._result.problems.append(problem)

    def _check_may_edit(self) -> Pulse:
        pulse = self._online.reader.pulse(self._session.account)
        if pulse.block_reason is not None:
            raise blocked(pulse.block_reason)
        if pulse.stop_text:
            raise StopError(
                f"The page {pulse.stop_page} stops the bot: '{pulse.stop_text[:200]}'. Answer, then blank it."
            )
        return pulse

    def _check_trial(self) -> None:
        if not self._session.has_flag and self._journal.count_sent_by(self._session.account) >= TRIAL_EDITS:
            raise StopError(TRIAL_IS_OVER)
