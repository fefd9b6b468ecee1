"""Takes in a catalogue's rows, and tells which of them need linking."""

import sqlite3
from collections.abc import Collection

import msgspec
from msgspec import Struct

from catalogues.keys import keep_keys
from catalogues.record import Catalogue, CatalogueInfo, Record
from review.model.approval import Term
from review.model.facts import facts_of
from review.queue.order import reorder
from review.store.catalogues import as_first_read, known_catalogues, name_for, save_info
from review.store.entries import pack_record, read_terms, refresh, unpack_record
from review.store.links import set_terms
from review.store.lookalikes import carry_holds, compare_fresh_rows
from review.store.moves import identify, retire, stored_rows
from workspace.database import transaction
from workspace.folder import Workspace


class Synced(Struct, frozen=True):
    info: CatalogueInfo  # under the name that the workspace gives it
    to_link: tuple[Record, ...]  # new, changed or not searched
    notices: tuple[str, ...] = ()  # on rows that have come from other catalogues


def sync_catalogue(
    workspace: Workspace, catalogue: Catalogue, relink: bool = False, beside: Collection[str] = ()
) -> Synced:
    """Makes the stored rows those of the table.

    With `relink` the user has named this table, and every row is to be linked. It takes no rows from the catalogues
    `beside`, which they have named with it.
    """
    db = workspace.db
    catalogue = as_first_read(workspace, catalogue)
    with transaction(db):
        info = msgspec.structs.replace(catalogue.info, name=name_for(workspace, catalogue))
        before = next((old for old in known_catalogues(workspace) if old.name == info.name), info)
        save_info(workspace, info)
        if (before.hints, before.language) != (info.hints, info.language):
            db.execute("UPDATE records SET searched = 0 WHERE catalogue = ?", (info.name,))
        changes_before = db.total_changes
        kept = keep_keys(catalogue.records, stored_rows(db, info.name).values())
        records, notices = identify(workspace, info, kept, relink, beside)
        _store_records(db, info.name, records)
        compare_fresh_rows(db)
        if db.total_changes > changes_before:
            carry_holds(db)
            reorder(workspace)
        if before.source != info.source:
            refresh(db, records)
        found = db.execute("SELECT id FROM records WHERE catalogue = ? AND NOT retired AND searched", (info.name,))
        done = set() if relink else {id_ for (id_,) in found}
    return Synced(info, tuple(record for id_, record in records.items() if id_ not in done), tuple(notices))


def _store_records(db: sqlite3.Connection, catalogue: str, records: dict[str, Record]) -> None:
    found = db.execute("SELECT id, row, record, retired FROM records WHERE catalogue = ?", (catalogue,))
    stored = {id_: rest for id_, *rest in found}
    fresh, moved, edited = [], [], []
    for id_, record in records.items():
        packed = pack_record(record)
        row, old, absent = stored.get(id_, (0, "", True))
        if not old:
            fresh.append((id_, catalogue, record.key, record.row, packed, "own" if record.do_not_publish else ""))
        elif absent or old != packed:
            edited.append((id_, unpack_record(old, record.row), record))
        elif row != record.row:
            moved.append((record.row, id_))
    db.executemany("INSERT INTO records (id, catalogue, key, row, record, hold) VALUES (?, ?, ?, ?, ?, ?)", fresh)
    db.executemany("UPDATE records SET row = ? WHERE id = ?", moved)
    retire(db, [id_ for id_, (_, _, retired) in stored.items() if not retired and id_ not in records])
    set_terms(db, {id_: _update_record(db, id_, before, record) for id_, before, record in edited})
    refresh(db, [id_ for id_, _, _ in edited])


def _update_record(db: sqlite3.Connection, id_: str, before: Record, record: Record) -> list[Term]:
    """Returns the terms that still hold. Those of an edited cell wait for the next link."""
    unlinked = {"source_url": "", "do_not_publish": False, "cells": {}, "name_style": record.name_style}
    same_for_linker = msgspec.structs.replace(before, **unlinked) == msgspec.structs.replace(record, **unlinked)
    db.execute(
        "UPDATE records SET key = ?1, row = ?2, record = ?3, retired = 0, searched = searched AND ?4, "
        "compared = compared AND ?4, hold = CASE WHEN ?5 THEN 'own' ELSE hold END WHERE id = ?6",
        (record.key, record.row, pack_record(record), same_for_linker, record.do_not_publish, id_),
    )
    old, new = facts_of(before), facts_of(record)
    if old != new:
        db.execute("UPDATE mentions SET revised = 1 WHERE id = ?", (id_,))
    (terms,) = db.execute("SELECT terms FROM records WHERE id = ?", (id_,)).fetchone()
    return [term for term in read_terms(terms) if old.get(term.kind) == new.get(term.kind)]
