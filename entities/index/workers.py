"""Reads chunks of a dump on several cores, and gives the batches back in order.

Chunks go through shared memory, since a pipe would cost as much as unpacking them did. The main process unpacks and
stores, and reads a chunk itself whenever every worker is busy, so two cores need only one worker.
"""

import ctypes
import gc
import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection

from msgspec.msgpack import Decoder

from entities.index.choice import UnreadableLineError, read_chunk
from entities.index.filing import Batch, encode
from workspace.errors import MinorityBotError

_SLOTS = 8
_SLOT_BYTES = 2 << 20
_MOST_WAITING = 128
_CHUNKS_BEFORE_WORKERS = 4  # a small dump is read before a process could start

_decode = Decoder(Batch | None).decode


@dataclass
class _Task:
    chunk: bytes
    worker: _Worker | None = None
    batch: Batch | None = None


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        memory = context.RawArray(ctypes.c_char, _SLOTS * _SLOT_BYTES)
        self._memory = memoryview(memory).cast("B")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(memory, far_end), daemon=True)
        self._process.start()
        far_end.close()
        self._sent = 0
        self.tasks: deque[_Task] = deque()

    def send(self, task: _Task) -> None:
        start = self._sent % _SLOTS * _SLOT_BYTES
        self._memory[start : start + len(task.chunk)] = task.chunk
        with suppress(ConnectionError):  # `collect` reports a worker that has died
            self._pipe.send((start, start + len(task.chunk)))
        self._sent += 1
        task.worker = self
        self.tasks.append(task)

    def collect(self, wait: bool = False) -> None:
        try:
            while self.tasks and (wait or self._pipe.poll()):
                task, wait = self.tasks.popleft(), False
                # A chunk that the worker could not read is read here, which raises the error.
                task.batch = _decode(self._pipe.recv_bytes()) or read_chunk(task.chunk)
                task.chunk = b""
        except (EOFError, ConnectionError) as error:
            raise MinorityBotError(
                "A process that read the dump was stopped, perhaps for lack of memory. Try again with --jobs 1."
            ) from error

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()


def _work(memory: ctypes.Array[ctypes.c_char], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process stops this one
    gc.disable()  # reading makes no cycles
    view = memoryview(memory).cast("B")
    # Replies go from a thread, so that reading goes on while the main process is too busy to take them.
    with ThreadPoolExecutor(1) as sender, suppress(EOFError, ConnectionError):
        while True:
            start, end = pipe.recv()
            try:
                batch = read_chunk(bytes(view[start:end]))
            except UnreadableLineError:
                batch = None
            sender.submit(pipe.send_bytes, encode(batch))


def read_in_parallel(chunks: Iterable[bytes], jobs: int) -> Generator[Batch]:
    workers: list[_Worker] = []
    waiting: deque[_Task] = deque()
    try:
        for count, chunk in enumerate(chunks):
            if count == _CHUNKS_BEFORE_WORKERS:
                workers.extend(_Worker() for _ in range(jobs - 1))
            waiting.append(_started(chunk, workers))
            yield from _finished(waiting, _MOST_WAITING)
        yield from _finished(waiting, 0)
    finally:
        for worker in workers:
            worker.stop()


def _started(chunk: bytes, workers: list[_Worker]) -> _Task:
    for worker in workers:
        worker.collect()
    idlest = min(workers, key=lambda worker: len(worker.tasks), default=None)
    if idlest is None or len(idlest.tasks) == _SLOTS or len(chunk) > _SLOT_BYTES:
        return _Task(b"", batch=read_chunk(chunk))
    idlest.send(task := _Task(chunk))
    return task


def _finished(waiting: deque[_Task], most_left: int) -> Iterator[Batch]:
    while waiting:
        if batch := waiting[0].batch:
            waiting.popleft()
            yield batch
        elif len(waiting) > most_left and waiting[0].worker:
            waiting[0].worker.collect(wait=True)
        else:
            return
