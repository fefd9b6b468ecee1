"""The merges that the bot has met on the wiki, kept so that the report needs no network."""

import sqlite3


def note_merge(db: sqlite3.Connection, decision: int, survivor: str) -> None:
    """Notes what the item of that decision was merged into. An empty `survivor` means that the merge was undone."""
    if survivor:
        db.execute("INSERT OR REPLACE INTO merges VALUES (?, ?)", (decision, survivor))
    else:
        db.execute("DELETE FROM merges WHERE decision = ?", (decision,))


def survivors(db: sqlite3.Connection) -> dict[int, str]:
    """By the number of the decision."""
    return dict(db.execute("SELECT decision, survivor FROM merges").fetchall())
