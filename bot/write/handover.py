"""Rows that leave as QuickStatements commands, and come back as items."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from bot.journal.edits import Edit, EditState, Journal, new_edit
from bot.plan.planned import Planned
from bot.plan.traces import has_landed, own_statement
from bot.write.online import Online
from bot.write.quickstatements import commands
from catalogues.record import Hints
from entities.item import Item
from entities.live.id_map import IdMap
from entities.properties import INSTANCE_OF
from review.store.catalogues import known_catalogues
from workspace.database import now, transaction
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.output.files import replacing, require_own


def check_export_path(path: Path) -> None:
    require_own(path, rb"\A(CREATE\r?\n|-?Q\d+\t[A-Z]|-STATEMENT\t)", "a file of QuickStatements")


def free_export_path(journal: Journal, path: Path) -> Path:
    """The path itself, unless its file holds commands that may not have been run: then a numbered one beside it."""
    waiting = journal.edits(EditState.HANDED_OVER)
    marks = {edit.qid or f'"{next(iter(edit.plan.labels.values()))}"' for edit in waiting}

    def is_free(file: Path) -> bool:
        cells = (
            re.split(r"[\t\r\n$]+-?|^-", file.read_text(encoding="utf-8", errors="replace")) if file.exists() else ()
        )
        return marks.isdisjoint(cells)

    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return path if is_free(path) else next(file for file in numbered if not file.exists())


def hand_over(workspace: Workspace, rows: Sequence[Planned], path: Path) -> str:
    """Returns the batch. The rows are marked before the file appears, so no command exists that the journal lacks."""
    journal, ids = Journal(workspace.db, workspace.settings.api_url), IdMap(workspace.settings.id_map)
    with replacing(path) as draft:
        lines = (line for row in rows for line in commands(row.plan, row.item, ids))
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{line}\n" for line in lines)
        with transaction(workspace.db):
            batch, time = journal.open_batch("") if rows else "", now()
            for row in rows:
                edit = new_edit(row.approval, row.plan, EditState.HANDED_OVER)
                edit.batch, edit.sent = batch, time
                journal.save(edit)
    return batch


def release(journal: Journal, batch: str) -> int:
    """Gives the rows of an export back to `write` and to the next export."""
    if journal.account_of(batch) != "":
        raise InputError(f"'{batch}' is no QuickStatements export for this wiki. 'minoritybot status' lists them.")
    waiting = [edit for edit in journal.edits_in(batch) if edit.state == EditState.HANDED_OVER]
    with transaction(journal.db):
        for edit in waiting:
            edit.state = EditState.RELEASED
            journal.save(edit)
    return len(waiting)


def find_handed_over(online: Online) -> int:
    """Records the exported edits that have reached the wiki, and returns how many."""
    waiting = online.journal.edits(EditState.HANDED_OVER)
    items = online.reader.items(edit.qid for edit in waiting if edit.qid)
    hints = {info.name: info.hints for info in known_catalogues(online.workspace)}
    taken = {edit.qid for edit in online.journal.edits(EditState.SAVED) if edit.is_create} if waiting else set()
    for edit in waiting:
        if edit.is_create:
            item = _created_from(online, edit, hints.get(edit.catalogue, Hints()), taken)
        else:
            item = items.get(edit.qid)
        if item and has_landed(edit.plan, item):
            edit.state, edit.qid = EditState.SAVED, item.qid
            taken.add(item.qid)
            online.save(edit)
    return sum(edit.state == EditState.SAVED for edit in waiting)


def _created_from(online: Online, edit: Edit, hints: Hints, taken: set[str]) -> Item | None:
    qids = [one.qid for one in online.checks.candidates(edit.record, hints) if one.qid not in taken]
    found = [item for item in online.reader.items(qids).values() if _is_made_from(edit, item)]
    described = [item for item in found if item.description == edit.plan.descriptions.get("en", "")]
    return next(iter(described or found)) if len(described or found) == 1 else None


def _is_made_from(edit: Edit, item: Item) -> bool:
    """A namesake would not have the export's reference on "human" and on each date."""
    telling = [one for one in edit.plan.statements if one.prop == INSTANCE_OF.id or one.date]
    is_named = any(label in item.names for label in edit.plan.labels.values())
    return is_named and all(own_statement(fact, item) for fact in telling)
