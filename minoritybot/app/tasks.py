"""Runs long work beside the server, and keeps what it says for the page. A closed tab does not stop it."""

import logging
import re
import sqlite3
import time
from collections.abc import Callable
from contextvars import Context
from pathlib import Path
from threading import Event, Lock, Thread

from minoritybot.failures import explained
from minoritybot.terminal import audience
from workspace.errors import InputError, MinorityBotError
from workspace.folder import Workspace
from workspace.output.table import Table

_MOST_LINES = 300
_SENTENCE_END = re.compile(r"(?<=[.?]) +(?=[A-Z'])")


def without_commands(text: str) -> str:
    """Leaves out the sentences that tell what to type, and names the page's controls in place of a file's columns."""
    text = re.sub(r"put ('\w+') in approve_sensitive", r"tick \1", text).replace("a source_url", "a source")
    kept = [sentence for sentence in _SENTENCE_END.split(text) if "minoritybot " not in sentence]
    return " ".join(kept)


class Task:
    """The audience of one piece of work."""

    def __init__(self) -> None:
        self.said: list[str | Table] = []
        self.result: object = None
        self.error = ""
        self.is_running = True
        self.stopping = Event()
        self._done, self._total = 0, 0
        self._started = time.monotonic()

    def hear(self, said: str | Table) -> None:
        if plain := without_commands(said.rstrip()) if isinstance(said, str) else said:
            self.said.append(plain)

    def advance(self, done: int, total: int | None) -> None:
        self._done, self._total = done, total or 0

    def run(self, root: Path, work: Callable[[Workspace, Task], object]) -> None:
        audience.set(self)
        try:
            with Workspace(root) as workspace:
                self.result = work(workspace, self)
        except (MinorityBotError, OSError, sqlite3.DatabaseError) as error:
            self.error = str(explained(error))
        except Exception:
            logging.getLogger(__name__).exception("A step failed")
            self.error = "MinorityBot failed. Its terminal has the details. What was saved before is safe."
        finally:
            self.is_running = False

    def as_json(self) -> dict[str, object]:
        is_running, done, total = self.is_running, self._done, self._total
        seconds = time.monotonic() - self._started
        return {
            "is_running": is_running,
            "is_stopping": self.stopping.is_set(),
            "done": done,
            "total": total,
            "seconds_left": round(seconds * (total - done) / done) if is_running and done else None,
            "said": self.said[-_MOST_LINES:],
            "error": self.error,
            "result": None if is_running else self.result,
        }


class Tasks:
    """The latest task of each name."""

    def __init__(self) -> None:
        self._latest: dict[str, Task] = {}
        self._lock = Lock()

    def start(self, name: str, root: Path, work: Callable[[Workspace, Task], object]) -> Task:
        with self._lock:
            if (earlier := self._latest.get(name)) and earlier.is_running:
                raise InputError("That is under way already, perhaps from another tab. Reload the page to follow it.")
            self._latest[name] = task = Task()
        # A daemon, since all work here is safe to cut off.
        Thread(target=task.run, args=(root, work), name=name, daemon=True).start()
        return task

    def latest(self, name: str) -> Task | None:
        return self._latest.get(name)

    @property
    def is_busy(self) -> bool:
        return any(task.is_running for task in self._latest.values())


def at_once(root: Path, work: Callable[[Workspace, Task], object]) -> dict[str, object]:
    """For work that is short enough to wait for."""
    task = Task()
    Context().run(task.run, root, work)
    return task.as_json()
