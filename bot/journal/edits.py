"""The durable record of every edit to one wiki: intended before it is sent, and settled afterwards."""

import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct, convert, json
from msgspec.structs import astuple, replace

from bot.plan.edit import Plan
from catalogues.record import Record
from entities.statement import same_page
from review.model.approval import Approval
from workspace.database import now


class EditState(StrEnum):
    PLANNED = "planned"  # in a dry run; never stored
    SENT = "sent"  # it may or may not have landed
    HANDED_OVER = "handed over"  # in a QuickStatements file
    RACED = "raced"  # saved, on top of an edit that the bot had not seen
    WITHDRAWING = "withdrawing"  # it collided with that edit, and its undo may have been sent
    SAVED = "saved"
    WITHDRAWN = "withdrawn"
    LOST = "lost"
    RELEASED = "released"


class Fate(StrEnum):
    STANDING = "standing"
    REVERTED = "reverted"
    UNDONE = "undone"
    TAKEN_BACK = "taken back"  # all of it, since the review no longer says so
    MERGED = "merged"
    DELETED = "deleted"


UNSETTLED = (EditState.SENT, EditState.RACED, EditState.WITHDRAWING)
WITHOUT_EFFECT = (EditState.WITHDRAWN, EditState.LOST, EditState.RELEASED)


class Edit(Struct, kw_only=True):
    """A row of the table `edits`, in the order of its columns."""

    marker: str
    batch: str = ""
    wiki: str = ""
    approval: str
    decision: int
    catalogue: str
    reviewer: str
    state: EditState
    is_create: bool
    qid: str
    merged_into: str = ""
    base_revision: int = 0
    revision: int = 0
    sent: str = ""
    edit_count: int = 0
    fate: Fate = Fate.STANDING
    checked: str = ""
    record: Record
    plan: Plan

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def qid_now(self) -> str:
        return self.merged_into or self.qid

    def lose(self, gone: Plan) -> None:
        """From now on the edit counts as if it had never held these parts."""
        self.plan = self.plan.without(gone)
        if not self.plan.changes_something:
            self.fate = Fate.TAKEN_BACK


def new_edit(approval: Approval, plan: Plan, state: EditState) -> Edit:
    return Edit(
        marker=f"mb-{secrets.token_hex(6)}",
        approval=approval.id,
        decision=approval.decision,
        catalogue=approval.catalogue.name,
        reviewer=approval.reviewer,
        state=state,
        is_create=not plan.qid,
        qid=plan.qid,
        record=replace(approval.record, cells={}, notes=""),
        plan=replace(plan, held=()),
    )


def wiki_key(api_url: str) -> str:
    return same_page(api_url)


_COLUMNS = Edit.__struct_fields__
_SAVE = (
    f"INSERT INTO edits ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))}) ON CONFLICT (marker) "
    f"DO UPDATE SET {', '.join(f'{column} = excluded.{column}' for column in _COLUMNS[1:])}"
)


class Journal:
    def __init__(self, db: sqlite3.Connection, api_url: str) -> None:
        self.db = db
        self.wiki = wiki_key(api_url)

    def open_batch(self, account: str) -> str:
        batch = secrets.token_hex(6)
        self.db.execute("INSERT INTO batches VALUES (?, ?, ?, ?)", (batch, self.wiki, account, now()))
        return batch

    def account_of(self, batch: str) -> str | None:
        """Empty for an export, and None if this wiki has no such batch."""
        found = self.db.execute("SELECT account FROM batches WHERE id = ? AND wiki = ?", (batch, self.wiki)).fetchone()
        return found[0] if found else None

    def save(self, edit: Edit) -> None:
        edit.wiki = self.wiki
        self.db.execute(_SAVE, (*astuple(edit)[:-2], json.encode(edit.record), json.encode(edit.plan)))

    def conclude_removal(self, edit: Edit) -> None:
        """Takes what a saved edit has removed out of the earlier ones, so that the journal holds what stands."""
        condition = "? IN (qid, merged_into) AND rowid < (SELECT rowid FROM edits WHERE marker = ?)"
        for earlier in self._select(condition, (edit.qid, edit.marker)):
            if edit.plan.removal and not earlier.plan.removal:
                earlier.lose(edit.plan.removal)
                self.save(earlier)

    def forget(self, edit: Edit) -> None:
        """For a request that the wiki certainly did not save."""
        edit.state = EditState.LOST
        self.db.execute("DELETE FROM edits WHERE marker = ?", (edit.marker,))

    def edits(self, *states: EditState) -> list[Edit]:
        wanted = states or tuple(state for state in EditState if state not in WITHOUT_EFFECT)
        return self._select(f"state IN ({', '.join('?' * len(wanted))})", wanted)

    def edits_about(self, rows: Sequence[str], qid: str) -> list[Edit]:
        """Those for any of these rows, or on this item."""
        condition = "(approval IN (SELECT value FROM json_each(?)) OR qid = ?)"
        return self._select(condition, (json.encode(rows).decode(), qid or "-"))

    def edits_in(self, batch: str) -> list[Edit]:
        return self._select("batch = ?", (batch,))

    def least_recently_checked(self, count: int) -> list[Edit]:
        condition = "state = ? AND fate NOT IN (?, ?) AND CAST(plan AS TEXT) ->> '$.removal' IS NULL"
        return self._select(condition, (EditState.SAVED, Fate.UNDONE, Fate.TAKEN_BACK), f"checked, rowid LIMIT {count}")

    def count_sent_by(self, account: str) -> int:
        query = (
            "SELECT count(*) FROM edits JOIN batches ON batch = id WHERE edits.wiki = ? AND account = ? AND state != ?"
        )
        return int(self.db.execute(query, (self.wiki, account, EditState.LOST)).fetchone()[0])

    def raise_doubts(self, approval: Approval, keys: Iterable[str]) -> None:
        rows = [(self.wiki, approval.id, key, approval.decision) for key in keys]
        self.db.executemany("INSERT OR REPLACE INTO raised_doubts VALUES (?, ?, ?, ?)", rows)

    def asked_about(self, doubt: str) -> list[str]:
        """The rows that were sent back with this doubt."""
        query = "SELECT approval FROM raised_doubts WHERE wiki = ? AND doubt = ?"
        return [approval for (approval,) in self.db.execute(query, (self.wiki, doubt))]

    def has_seen(self, approval: Approval, doubt: str) -> bool:
        """Whether the reviewer was shown this doubt and then decided the row again."""
        query = "SELECT 1 FROM raised_doubts WHERE wiki = ? AND approval = ? AND doubt = ? AND decision < ?"
        return bool(self.db.execute(query, (self.wiki, approval.id, doubt, approval.decision)).fetchone())

    def _select(self, condition: str, values: Iterable[str], order: str = "rowid") -> list[Edit]:
        query = f"SELECT {', '.join(_COLUMNS)} FROM edits WHERE wiki = ? AND {condition} ORDER BY {order}"
        return [_edit(row) for row in self.db.execute(query, (self.wiki, *values)).fetchall()]


def _edit(row: tuple[Any, ...]) -> Edit:
    fields = dict(zip(_COLUMNS, row, strict=True))
    stored = {name: json.decode(fields.pop(name)) for name in ("record", "plan")}
    return convert(fields | stored, Edit, strict=False)
