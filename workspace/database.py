"""The workspace's SQLite database. Its format version is `PRAGMA user_version`.

`migrations/N/` holds the scripts that take a database from format N - 1 to N. They run in the order of their names,
in one transaction: SQL, or Python with a function `migrate(db)`. A released script never changes, and so it imports
nothing of the product.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
lazy import runpy

from workspace.errors import InputError

MIGRATIONS = Path(__file__).with_name("migrations")
FORMAT_VERSION = 2
BUSY_SECONDS = 60
CACHE_KILOBYTES = 100_000


def connect(path: Path) -> sqlite3.Connection:
    """Open a connection for one thread. It commits each statement, unless inside `transaction`."""
    # The default rollback journal stays: WAL is unsafe on network homes such as Toolforge's.
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA foreign_keys = ON")
        if _stored_version(db, path) < FORMAT_VERSION:
            _migrate(db, path)
        # A write that outgrows the cache locks readers out until it ends.
        db.execute(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. Keep it short and free of network calls: the review page and a run share the database."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def now() -> str:
    """The time as the database stores it."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _stored_version(db: sqlite3.Connection, path: Path) -> int:
    try:
        stored: int = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} is damaged ({error}). Restore it from a backup.") from None
    if stored > FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer MinorityBot (format {stored}). Upgrade MinorityBot.")
    return stored


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    with transaction(db):
        # Read again under the lock: another process may have migrated meanwhile.
        for version in range(_stored_version(db, path) + 1, FORMAT_VERSION + 1):
            for script in sorted((MIGRATIONS / str(version)).iterdir()):
                if script.suffix == ".py":
                    runpy.run_path(str(script))["migrate"](db)
                elif script.suffix == ".sql":
                    for statement in _statements(script.read_text(encoding="utf-8")):
                        db.execute(statement)
            db.execute(f"PRAGMA user_version = {version}")


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit the transaction that guards the migration.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement  # the last one may lack its semicolon
