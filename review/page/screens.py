"""Which row each open tab has on show, so that two reviewers are not dealt the same one."""

import time
from collections.abc import Iterable
from threading import Lock

from msgspec import Struct

from review.model.entry import Entry

# A tab reports every 20 seconds, or every minute from the background. One that has crashed loses its row.
LEASE_SECONDS = 90


class Tab(Struct, frozen=True, forbid_unknown_fields=True):
    id: str = ""
    reviewer: str = ""


class Screens:
    """Shared by the server's threads. It only spares work: a decision's stamp is what prevents overwriting."""

    def __init__(self) -> None:
        self._shown: dict[str, tuple[str, str, float]] = {}  # by tab: the row's id, the reviewer, until when
        self._lock = Lock()

    def show(self, tab: Tab, row_id: str) -> list[str]:
        """Notes what the tab has on show, and returns the other reviewers who have it too."""
        with self._lock:
            self._note(tab, row_id)
            return self._others(tab, row_id)

    def deal(self, tab: Tab, rows: Iterable[Entry]) -> Entry | None:
        """Gives the tab the first row that no other has on show."""
        for row in rows:
            with self._lock:
                if not self._others(tab, row.id):
                    self._note(tab, row.id)
                    return row
        return None

    def _note(self, tab: Tab, row_id: str) -> None:
        if row_id:
            self._shown[tab.id] = (row_id, tab.reviewer, time.monotonic() + LEASE_SECONDS)
        else:
            self._shown.pop(tab.id, None)

    def _others(self, tab: Tab, row_id: str) -> list[str]:
        return [
            reviewer
            for other, (shown, reviewer, until) in self._shown.items()
            if other != tab.id and shown == row_id and until > time.monotonic()
        ]
