"""A workspace: the folder that holds one project's settings, database and working files."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Self

lazy from filelock import FileLock, Timeout

from workspace.contact import as_sent
from workspace.database import connect
from workspace.errors import InputError, MinorityBotError
from workspace.output.files import replacing
from workspace.settings import SETTINGS_FILE, Settings
from workspace.yaml_file import check_form, read_form

DATABASE_FILE = "minoritybot.sqlite"
_MISTAKEN_SUFFIXES = (".yml", ".yaml.txt")  # Notepad adds .txt, and Windows hides it


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.database_file = self.root / DATABASE_FILE
        self.settings_file = self.root / SETTINGS_FILE

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if db := self.__dict__.pop("db", None):
            db.close()

    @cached_property
    def settings(self) -> Settings:
        if self.settings_file.exists():
            return read_form(self.settings_file, Settings)
        # The default wiki is the real one, so settings that name another must not be passed over.
        for suffix in _MISTAKEN_SUFFIXES:
            if (misnamed := self.settings_file.with_suffix(suffix)).exists():
                raise InputError(f"{misnamed} is not read under that name. Rename it to {SETTINGS_FILE}.")
        return Settings()

    @cached_property
    def db(self) -> sqlite3.Connection:
        """This thread's connection. The folder and the database are made on first use."""
        self.root.mkdir(parents=True, exist_ok=True)
        return connect(self.database_file)

    def require_started(self) -> None:
        """Keeps a command that was run in the wrong folder from leaving an empty database there."""
        if not self.database_file.exists():
            raise InputError(
                f"Nothing has been linked in {self.root}. Run 'minoritybot link TABLE' first, "
                "or name your folder with --workspace."
            )

    def working_path(self, name: str) -> Path:
        """A place for something that can be made again, such as a cache."""
        folder = self.root / ".minoritybot"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / name

    def remember(self, name: str, value: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO memory VALUES (?, ?)", (name, value))

    def recall(self, name: str) -> str | None:
        found = self.db.execute("SELECT value FROM memory WHERE name = ?", (name,)).fetchone()
        return found[0] if found else None

    def save_contact(self, contact: str) -> None:
        """Adds the line to the settings, and keeps the user's comments."""
        contact = check_form({"contact": contact}, Settings, "Your answer").contact
        as_sent(contact)
        try:
            text = self.settings_file.read_text(encoding="utf-8-sig") if self.settings_file.exists() else ""
            rest = re.sub(r"(?m)^(contact:.*|--- *)$\n?", "", text)
            with replacing(self.settings_file) as draft:
                draft.write_text(f"contact: {json.dumps(contact, ensure_ascii=False)}\n{rest}", encoding="utf-8")
                read_form(draft, Settings)
        except UnicodeError, InputError:
            raise InputError(f"A line cannot be added to {self.settings_file}. Add 'contact' there yourself.") from None
        self.__dict__.pop("settings", None)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held by whatever writes to a wiki. The system frees it when its holder dies."""
        lock = FileLock(self.working_path("run.lock"), is_singleton=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise MinorityBotError(f"Another run is at work in {self.root}. Try again when it has ended.") from None
        try:
            yield
        finally:
            lock.release()
