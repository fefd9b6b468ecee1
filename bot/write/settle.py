"""Finds out what became of requests whose outcome is not known."""

from collections import defaultdict
from datetime import datetime, timedelta

from bot.journal.edits import Edit, EditState
from bot.wiki.reader import Contribution, Pulse
from bot.write.online import Online
from review.approvals import approval
from review.decisions import send_back
from workspace.database import transaction


def settle(online: Online, edits: list[Edit]) -> None:
    """Looks for each marker in its account's contributions. An edit that is not there yet stays `SENT`."""
    by_account = defaultdict(list)
    for edit in edits:
        if edit.state == EditState.SENT:
            by_account[online.journal.account_of(edit.batch) or ""].append(edit)
    for account, sent in by_account.items():
        # The time is taken first: whatever landed before it is in the list.
        pulse = online.reader.pulse(account)
        since = min(_time(edit.sent) for edit in sent) - timedelta(minutes=1)
        seen = list(online.reader.contributions(account, f"{since:%Y-%m-%dT%H:%M:%SZ}"))
        for edit in sent:
            _settle(online, edit, seen, pulse)


def _settle(online: Online, edit: Edit, seen: list[Contribution], pulse: Pulse) -> None:
    patience = timedelta(minutes=online.workspace.settings.settle_minutes)
    if landed := next((one for one in seen if edit.marker in one.comment), None):
        edit.qid, edit.revision = landed.title.rpartition(":")[2], landed.revid
        edit.state = EditState.SAVED if landed.parentid == edit.base_revision else EditState.RACED
        online.save(edit)
    elif _time(pulse.time) - _time(edit.sent) >= patience:
        # Edits to a deleted item leave the contributions, but stay in the account's count.
        vanished = pulse.edit_count - edit.edit_count > sum(one.timestamp >= edit.sent for one in seen)
        edit.state = EditState.LOST
        with transaction(online.workspace.db):
            online.journal.save(edit)
            if edit.is_create and vanished and approval(online.workspace, edit.approval):
                reason = "an item may have been created for this row and then deleted; look in the deletion log"
                send_back(online.workspace, edit.approval, reason)


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text)
