"""Carries `do_not_publish` to every row that seems to be the same person. In doubt it holds."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator

from catalogues.identity import People
from catalogues.record import Record
from entities.names.folding import words
from entities.properties import INSTITUTION
from review.store.entries import refresh, unpack_record


def carry_holds(db: sqlite3.Connection, arrived: Collection[str], left: Collection[str]) -> None:
    """The ids are those that have just come into a table and left it: an edit of a name or a date does both."""
    held: People[str] = People()
    gone_names = set()
    traces: set[tuple[str, object]] = set()
    on_hold = db.execute(
        "SELECT id, catalogue, row, record, retired FROM records WHERE hold != '' AND hold != 'released'"
    ).fetchall()
    for id_, catalogue, row, stored, retired in on_hold:
        record = unpack_record(stored, row)
        held.add(id_, record)
        if retired:
            gone_names.add((catalogue, frozenset(words(record.name))))
        if id_ in left:
            traces.update((catalogue, trace) for trace in _traces(record))
    if not on_hold:
        return
    carried, bearers = set(), defaultdict(list)
    for id_, catalogue, row, stored, hold in db.execute(
        "SELECT id, catalogue, row, record, hold FROM records WHERE NOT retired"
    ):
        record = unpack_record(stored, row)
        came_back = id_ in arrived and (catalogue, frozenset(words(record.name))) in gone_names
        if not hold and (came_back or held.like(record)):
            carried.add(id_)
        for trace in traces & {(catalogue, trace) for trace in _traces(record)} if traces else ():
            bearers[trace].append(id_)
    # A trace that several rows bear, such as one source for all, tells nothing.
    carried.update(ids[0] for ids in bearers.values() if len(ids) == 1 and ids[0] in arrived)
    db.executemany("UPDATE records SET hold = 'carried' WHERE id = ? AND hold = ''", [(id_,) for id_ in carried])
    refresh(db, carried)


def _traces(record: Record) -> Iterator[object]:
    """What an edit of the name or the dates is likely to leave."""
    spelled = words(record.name)
    yield from ((word, "row", record.row) for word in spelled)
    if spelled:
        yield spelled[0], spelled[-1]
    if record.birth:
        yield from ((word, "born", record.birth.year) for word in spelled)
        yield record.birth, "row", record.row
        yield record.birth, record.death, record.occupation
    yield from ((name, text) for name, text in (("notes", record.notes), ("source", record.source_url)) if text)
    yield from (("cell", column, text) for column, text in record.cells.items() if text)
    yield "rest", record.row, record.occupation, record.texts(INSTITUTION.id)
