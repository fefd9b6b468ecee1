"""Gives each row of a table its id: the one that it has had, here or in another catalogue, or a new one."""

import sqlite3
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

from catalogues.record import CatalogueInfo, Record
from review.model.entry import record_id
from review.queue.order import reorder
from review.store.catalogues import known_catalogues
from review.store.entries import IN_LIST, as_json, refresh, unpack_record
from review.store.following import moved_rows, with_finer_dates
from review.store.links import set_terms
from review.store.properties import stored_properties
from workspace.database import transaction
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.output.plurals import counted
lazy from catalogues.load import load_catalogue


def stored_rows(db: sqlite3.Connection, catalogue: str, only_present: bool = False) -> dict[str, Record]:
    found = db.execute(
        "SELECT id, record, row FROM records WHERE catalogue = ? AND NOT (retired AND ?) ORDER BY retired DESC",
        (catalogue, only_present),
    )
    return {id_: unpack_record(stored, row) for id_, stored, row in found}


def identify(
    workspace: Workspace, info: CatalogueInfo, records: Sequence[Record], is_named: bool, beside: Collection[str]
) -> tuple[dict[str, Record], list[str]]:
    """Returns the records by id, and what to tell the user. Rows that it finds elsewhere are moved here."""
    db = workspace.db
    if is_named:
        db.execute(
            "DELETE FROM taken_over WHERE catalogue = ?1 AND ((SELECT set_aside FROM catalogues WHERE name = ?1) "
            "OR record IN (SELECT id FROM records WHERE retired))",
            (info.name,),
        )
    db.execute("UPDATE catalogues SET set_aside = 0 WHERE name = ? AND set_aside", (info.name,))
    elsewhere = {key for (key,) in db.execute("SELECT key FROM taken_over WHERE catalogue = ?", (info.name,))}
    here = {record.key: record for record in records if record.key not in elsewhere}
    ids = dict(db.execute("SELECT key, id FROM records WHERE catalogue = ? ORDER BY retired DESC", (info.name,)))
    notices = []
    if left_out := len(records) - len(here):
        notices.append(f"{counted(left_out, 'row')} of {info.name} now belong to another catalogue, and are left out.")
    if arrived := {key: record for key, record in here.items() if key not in ids}:
        left = {id_: one for id_, one in stored_rows(db, info.name, only_present=True).items() if one.key not in here}
        ids |= with_finer_dates(left, arrived.values())
        for origin in known_catalogues(workspace, with_set_aside=True):
            arrived = {key: record for key, record in arrived.items() if key not in ids}
            if arrived and origin.name != info.name and origin.name not in beside:
                taken, notice = _take_over(workspace, origin, arrived, info, is_whole=len(arrived) == len(here))
                ids |= taken
                notices += [notice] if taken else []
        taken_ids = {id_ for (id_,) in db.execute("SELECT id FROM records")}
        ids |= {key: _free_id(info.name, key, taken_ids) for key in arrived if key not in ids}
    return {ids[key]: record for key, record in here.items()}, notices


def retire(db: sqlite3.Connection, ids: Sequence[str]) -> None:
    db.executemany("UPDATE records SET retired = 1, searched = 0 WHERE id = ?", [(id_,) for id_ in ids])
    set_terms(db, dict.fromkeys(ids, ()))
    refresh(db, ids)


def set_aside(workspace: Workspace, catalogue: str) -> int:
    """Stops all work on a catalogue until it is linked again, and returns how many rows it had."""
    db = workspace.db
    with transaction(db):
        ids = [id_ for (id_,) in db.execute("SELECT id FROM records WHERE catalogue = ? AND NOT retired", (catalogue,))]
        retire(db, ids)
        db.execute("UPDATE catalogues SET set_aside = 1 WHERE name = ?", (catalogue,))
        reorder(workspace)
    return len(ids)


def _take_over(
    workspace: Workspace, origin: CatalogueInfo, arrived: dict[str, Record], target: CatalogueInfo, is_whole: bool
) -> tuple[dict[str, str], str]:
    """`is_whole`: the target has no other rows, so it may be a copy or a part of the origin."""
    db, stored = workspace.db, stored_rows(workspace.db, origin.name)
    if not (pairs := moved_rows(stored, origin, arrived, target)):
        return {}, ""
    in_file = _keys_in_file(workspace, origin)
    is_active = any(one.name == origin.name for one in known_catalogues(workspace))
    doubled = {id_ for id_ in pairs.values() if is_active and stored[id_].key in (in_file or ())}
    if doubled and not is_whole and 2 * len(doubled) <= len(in_file or ()):
        # A few rows that were copied into another list are on both.
        pairs, doubled = {key: id_ for key, id_ in pairs.items() if id_ not in doubled}, set()
    moved = (target.name, as_json(list(pairs.values())))
    db.execute(f"UPDATE records SET catalogue = ? WHERE id {IN_LIST}", moved)
    db.execute(f"UPDATE mentions SET catalogue = ? WHERE id {IN_LIST}", moved)
    db.executemany(
        "INSERT OR REPLACE INTO taken_over VALUES (?, ?, ?)", [(origin.name, stored[id_].key, id_) for id_ in doubled]
    )
    notice = f"{counted(len(pairs), 'row')} came from {origin.name}, with their decisions."
    (shared,) = db.execute("SELECT count(*) FROM taken_over WHERE catalogue = ?", (origin.name,)).fetchone()
    is_continued = 2 * shared > len(in_file) or (2 * shared == len(in_file) == len(arrived)) if in_file else False
    if is_active and (is_continued or (in_file is None and not stored_rows(db, origin.name, only_present=True))):
        set_aside(workspace, origin.name)
        # The rest were corrected or dropped on the way, and so count as rows that have left the new table.
        db.execute("UPDATE records SET catalogue = ? WHERE catalogue = ?", (target.name, origin.name))
        db.execute("UPDATE mentions SET catalogue = ? WHERE catalogue = ?", (target.name, origin.name))
        notice += f" Nothing more of {origin.name} is written, unless you link it again."
    return pairs, notice


def _keys_in_file(workspace: Workspace, info: CatalogueInfo) -> set[str] | None:
    """As the file is now: a row may have been cut from it. None if it cannot be read."""
    try:
        table = load_catalogue(Path(info.path), info.sheet or None, fetch=stored_properties(workspace))
    except InputError, OSError:
        return None
    return {record.key for record in table.records}


def _free_id(catalogue: str, key: str, taken: Collection[str]) -> str:
    """The usual id may have left with a row that moved."""
    options = (record_id(catalogue, f"{key}+{number}" if number else key) for number in count())
    return next(id_ for id_ in options if id_ not in taken)
