"""Keeps which rows may be one person, and carries `do_not_publish` to them. In doubt it holds."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from catalogues.record import Record
from linker.people.lookalikes import Pair, corrections, lookalikes
from linker.people.rows import Resemblance, Tie
from linker.summary import repeat_in_words
from review.store.entries import IN_LIST, as_json, refresh, unpack_record


class Lookalike(NamedTuple):
    """Another row, as seen from one that resembles it."""

    id: str
    tie: Tie
    reason: str
    name: str
    catalogue: str
    row: int
    is_gone: bool  # it has left its table

    @property
    def place(self) -> str:
        return f"{'an earlier row' if self.is_gone else f'row {self.row}'} of {self.catalogue}"


def lookalikes_of(db: sqlite3.Connection, ids: Collection[str]) -> dict[str, list[Lookalike]]:
    """The joined rows come first."""
    found = defaultdict(list)
    for one, other, tie, *rest in db.execute(
        "SELECT one, other, tie, reason, r.record ->> '$.name', r.catalogue, r.row, r.retired "
        f"FROM lookalikes JOIN records r ON r.id = other WHERE one {IN_LIST} ORDER BY tie != 'joined', r.position, tie",
        (as_json(list(ids)),),
    ):
        found[one].append(Lookalike(other, Tie(tie), *rest))
    return found


def describe_repeats(db: sqlite3.Connection, catalogue: str) -> list[str]:
    """A line for each row that is, or may be, the person of an earlier row of any catalogue."""
    found = db.execute(
        "SELECT r.row, r.record ->> '$.name', o.row, o.catalogue, max(tie), reason FROM records r "
        "JOIN lookalikes ON one = r.id JOIN records o ON o.id = other WHERE r.catalogue = ? AND NOT r.retired "
        "AND NOT o.retired AND o.position < r.position AND tie != 'corrected' GROUP BY r.id ORDER BY 5 DESC, 1",
        (catalogue,),
    )
    lines = []
    for row, name, other_row, other_catalogue, tie, reason in found:
        other = f"row {other_row}" if other_catalogue == catalogue else f"row {other_row} of {other_catalogue}"
        lines.append(repeat_in_words(catalogue, row, name, other, Resemblance(Tie(tie), reason)))
    return lines


def compare_fresh_rows(db: sqlite3.Connection) -> None:
    """Compares the rows that are new or edited with all others, gone ones too. Call it inside a transaction."""
    fresh = {id_ for (id_,) in db.execute("SELECT id FROM records WHERE compared = 0")}
    if not fresh:
        return
    listed = (as_json(list(fresh)),)
    db.execute(f"DELETE FROM lookalikes WHERE tie != 'corrected' AND (one {IN_LIST} OR other {IN_LIST})", listed * 2)
    present: dict[str, dict[str, Record]] = defaultdict(dict)
    gone: dict[str, dict[str, Record]] = defaultdict(dict)
    for id_, catalogue, row, stored, retired in db.execute("SELECT id, catalogue, row, record, retired FROM records"):
        if (record := unpack_record(stored, row)).name:
            (gone if retired else present)[catalogue][id_] = record
    everyone = {id_: record for rows in (*present.values(), *gone.values()) for id_, record in rows.items()}
    _save(db, lookalikes(everyone, fresh))
    _save(db, _corrections(db, gone, present, fresh))
    db.execute("UPDATE records SET compared = 1 WHERE compared = 0")


def carry_holds(db: sqlite3.Connection) -> None:
    carried = db.execute(
        "UPDATE records SET hold = 'carried' WHERE hold = '' AND NOT retired AND id IN ("
        "SELECT other FROM records h JOIN lookalikes ON one = h.id "
        "WHERE h.hold != '' AND (h.hold = 'own' OR (h.hold = 'carried' AND (h.retired OR tie = 'joined')))) "
        "RETURNING id"
    ).fetchall()
    refresh(db, [id_ for (id_,) in carried])


def _corrections(
    db: sqlite3.Connection, gone: dict[str, dict[str, Record]], present: dict[str, dict[str, Record]], fresh: set[str]
) -> Iterator[Pair[str]]:
    """A row that has been linked before stood beside the one that left, and is not it."""
    is_upgrade = fresh >= {id_ for rows in gone.values() for id_ in rows}  # format 1 does not tell what came when
    arrived = fresh if is_upgrade else fresh - {id_ for (id_,) in db.execute("SELECT id FROM mentions")}
    for catalogue, rows in gone.items():
        yield from corrections(rows, present[catalogue], arrived)


def _save(db: sqlite3.Connection, pairs: Iterable[Pair[str]]) -> None:
    rows = [(*ends, *found) for one, other, found in pairs for ends in ((one, other), (other, one))]
    db.executemany("INSERT OR REPLACE INTO lookalikes VALUES (?, ?, ?, ?)", rows)
