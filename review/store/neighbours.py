"""Finds the few rows that can change what is planned for one, without reading them all."""

import sqlite3

from catalogues.record import Record
from entities.names.folding import words
from review.model.entry import Entry
from review.model.log import NEW
from review.store.entries import entries_by_number

_CHOSE = "m.number IN (SELECT mention FROM decisions WHERE choice = ?)"


def rows_on_item(db: sqlite3.Connection, qid: str) -> list[Entry]:
    """Returns the people for whom anybody has chosen this item, or for whom it was made."""
    return _people(db, f"WHERE kind = 'person' AND (created = ? OR {_CHOSE})", [qid, qid])


def new_rows_like(db: sqlite3.Connection, record: Record) -> list[Entry]:
    """Returns the people whom anybody has called new, and who share a word of the name or an identifier."""
    spelled = {word for name in (record.name, *record.other_names) for word in words(name) if len(word) > 1}
    texts = [record.name, *record.identifiers.values(), record.qid, record.wikipedia.title if record.wikipedia else ""]
    tests = [("instr(' ' || m.words || ' ', ?)", f" {word} ") for word in spelled]
    tests += [("instr(r.record, ?)", text) for text in texts if text]
    condition = " OR ".join(test for test, _ in tests)
    query = f"JOIN records r USING (id) WHERE {_CHOSE} AND ({condition})"
    return _people(db, query, [NEW, *(value for _, value in tests)])


def _people(db: sqlite3.Connection, clauses: str, values: list[str]) -> list[Entry]:
    found = db.execute(f"SELECT m.number FROM mentions m {clauses} ORDER BY m.position, m.number", values).fetchall()
    return list(entries_by_number(db, (number for (number,) in found)))
