"""Where each approved row stands, and what has been achieved. `status` and the report read this without a network."""

import sqlite3
from collections.abc import Collection, Iterable
from enum import StrEnum

from msgspec import Struct, json

from bot.journal.edits import EditState, Journal, wiki_key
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


def save_outcomes(db: sqlite3.Connection, api_url: str, outcomes: Iterable[Outcome]) -> None:
    wiki = wiki_key(api_url)
    rows = [(wiki, one.approval, one.name, one.state, one.digest, _encoded(one.held)) for one in outcomes]
    with transaction(db):
        db.executemany("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?, ?, ?, ?)", rows)


def load_outcomes(db: sqlite3.Connection, api_url: str) -> dict[str, Outcome]:
    query = "SELECT approval, name, state, digest, held FROM outcomes WHERE wiki = ?"
    return {
        approval: Outcome(approval, name, RowState(state), digest, _decoded(held))
        for approval, name, state, digest, held in db.execute(query, (wiki_key(api_url),))
    }


def drop_outcomes(db: sqlite3.Connection, api_url: str, approvals: Collection[str]) -> None:
    wiki = wiki_key(api_url)
    with transaction(db):
        db.executemany("DELETE FROM outcomes WHERE wiki = ? AND approval = ?", [(wiki, one) for one in approvals])


def held_rows(db: sqlite3.Connection, api_url: str) -> list[tuple[str, Held]]:
    query = "SELECT name, held FROM outcomes WHERE wiki = ? AND held != '[]' ORDER BY name"
    return [(name, one) for name, held in db.execute(query, (wiki_key(api_url),)) for one in _decoded(held)]


def achievements(db: sqlite3.Connection, api_url: str) -> list[Achievement]:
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
            edit.fate.value,
        )
        for edit in Journal(db, api_url).edits(EditState.SAVED, EditState.RACED)
    ]


def _encoded(held: Iterable[Held]) -> str:
    return json.encode([(one.fact, one.reason, one.remedy) for one in held]).decode()


def _decoded(text: str) -> tuple[Held, ...]:
    return tuple(Held(*one) for one in json.decode(text))
