"""Writes the queue to a review file, or deals it out among reviewers."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from entities.names.folding import words
from review.model.entry import Entry
from review.model.unsourced import needs_source_for
from review.queue.pages import Filter, entries
from review.sheet.columns import HEADER, Cells, cells_of
from review.sheet.importing import count_unimported, file_digest, is_as_last_seen
from review.sheet.marks import one_line
from review.store.catalogues import portable_path
from review.store.counts import PRESENT, WAITING
from review.store.entries import entries_by_number
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.output.files import write_csv
lazy from review.sheet.workbook import write_workbook

OVERLAP = 0.1
_REVIEWER, _NEEDS_SOURCE = HEADER.index("reviewer"), HEADER.index("needs_source_for")


@dataclass(frozen=True)
class Selection:
    only_waiting: bool = False
    only_unsourced: bool = False
    catalogue: str = ""
    limit: int | None = None
    only_sample: bool = False


@dataclass
class Exported:
    path: Path
    lines: int = 0
    waiting: int = 0
    unsourced: int = 0


def export_file(workspace: Workspace, path: Path, selection: Selection | None = None, reviewer: str = "") -> Exported:
    """What waits comes first, in the queue's order; then the rest, with its decisions."""
    _require_replaceable(workspace, path)
    return _write(workspace, path, _selected(workspace, selection or Selection()), reviewer)


def export_shares(
    workspace: Workspace, path: Path, selection: Selection, reviewers: Sequence[str], overlap: float = OVERLAP
) -> list[Exported]:
    """One file for each reviewer, named after them. A share of the rows, `overlap`, goes to two."""
    paths = [path.with_stem(f"{path.stem}-{'-'.join(words(name)) or place}") for place, name in enumerate(reviewers, 1)]
    if len(set(paths)) < len(paths):
        raise InputError("Two reviewers have the same name. Add an initial or a surname to tell them apart.")
    for one in paths:
        _require_replaceable(workspace, one)
    numbers = [entry.number for entry in _selected(workspace, selection)]
    return [
        _write(workspace, one, entries_by_number(workspace.db, share), name)
        for one, name, share in zip(paths, reviewers, deal(numbers, len(reviewers), overlap), strict=True)
    ]


def deal(numbers: Sequence[int], hands: int, overlap: float) -> list[list[int]]:
    """Each round goes out in a new order: dealt in turn, a queue that alternates groups would give each hand one."""
    dice = random.Random(0)
    shares: list[list[int]] = [[] for _ in range(hands)]
    order, doubled = list(range(hands)), 0
    for place, number in enumerate(numbers):
        if place % hands == 0:
            dice.shuffle(order)
        hand = order[place % hands]
        shares[hand].append(number)
        if hands > 1 and doubled < round(overlap * (place + 1), 6):
            doubled += 1
            shares[min((other for other in order if other != hand), key=lambda other: len(shares[other]))].append(
                number
            )
    return shares


def read_reviewers(texts: Iterable[str]) -> list[str]:
    return [name for text in texts for part in re.split("[,;]", text) if (name := one_line(part))]


def _selected(workspace: Workspace, selection: Selection) -> Iterator[Entry]:
    groups = (WAITING,) if selection.only_waiting else (WAITING, PRESENT - WAITING)
    wanted = (Filter(one, catalogue=selection.catalogue, sampled=selection.only_sample) for one in groups)
    found: Iterator[Entry] = chain(*(entries(workspace, one) for one in wanted))
    if selection.only_unsourced:
        found = filter(needs_source_for, found)
    return islice(found, selection.limit)


def _require_replaceable(workspace: Workspace, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{path}: a review file is a .csv or an .xlsx file. Give a name with one of those endings.")
    if not path.exists() or path.stat().st_size == 0 or is_as_last_seen(workspace, path):
        return
    try:
        unimported = count_unimported(workspace, path)
    except InputError:
        raise InputError(f"{path} exists and cannot be read as a review file. Export under another name.") from None
    if unimported:
        raise InputError(
            f"{path} holds decisions that were not imported (lines: {unimported:,}). "
            f"Run 'minoritybot review import {path}' first, or export under another name."
        )


def _write(workspace: Workspace, path: Path, selected: Iterable[Entry], reviewer: str) -> Exported:
    exported = Exported(path)

    def lines() -> Iterator[Cells]:
        for entry in selected:
            if entry.retired:  # since the selection was made
                continue
            cells = cells_of(entry, workspace.settings.item_url)
            cells[_REVIEWER] = reviewer or cells[_REVIEWER]
            exported.lines += 1
            exported.waiting += entry.state in WAITING
            exported.unsourced += bool(cells[_NEEDS_SOURCE])
            yield cells

    if path.suffix.lower() == ".xlsx":
        write_workbook(path, lines())
    else:
        write_csv(path, HEADER, lines())
    workspace.db.execute(
        "INSERT OR REPLACE INTO exports VALUES (?, ?)", (portable_path(workspace, path), file_digest(path))
    )
    return exported
