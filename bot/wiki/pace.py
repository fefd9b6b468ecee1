"""Keeps edits apart, and waits out a wiki that is not ready."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from math import inf

from bot.wiki.replies import StopError, TryAgainError

MOST_WAITS = 6
LONGEST_WAIT = 60
LONGEST_ASKED = 300


@dataclass
class Pace:
    edits_per_minute: float
    tell: Callable[[str], None]
    minutes: float = inf
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep
    is_stopped: Callable[[], bool] = lambda: False
    _next_edit: float = field(default=-inf, init=False)

    def __post_init__(self) -> None:
        self._deadline = self.clock() + self.minutes * 60

    @property
    def is_out_of_time(self) -> bool:
        return self.is_stopped() or max(self.clock(), self._next_edit) >= self._deadline

    def wait_for_turn(self) -> None:
        if (seconds := self._next_edit - self.clock()) > 0:
            self.sleep(seconds)

    def count_edit(self) -> None:
        self._next_edit = self.clock() + 60 / self.edits_per_minute

    def patiently[T](self, attempt: Callable[[], T]) -> T:
        """Each attempt must read afresh: what was planned before a wait may be wrong after it."""
        waits = count()
        while True:
            try:
                return attempt()
            except TryAgainError as error:
                self._wait(error, next(waits))

    def _wait(self, error: TryAgainError, earlier: int) -> None:
        seconds = max(error.seconds, min(error.seconds * 2**earlier, LONGEST_WAIT))
        if earlier >= MOST_WAITS or seconds > LONGEST_ASKED or self.clock() + seconds >= self._deadline:
            raise StopError(f"Stopped waiting: {error}. Nothing is lost; the next run goes on from here.")
        self.tell(f"Waiting {seconds:.0f} s: {error}." if seconds else f"Trying again: {error}.")
        self.sleep(seconds)
