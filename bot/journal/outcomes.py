"""Where each approved row stands, and what has been achieved. `status` and the report read this without a network."""

import sqlite3
from collections.abc import Collection, Iterable
from enum import StrEnum

from msgspec import Struct, json

from bot.journal.edits import EditState, Fate, Journal, wiki_key
from bot.plan.edit import Leftover
from review.model.approval import Achievement, Held
from review.model.log import How
from workspace.database import transaction

IN_BULK = "accepted in bulk"


class RowState(StrEnum):
    READY = "ready to write"
    WRITTEN = "written"
    COMPLETE = "nothing to add"
    HELD = "held"
    WAITING = "waiting for an earlier edit"
    HANDED_OVER = "handed over to QuickStatements"
    SENT_BACK = "sent back to review"
    FAILED = "failed"


class Outcome(Struct, frozen=True):
    approval: str
    name: str
    state: RowState
    digest: str = ""
    held: tuple[Held, ...] = ()
    qid: str = ""
    cells: float = 0.0  # of the row's fact cells, those that arrive


def save_outcomes(db: sqlite3.Connection, api_url: str, outcomes: Iterable[Outcome]) -> None:
    wiki = wiki_key(api_url)
    rows = [
        (wiki, one.approval, one.name, one.state, one.digest, _encoded(one.held), one.qid, one.cells)
        for one in outcomes
    ]
    with transaction(db):
        db.executemany("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def load_outcomes(db: sqlite3.Connection, api_url: str) -> dict[str, Outcome]:
    query = "SELECT approval, name, state, digest, held, qid, cells FROM outcomes WHERE wiki = ?"
    return {
        approval: Outcome(approval, name, RowState(state), digest, _decoded(held), qid, cells)
        for approval, name, state, digest, held, qid, cells in db.execute(query, (wiki_key(api_url),))
    }


def drop_outcomes(db: sqlite3.Connection, api_url: str, approvals: Collection[str]) -> None:
    wiki = wiki_key(api_url)
    with transaction(db):
        db.executemany("DELETE FROM outcomes WHERE wiki = ? AND approval = ?", [(wiki, one) for one in approvals])


def held_rows(db: sqlite3.Connection, api_url: str) -> list[tuple[str, Held]]:
    query = "SELECT name, held FROM outcomes WHERE wiki = ? AND held != '[]' ORDER BY name"
    return [(name, one) for name, held in db.execute(query, (wiki_key(api_url),)) for one in _decoded(held)]


def save_leftovers(db: sqlite3.Connection, api_url: str, row: str, qid: str, found: Iterable[Leftover]) -> None:
    """In place of the earlier ones for this row and item."""
    wiki = wiki_key(api_url)
    with transaction(db):
        db.execute("DELETE FROM leftovers WHERE (wiki, approval, qid) = (?, ?, ?)", (wiki, row, qid))
        lines = [(wiki, row, qid, one.what, one.reason) for one in found]
        db.executemany("INSERT OR REPLACE INTO leftovers VALUES (?, ?, ?, ?, ?)", lines)


def keep_leftovers(db: sqlite3.Connection, api_url: str, kept: Collection[tuple[str, str]]) -> None:
    """Drops those of any other row and item: the review says so again."""
    wiki = wiki_key(api_url)
    stored = db.execute("SELECT DISTINCT approval, qid FROM leftovers WHERE wiki = ?", (wiki,)).fetchall()
    gone = [(wiki, *pair) for pair in stored if pair not in kept]
    db.executemany("DELETE FROM leftovers WHERE (wiki, approval, qid) = (?, ?, ?)", gone)


def load_leftovers(db: sqlite3.Connection, api_url: str) -> list[tuple[str, Leftover]]:
    """Each with the person's name."""
    query = (
        "SELECT record ->> '$.name', qid, what, reason FROM leftovers JOIN records ON id = approval "
        "WHERE wiki = ? ORDER BY 1, 2, 3"
    )
    return [(name, Leftover(*rest)) for name, *rest in db.execute(query, (wiki_key(api_url),))]


def achievements(db: sqlite3.Connection, api_url: str) -> list[Achievement]:
    unwanted = {one.qid for _, one in load_leftovers(db, api_url) if not one.what}
    in_bulk = {number for (number,) in db.execute("SELECT number FROM decisions WHERE how = ?", (How.BULK,))}
    return [
        Achievement(
            edit.sent,
            edit.catalogue,
            edit.name,
            edit.qid_now,
            edit.is_create,
            len(edit.plan.statements),
            edit.plan.reference_count,
            edit.reviewer or (IN_BULK if edit.decision in in_bulk else ""),
            Fate.TAKEN_BACK.value if edit.qid in unwanted and edit.is_create else edit.fate.value,
        )
        for edit in Journal(db, api_url).edits(EditState.SAVED, EditState.RACED)
        if not edit.plan.removal
    ]


def _encoded(held: Iterable[Held]) -> str:
    return json.encode([(one.fact, one.reason, one.remedy) for one in held]).decode()


def _decoded(text: str) -> tuple[Held, ...]:
    return tuple(Held(*one) for one in json.decode(text))
