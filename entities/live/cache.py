"""Keeps the wiki's answers on disk for a while. Failures are never stored, and the file can be deleted at any time."""

import sqlite3
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import DecodeError
from msgspec.json import Decoder, encode

from workspace.database import BUSY_SECONDS
from workspace.errors import MinorityBotError

SECONDS_A_DAY = 86_400


class Cache:
    """Safe to use from several threads. Without a file it keeps nothing."""

    def __init__(self, path: Path | None, days: float, scope: str) -> None:
        """Answers stored under another `scope` are never returned."""
        self._path = path
        self._lifetime = days * SECONDS_A_DAY
        self._scope = scope
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        if path and days:
            self._run("DELETE FROM answers WHERE stored < ?", [(time.time() - self._lifetime,)], opening=True)

    def get[T](self, key: str, decoder: Decoder[T]) -> T:
        """Raises `KeyError`, since None can be an answer."""
        query = "SELECT value FROM answers WHERE scope = ? AND key = ? AND stored >= ?"
        if not (rows := self._run(query, [(self._scope, key, time.time() - self._lifetime)])):
            raise KeyError(key)
        try:
            return decoder.decode(rows[0][0])
        except DecodeError:
            raise KeyError(key) from None

    def put(self, answers: Mapping[str, object]) -> None:
        rows = [(self._scope, key, time.time(), encode(value)) for key, value in answers.items()]
        self._run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
            self._db = None

    def _run(self, statement: str, rows: list[tuple[Any, ...]], opening: bool = False) -> list[Any]:
        with self._lock:
            try:
                if opening and self._path:
                    self._db = _open(self._path)
                if self._db is None:
                    return []
                with self._db:
                    return [result for row in rows for result in self._db.execute(statement, row)]
            except sqlite3.DatabaseError as error:
                remedy = "It holds nothing that cannot be asked again: delete it, and check that the disk has room."
                raise MinorityBotError(f"The cache {self._path} cannot be used ({error}). {remedy}") from None


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
    db.executescript(
        """
        PRAGMA synchronous = OFF;
        CREATE TABLE IF NOT EXISTS answers (scope TEXT, key TEXT, stored REAL, value BLOB, PRIMARY KEY (scope, key));
        CREATE INDEX IF NOT EXISTS answers_by_age ON answers (stored);
        """
    )
    return db
