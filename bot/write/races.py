"""Repairs an edit that crossed someone else's.

`baserevid` is no lock: the wiki merges, and so keeps a value twice or drops the other editor's change to a statement.
"""

from bot.journal.edits import Edit, EditState
from bot.plan.traces import is_built_on, own_statement
from bot.wiki.pace import Pace
from bot.wiki.replies import RefusedError, TryAgainError, UnclearError
from bot.wiki.session import Session
from bot.wiki.summaries import editgroups_link
from bot.write.online import Online
from entities.item import Item


def repair(online: Online, session: Session, pace: Pace, edit: Edit) -> str:
    """Leaves the edit `SAVED` if it did no harm, else `WITHDRAWN`. Returns what a person must look at, if anything."""
    problem = ""
    item = online.reader.item(edit.qid)
    if item and item.qid == edit.qid and item.revision < edit.revision:
        raise TryAgainError(f"the wiki does not show the last edit to {edit.qid} yet")
    if edit.state == EditState.WITHDRAWING and item and not _is_present(edit, item):
        edit.state = EditState.WITHDRAWN
    elif item is None or not _is_present(edit, item) or not _collided(online, edit):
        edit.state = EditState.SAVED
    elif item.qid == edit.qid and not _is_built_on(edit, item) and _withdraw(online, session, pace, edit, item):
        edit.state = EditState.WITHDRAWN
    else:
        edit.state = EditState.SAVED
        problem = f"The edit to {edit.qid} crossed someone else's and could not be undone. Look at the item's history."
    online.save(edit)
    return problem


def _is_present(edit: Edit, item: Item) -> bool:
    return any(own_statement(fact, item) for fact in (*edit.plan.statements, *edit.plan.sourced))


def _is_built_on(edit: Edit, item: Item) -> bool:
    """The wiki's undo removes a statement even if someone has added a reference to it."""
    own = ((fact, own_statement(fact, item)) for fact in edit.plan.statements)
    return any(found and is_built_on(fact, found, edit.plan.rank_of(fact)) for fact, found in own)


def _collided(online: Online, edit: Edit) -> bool:
    """Whether the other edits touched a property that this one did."""
    planned_on = online.reader.item_at(edit.qid, edit.base_revision)
    landed_on = online.reader.item_at(edit.qid, edit.revision, before=True)
    if planned_on is None or landed_on is None:
        return True
    touched = {fact.prop for fact in (*edit.plan.statements, *edit.plan.sourced)}
    return any(planned_on.statements.get(prop) != landed_on.statements.get(prop) for prop in touched)


def _withdraw(online: Online, session: Session, pace: Pace, edit: Edit, seen: Item) -> bool:
    session.log_in()
    edit.state = EditState.WITHDRAWING
    online.journal.save(edit)
    summary = f"undo own edit, which crossed another editor's {editgroups_link(edit.batch)}"
    # For an undo, `baserevid` is a lock. Without it, one that lands late would take away the edit that follows.
    undo = {"undo": edit.revision, "baserevid": seen.revision, "summary": summary}
    pace.count_edit()
    try:
        session.send({"action": "edit", "title": online.reader.title_of(edit.qid), **undo})
    except UnclearError as error:
        raise TryAgainError(str(error)) from None  # an undo that is sent twice is refused the second time
    except RefusedError:
        item = online.reader.item(edit.qid)
        return item is not None and not _is_present(edit, item)
    return True
