"""Runs what may wait on the wiki in the background, so that no decision ever waits with it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from threading import Condition, Thread
from typing import Any

PATIENCE_SECONDS = 0.4
MOST_KEPT = 4


class Lookups:
    """One thread does all the work, because a source belongs to the thread that opened it.

    The newest question goes first, and old ones are dropped: the reviewer has moved on from them.
    """

    def __init__(self) -> None:
        self._jobs: dict[Hashable, tuple[Callable[[], Any], Future[Any]]] = {}
        self._changed = Condition()
        self._last_job: Callable[[], None] | None = None
        # A daemon, unlike the threads of an executor, lets the program end while a request hangs.
        self._thread = Thread(target=self._work, name="lookups", daemon=True)
        self._thread.start()

    def answer[T](self, question: Hashable, job: Callable[[], T]) -> T | None:
        """The job's result, or None if it is not ready: then ask the same question again."""
        with self._changed:
            self._jobs[question] = entry = self._jobs.pop(question, None) or (job, Future())
            while len(self._jobs) > MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
            self._changed.notify()
        future: Future[T] = entry[1]
        if not wait([future], PATIENCE_SECONDS).done:
            return None
        with self._changed:
            self._jobs.pop(question, None)
        return future.result()

    def close(self, last_job: Callable[[], None]) -> None:
        with self._changed:
            self._last_job = last_job
            self._changed.notify()
        self._thread.join(PATIENCE_SECONDS)

    def _waiting(self) -> tuple[Callable[[], Any], Future[Any]] | None:
        return next((entry for entry in reversed(self._jobs.values()) if not entry[1].done()), None)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._last_job or self._waiting())
                entry = self._waiting()
            if self._last_job:
                return self._last_job()
            if entry:
                job, future = entry
                try:
                    future.set_result(job())
                except Exception as error:  # noqa: BLE001 - it is raised again in the thread that asked
                    future.set_exception(error)
