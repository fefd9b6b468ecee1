"""Imports review files: everything is checked first, and then all is stored or nothing."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from typing import Literal

import msgspec

from entities.entity import Entity
from review.decisions import Fetch
from review.model.answers import StaleError, decision_for, read_choice, typed_item
from review.model.entry import Entry
from review.sheet.meaning import (
    answer_of,
    edited_lines,
    is_imported,
    is_untouched,
    not_imported,
    receipt_of,
    refuse_overtaken,
    was_decided_without_a_name,
)
from review.sheet.reading import ReviewLine, read_lines
from review.store.catalogues import portable_path
from review.store.counts import State
from review.store.entries import CHUNK, Step, append, entries_by_id, step
from workspace.database import transaction
from workspace.errors import InputError
from workspace.folder import Workspace

INBOX = "inbox"
SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")

Skip = Literal["nothing", "stale", "faults"]


@dataclass
class Imported:
    files: list[Path] = field(default_factory=list)
    stored: int = 0  # lines
    repeated: int = 0  # lines that had been imported before
    states: Counter[State] = field(default_factory=Counter)  # of the rows that the stored lines are about
    skipped: list[str] = field(default_factory=list)  # faults, each with its file and line


@dataclass
class _Plan:
    steps: list[Step] = field(default_factory=list)
    faults: list[tuple[ReviewLine, InputError]] = field(default_factory=list)
    repeated: int = 0


def import_files(workspace: Workspace, paths: Sequence[Path], fetch: Fetch, skip: Skip = "nothing") -> Imported:
    """Raises `InputError` with every fault, unless they are all of a kind to `skip`."""
    paths = list({path.resolve(): path for path in paths}.values())
    digests = {path: file_digest(path) for path in paths}
    lines = _read_all(paths)
    items: dict[str, Entity | None] = {}
    version = _data_version(workspace)
    plan = _plan(workspace, lines, fetch, items)
    with transaction(workspace.db):
        if _data_version(workspace) != version:  # the page or a run wrote meanwhile
            plan = _plan(workspace, lines, fetch, items)
        faults = [
            f"{line.place}: {error}"
            for line, error in sorted(plan.faults, key=lambda one: (one[0].file, one[0].number))
        ]
        if any(skip == "nothing" or (skip == "stale" and not isinstance(one, StaleError)) for _, one in plan.faults):
            raise InputError(
                "\n".join([f"Nothing was imported. Lines with a fault: {len(faults):,}.", *faults])
                + "\nMend them, or take the other lines with 'minoritybot review import --skip-faults'."
            )
        append(workspace.db, plan.steps)
        for path in digests.keys() - {line.file for line, _ in plan.faults}:
            workspace.db.execute(
                "UPDATE exports SET digest = ? WHERE path = ?", (digests[path], portable_path(workspace, path))
            )
    states = Counter({one.id: one.state for one in plan.steps}.values())
    return Imported(paths, len(plan.steps), plan.repeated, states, faults)


def import_waiting(workspace: Workspace, fetch: Fetch) -> Imported:
    """For an unattended run: the exports that were edited where they lie, and the files in the inbox.

    Stale lines are left out and listed, as the run's own linking can make them so. Other faults raise `InputError`.
    """
    exported = [workspace.root / path for (path,) in workspace.db.execute("SELECT path FROM exports").fetchall()]
    dropped = [
        path
        for path in sorted((workspace.root / INBOX).glob("*"))
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))  # not a spreadsheet's lock
    ]
    waiting = [path for path in exported + dropped if path.is_file() and not is_as_last_seen(workspace, path)]
    return import_files(workspace, waiting, fetch, "stale") if waiting else Imported()


def count_unimported(workspace: Workspace, path: Path) -> int:
    """Raises `InputError` if it is no review file."""
    lines, count = _read_all([path]), 0
    for ids in batched(lines, CHUNK):
        found = entries_by_id(workspace.db, ids)
        count += sum(len(lines[id_]) for id_ in ids if id_ not in found)
        count += sum(len(not_imported(edited_lines(lines[id_], one), one)) for id_, one in found.items())
    return count


def is_as_last_seen(workspace: Workspace, path: Path) -> bool:
    stored = workspace.db.execute("SELECT digest FROM exports WHERE path = ?", (portable_path(workspace, path),))
    return stored.fetchall() == [(file_digest(path),)]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_all(paths: Sequence[Path]) -> dict[str, list[ReviewLine]]:
    lines, faults = defaultdict(list), []
    for path in paths:
        try:
            for line in _touched(read_lines(path)):
                lines[line.id].append(line)
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    return lines


def _touched(lines: Iterable[ReviewLine]) -> Iterable[ReviewLine]:
    for line in lines:
        with suppress(InputError):  # a damaged check is reported later, with the other faults
            if is_untouched(line):
                continue
        yield line


def _data_version(workspace: Workspace) -> int:
    version: int = workspace.db.execute("PRAGMA data_version").fetchone()[0]
    return version


def _plan(
    workspace: Workspace, lines: dict[str, list[ReviewLine]], fetch: Fetch, items: dict[str, Entity | None]
) -> _Plan:
    plan = _Plan()
    for ids in batched(lines, CHUNK):
        found = entries_by_id(workspace.db, ids)
        edited = {id_: edited_lines(lines[id_], entry) for id_, entry in found.items()}
        typed = {qid for id_, entry in found.items() for qid in _typed_items(edited[id_], entry)}
        if unknown := typed - items.keys():
            items.update(dict.fromkeys(unknown) | dict(fetch(unknown)))
        existing = {qid: item for qid in typed if (item := items[qid])}
        for id_ in ids:
            if id_ in found:
                _plan_entry(plan, found[id_], edited[id_], existing)
                continue
            fault = f"'{id_[:40]}' is not the id of a row in this workspace" if id_ else "Its 'id' cell is empty"
            error = InputError(f"{fault}. Check --workspace, or copy the id from the file as exported.")
            plan.faults += [(line, error) for line in lines[id_]]
    return plan


def _typed_items(lines: Sequence[ReviewLine], entry: Entry) -> Iterable[str]:
    for line in lines:
        with suppress(InputError):
            if (qid := typed_item(line.marks.decision or "", entry)) and not is_imported(line, entry):
                yield qid


def _plan_entry(plan: _Plan, entry: Entry, lines: Sequence[ReviewLine], items: dict[str, Entity]) -> None:
    fresh = not_imported(lines, entry)
    plan.repeated += len(lines) - len(fresh)
    reviewers = {line: _reviewer(line, lines, entry) for line in lines}
    for line in fresh:
        try:
            _refuse_contradiction(line, reviewers, entry)
            decision = decision_for(answer_of(line, entry, reviewers[line]), entry, entry, items)
            refuse_overtaken(line, entry, decision)
        except InputError as error:
            plan.faults.append((line, error))
        else:
            entry, taken = step(entry, msgspec.structs.replace(decision, receipt=receipt_of(line)))
            plan.steps.append(taken)


def _reviewer(line: ReviewLine, lines: Sequence[ReviewLine], entry: Entry) -> str:
    """Where files without a reviewer's name meet each other or the page, each file counts as a reviewer."""
    if line.marks.reviewer:
        return line.marks.reviewer
    files = {other.file for other in lines if other.check == line.check and not other.marks.reviewer}
    if len(files) < 2 and not entry.log:
        return ""
    name = line.file.name if sum(file.name == line.file.name for file in files) < 2 else line.file.as_posix()
    is_known = any(one.reviewer == name for one in entry.log)
    return name if len(files) > 1 or is_known or was_decided_without_a_name(line, entry) else ""


def _refuse_contradiction(line: ReviewLine, reviewers: dict[ReviewLine, str], entry: Entry) -> None:
    for other, name in reviewers.items():
        is_rival = other != line and name.casefold() == reviewers[line].casefold()
        # An older file that is imported again beside a newer one says nothing new.
        if not is_rival or (other.check != line.check and is_imported(other, entry)):
            continue
        if len({_meant(one, entry) for one in (line, other)} - {""}) > 1:
            raise InputError(
                f"The same reviewer decides it otherwise in {other.file}, line {other.number}. Keep one of the two."
            )


def _meant(line: ReviewLine, entry: Entry) -> str | int:
    choice = read_choice(line.marks.decision or "")
    ranks = {one.qid: rank for rank, one in enumerate(entry.ranking.candidates, 1)}
    return ranks.get(str(choice), choice)
