"""Wires the writer to the terminal, for `plan`, `write`, `run` and `undo`."""

from collections import Counter
from collections.abc import Iterable
from getpass import getpass

from bot.journal.outcomes import RowState
from bot.plan.planner import Planned
from bot.plan.wording import changes, held_in_words
from bot.wiki.credentials import find_credentials
from bot.wiki.pace import Pace
from bot.wiki.session import Session
from bot.wiki.summaries import editgroups_url
from bot.write.online import Online
from bot.write.writer import Writer
from minoritybot.terminal import is_interactive, show, tell
from review.model.approval import Held
from workspace.folder import Workspace
from workspace.output.plurals import counted


def open_session(workspace: Workspace, may_ask: bool) -> Session:
    ask = _ask_password if may_ask and is_interactive() else None
    return Session(workspace.settings, find_credentials(workspace, ask))


def write_approved(online: Online, session: Session, pace: Pace, limit: int | None) -> list[str]:
    """Shows each row as it is done, and returns the problems."""
    written = Writer(online, session, pace, _show_briefly).write(limit)
    done = written.states[RowState.WRITTEN]
    totals = [f"{counted(done, 'edit')} made, {counted(written.created, 'item')} created"]
    totals += tally(written.states, RowState.WRITTEN)
    totals += [f"{written.left:,} left for the next run"] if written.left else []
    show(f"{'; '.join(totals)}.")
    if written.sent:
        is_wikidata = online.workspace.settings.wiki == "wikidata"
        show(f"Batch {written.batch}{f': {editgroups_url(written.batch)}' if is_wikidata else ''}")
    failed = written.states[RowState.FAILED]
    return written.problems + [f"{counted(failed, 'row')} failed. 'minoritybot status --held' says why."] * bool(failed)


def tally(states: Counter[RowState], leave_out: RowState) -> list[str]:
    return [f"{states[state]:,} {state}" for state in RowState if states[state] and state != leave_out]


def show_plan(row: Planned) -> None:
    """A dry run sends nothing back, so it must not say that it did."""
    state = "would go back to review" if row.state == RowState.SENT_BACK else row.state.value
    action = ("edit" if row.plan.qid else "create") if row.state == RowState.READY else state
    lines = [_heading(row, action), *(f"  + {change}" for change in changes(row.plan)), *_held(row.plan.held)]
    show("\n".join(lines))


def _show_briefly(row: Planned) -> None:
    plan, action = row.plan, row.state.value
    if row.state == RowState.WRITTEN:
        figures = f"{counted(len(plan.statements), 'statement')}, {counted(plan.reference_count, 'reference')}"
        action = f"{'edited' if row.item else 'created'} ({figures})"
    show("\n".join([_heading(row, action), *_held(plan.held)]))


def _heading(row: Planned, action: str) -> str:
    record = row.approval.record
    place = ", ".join(filter(None, (row.plan.qid, f"{row.approval.catalogue.name} row {record.row}")))
    return f"{record.name} ({place}): {action}"


def _held(held: Iterable[Held]) -> list[str]:
    return [f"  - {held_in_words(one)}" for one in held]


def _ask_password(account: str) -> str:
    tell("The password is used for this run only, and is not stored.")
    return getpass(f"Bot password of {account}: ").strip()
