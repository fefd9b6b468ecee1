"""Wires the writer to the terminal, for `plan`, `write`, `run` and `undo`."""

from collections import Counter
from collections.abc import Callable, Iterable
from getpass import getpass

from bot.journal.outcomes import RowState
from bot.plan.planned import Planned
from bot.plan.wording import action_in_words, changes, held_in_words, leftover_in_words, removals
from bot.planning import WholePlan
from bot.wiki.credentials import find_credentials
from bot.wiki.pace import Pace
from bot.wiki.session import Session
from bot.wiki.summaries import editgroups_url
from bot.write.online import Online
from bot.write.undo import Undone, undo_batch
from bot.write.writer import Writer
from minoritybot.terminal import is_interactive, show, tell
from review.model.approval import Held
from workspace.folder import Workspace
from workspace.output.plurals import counted


def open_session(workspace: Workspace, may_ask: bool) -> Session:
    ask = _ask_password if may_ask and is_interactive() else None
    return Session(workspace.settings, find_credentials(workspace, ask))


def write_approved(
    online: Online,
    session: Session,
    pace: Pace,
    limit: int | None,
    is_attended: bool = True,
    report: Callable[[Planned], None] | None = None,
) -> list[str]:
    """Reports each row as it is done, and returns the problems."""
    written = Writer(online, session, pace, report or show_briefly).write(limit, is_attended)
    done = written.states[RowState.WRITTEN]
    totals = [f"{counted(done, 'edit')} made, {counted(written.created, 'item')} created"]
    totals += [f"{written.taken_back:,} more to take something back"] if written.taken_back else []
    totals += tally(written.states, RowState.WRITTEN)
    totals += [f"{written.left:,} left for the next run"] if written.left else []
    show(f"{'; '.join(totals)}.")
    if written.leftovers:
        show(f"Not the bot's to remove: {written.leftovers:,}. 'minoritybot status' has a request for each.")
    if written.sent:
        is_wikidata = online.workspace.settings.wiki == "wikidata"
        show(f"Batch {written.batch}{f': {editgroups_url(written.batch)}' if is_wikidata else ''}")
    failed = written.states[RowState.FAILED]
    return written.problems + [f"{counted(failed, 'row')} failed. 'minoritybot status --held' says why."] * bool(failed)


def undo_written(online: Online, session: Session, pace: Pace, batch: str) -> Undone:
    undone = undo_batch(online, session, pace, batch)
    show(f"{counted(len(undone.taken_back), 'edit')} taken back.")
    if undone.already_gone:
        show(f"{counted(undone.already_gone, 'edit')} had been taken back before, so nothing was sent for that.")
    for line in undone.left:
        show(f"Left, since someone has built on it: {line}")
    if undone.created:
        show("Only an administrator can delete the items that the batch created:")
    for edit in undone.created:
        show(f"  {edit.qid} {edit.name} {online.workspace.settings.item_url(edit.qid)}")
    return undone


def plan_in_short(whole: WholePlan) -> str:
    ready = whole.ready
    states = Counter(row.state for row in whole.rows if not row.take_back)
    counts = [f"{counted(len(ready), 'edit')} planned, {sum(not row.plan.qid for row in ready):,} for a new item"]
    if taking_back := sum(bool(row.plan.removal) for row in ready):
        counts.append(f"{taking_back:,} to take something back")
    counts += [f"{whole.finished:,} finished before"] if whole.finished else []
    summary = "; ".join([*counts, *tally(states, RowState.READY)])
    # Only an export sends rows back.
    return f"{summary if whole.file else summary.replace(RowState.SENT_BACK, 'to go back to review')}."


def tally(states: Counter[RowState], leave_out: RowState) -> list[str]:
    return [f"{states[state]:,} {state}" for state in RowState if states[state] and state != leave_out]


def show_plan(row: Planned, is_sent_back: bool = False) -> None:
    """A dry run sends nothing back, so it must not say that it did."""
    if row.take_back and not (row.plan.removal or row.leftovers or row.plan.held):
        return
    added = (f"  + {change}" for change in changes(row.plan))
    show("\n".join([_heading(row, action_in_words(row, is_sent_back)), *added, *_removed(row), *_held(row.plan.held)]))


def _removed(row: Planned) -> list[str]:
    removed = [f"  x remove {part}" for part in removals(row.plan)]
    return removed + [f"  ! {leftover_in_words(one)}" for one in row.leftovers]


def show_briefly(row: Planned) -> None:
    plan, action = row.plan, row.state.value
    if row.take_back and row.state == RowState.WRITTEN:
        action = f"taken back, as {row.take_back.reason}"
    elif row.state == RowState.WRITTEN:
        figures = f"{counted(len(plan.statements), 'statement')}, {counted(plan.reference_count, 'reference')}"
        action = f"{'edited' if row.item else 'created'} ({figures})"
    show("\n".join([_heading(row, action), *_removed(row), *_held(plan.held)]))


def _heading(row: Planned, action: str) -> str:
    record = row.approval.record
    place = ", ".join(filter(None, (row.plan.qid, f"{row.approval.catalogue.name} row {record.row}")))
    return f"{record.name} ({place}): {action}"


def _held(held: Iterable[Held]) -> list[str]:
    return [f"  - {held_in_words(one)}" for one in held]


def _ask_password(account: str) -> str:
    tell("The password is used for this run only, and is not stored.")
    return getpass(f"Bot password of {account}: ").strip()
