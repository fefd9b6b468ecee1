"""Finds the few rows that can change what is planned for one, without reading them all."""

import sqlite3

from review.model.entry import Entry
from review.store.entries import entries_by_number

_CHOSE = "m.number IN (SELECT mention FROM decisions WHERE choice = ?)"


def rows_on_item(db: sqlite3.Connection, qid: str) -> list[Entry]:
    """Returns the people for whom anybody has chosen this item, or for whom it was made."""
    return _people(db, f"WHERE kind = 'person' AND (created = ? OR {_CHOSE})", [qid, qid])


def _people(db: sqlite3.Connection, clauses: str, values: list[str]) -> list[Entry]:
    found = db.execute(f"SELECT m.number FROM mentions m {clauses} ORDER BY m.position, m.number", values).fetchall()
    return list(entries_by_number(db, (number for (number,) in found)))
