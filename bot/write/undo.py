"""Takes back one batch."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from bot.journal.edits import UNSETTLED, Edit, EditState, Fate, Journal
from bot.plan.traces import fate_of, removable
from bot.wiki.pace import Pace
from bot.wiki.payload import removal_data
from bot.wiki.replies import RefusedError, StopError, TryAgainError, UnclearError
from bot.wiki.session import Session
from bot.wiki.summaries import editgroups_link
from bot.write.online import Online
from bot.write.races import repair
from bot.write.settle import settle
from entities.item import Item
from workspace.errors import InputError


@dataclass
class Undone:
    taken_back: list[Edit] = field(default_factory=list)
    already_gone: int = 0  # edits of which nothing was left to take back
    left: list[str] = field(default_factory=list)  # what others have built on
    created: list[Edit] = field(default_factory=list)  # only an administrator can delete these
    problems: list[str] = field(default_factory=list)
    sent: set[str] = field(default_factory=set)  # markers; a removal may land though its reply is lost


def check_batch(journal: Journal, batch: str) -> None:
    account = journal.account_of(batch)
    if account is None:
        raise InputError(f"This wiki has no batch '{batch}'. 'minoritybot status' lists the batches.")
    if not account:
        raise InputError(
            f"Batch {batch} went to QuickStatements, so undo it there or in EditGroups. If it was never run, "
            f"'minoritybot plan --release {batch}' takes its rows back."
        )


def undo_batch(online: Online, session: Session, pace: Pace, batch: str) -> Undone:
    edits, result = online.journal.edits_in(batch), Undone()
    settle(online, edits)
    created = online.reader.items((edit.qid for edit in edits if edit.is_create and edit.qid), "info")
    result.created = [
        edit for edit in edits if edit.qid in created and created[edit.qid].qid == edit.qid and edit.is_create
    ]
    summary = f"take back the bot's own additions of batch {batch} {editgroups_link(secrets.token_hex(6))}"
    try:
        # The latest first, since it may have built on an earlier one.
        for edit in reversed(edits):
            if edit.state in (EditState.RACED, EditState.WITHDRAWING):
                result.problems += filter(None, [pace.patiently(partial(repair, online, session, pace, edit))])
            if edit.state in UNSETTLED:
                result.problems.append(f"The edit for {edit.name} may still land. Run this again in a few minutes.")
            elif edit.state == EditState.SAVED and not (edit.is_create or edit.plan.removal):
                pace.patiently(partial(_undo, online, session, pace, edit, summary, result))
    except StopError as error:
        result.problems.append(str(error))
    return result


def _undo(online: Online, session: Session, pace: Pace, edit: Edit, summary: str, result: Undone) -> None:
    pace.wait_for_turn()
    session.log_in()
    if (item := online.reader.item(edit.qid)) is None:
        return
    untouched, built_on = removable(edit.plan, item)
    if data := removal_data(untouched, item, online.reader.ids):
        request = {"id": item.qid, "baserevid": item.revision, "data": json.dumps(data), "summary": summary}
        pace.count_edit()
        result.sent.add(edit.marker)
        try:
            with _marked_undone(online.journal, edit, item):
                reply = session.send({"action": "wbeditentity", **request})
        except UnclearError as error:
            raise TryAgainError(str(error)) from None  # removing twice removes once
        except RefusedError as error:
            result.problems.append(f"The wiki refused to take back the edit to {item.qid}: {error}")
            return
        if "conflict-patched" in str(reply.get("warnings")):
            result.problems.append(f"Someone edited {item.qid} at the same moment. Look at its history.")
    if data or edit.marker in result.sent:
        result.taken_back.append(edit)
    elif not built_on:
        result.already_gone += 1
    result.left += [f"{item.qid} {edit.name}: {fact.name} {fact}" for fact in built_on]


@contextmanager
def _marked_undone(journal: Journal, edit: Edit, item: Item) -> Iterator[None]:
    """The mark is stored before the request, and stays unless the wiki certainly refused."""
    before = edit.fate
    if before != Fate.UNDONE:
        # What someone else has removed must stay out even after a new decision, so that fate is kept.
        edit.fate = Fate.REVERTED if fate_of(edit.plan, item.qid, item) == Fate.REVERTED else Fate.UNDONE
    journal.save(edit)
    try:
        yield
    except RefusedError, StopError, TryAgainError:
        edit.fate = before
        journal.save(edit)
        raise
