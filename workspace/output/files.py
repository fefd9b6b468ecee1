"""Writes files whole or not at all, with cells that a spreadsheet cannot run."""

import csv
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock

from workspace.errors import InputError

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
_DRAFT = re.compile(r"\..+\.\d+\.draft(?:\.[^.]+)?")
_LOCK_ENDING = ".draft-lock"


def require_own(path: Path, mark: bytes, kind: str) -> None:
    """A slip of the hand must not replace a table, a review file or the database.

    `mark` is a pattern that is found near the start of an earlier file of this kind.
    """
    _require_file_name(path)
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if not re.search(mark, file.read(1000)):
                raise InputError(f"{path} exists and is not {kind}. Choose another name, or delete it.")


def _require_file_name(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file. Give the name of a file to write.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft that takes the place of `path` only if the block succeeds."""
    _require_file_name(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(path.parent)
    draft = path.with_name(f".{path.stem}.{os.getpid()}.draft{path.suffix}")
    with _holding(draft):
        yield draft
        draft.replace(path)


@contextmanager
def _holding(draft: Path, seconds: float = 10) -> Iterator[None]:
    """Locks the draft, and removes it afterwards. The system frees the lock of a run that is killed."""
    lock = draft.with_name(draft.name + _LOCK_ENDING)
    held = FileLock(lock)
    held.acquire(timeout=seconds)
    try:
        yield
    finally:
        draft.unlink(missing_ok=True)
        held.release()
        lock.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    for found in folder.glob(".*.draft*"):
        if _DRAFT.fullmatch(name := found.name.removesuffix(_LOCK_ENDING)):
            with suppress(OSError), _holding(folder / name, seconds=0):  # fails while another run is writing it
                pass


def as_text_cell(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip(" ").startswith(FORMULA_STARTS) else cell


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Excel reads UTF-8 only behind a byte-order mark.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_text_cell, header))
        writer.writerows(map(as_text_cell, row) for row in rows)
