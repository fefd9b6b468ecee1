"""Entries and decisions to and from the database."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import batched
from typing import Any

import msgspec

from catalogues.record import Provenance, Record
from linker.results import Candidate, Ranking, Suggestion
from review.model.approval import Term
from review.model.entry import HELD, Entry
from review.model.log import PUBLISH, Cited, Decision, How
from review.store.counts import State

CHUNK = 500  # rows to a query: no reader holds the database for long
IN_LIST = "IN (SELECT value FROM json_each(?))"

_read_record = msgspec.json.Decoder(Record).decode
_read_ranking = msgspec.json.Decoder(Ranking).decode
_read_source = lru_cache(msgspec.json.Decoder(Provenance).decode)
read_terms = msgspec.json.Decoder(tuple[Term, ...]).decode

_COLUMNS = Decision.__struct_fields__
# By their place in a decision: the columns that hold JSON.
_JSON_READERS: dict[int, Callable[[str], Any]] = {
    _COLUMNS.index(name): msgspec.json.Decoder(shape).decode
    for name, shape in {
        "added": tuple[Candidate, ...],
        "facts": dict[str, list[str]],
        "cited": Cited,
        "withdrawn": tuple[tuple[str, str], ...],
    }.items()
}
_HOW = _COLUMNS.index("how")
_LOGS = f"SELECT {', '.join(_COLUMNS)} FROM decisions WHERE mention {IN_LIST} ORDER BY mention, number"
_APPEND = f"INSERT INTO decisions ({', '.join(_COLUMNS[1:])}) VALUES ({', '.join('?' * (len(_COLUMNS) - 1))})"
_ENTRIES = f"""
    SELECT m.number, m.id, r.catalogue, r.row, r.record, r.terms, k.ranking, m.ranking, m.position, r.retired, r.hold,
        m.revised, m.lot, m.sampled, m.problem, m.created, c.info ->> '$.source'
    FROM mentions m JOIN rankings k ON k.number = m.ranking
    LEFT JOIN records r ON r.id = CASE m.kind WHEN 'person' THEN m.id
        ELSE (SELECT record FROM uses WHERE term = m.number LIMIT 1) END
    LEFT JOIN catalogues c ON c.name = r.catalogue
    WHERE m.number {IN_LIST}
"""


class Step(msgspec.Struct, frozen=True, gc=False):
    """A decision, and how it leaves its mention."""

    id: str
    decision: Decision
    state: State
    suggestion: Suggestion
    problem: str


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def pack_record(record: Record) -> str:
    return as_json(msgspec.structs.replace(record, row=0))


def unpack_record(stored: str, row: int) -> Record:
    return msgspec.structs.replace(_read_record(stored), row=row)


def pack_ranking(ranking: Ranking) -> bytes:
    return zlib.compress(msgspec.json.encode(ranking), 3)


def unpack_ranking(stored: bytes) -> Ranking:
    return _read_ranking(zlib.decompress(stored))


def entries_by_number(db: sqlite3.Connection, numbers: Iterable[int]) -> Iterator[Entry]:
    """In the order given."""
    for chunk in batched(numbers, CHUNK):
        listed = (as_json(chunk),)
        logs = defaultdict(list)
        for row in db.execute(_LOGS, listed):
            logs[row[1]].append(_decision(row))
        found = {row[0]: _entry(db, row, logs[row[0]]) for row in db.execute(_ENTRIES, listed).fetchall()}
        yield from (found[number] for number in chunk)


def entries_by_id(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Entry]:
    """An unknown id is left out."""
    found = db.execute(f"SELECT number FROM mentions WHERE id {IN_LIST}", (as_json(list(ids)),)).fetchall()
    return {entry.id: entry for entry in entries_by_number(db, (number for (number,) in found))}


def step(entry: Entry, decision: Decision) -> tuple[Entry, Step]:
    """The entry as it would be after this decision, and what `append` needs. Nothing is stored."""
    after = replace(
        entry,
        log=(*entry.log, msgspec.structs.replace(decision, number=entry.log[-1].number + 1 if entry.log else 1)),
        problem="" if decision.is_vote else entry.problem,
        hold="released" if decision.choice == PUBLISH else entry.hold,
    )
    return after, Step(entry.id, decision, after.state, after.ranking.suggestion, after.problem)


def append(db: sqlite3.Connection, steps: Sequence[Step]) -> None:
    """Adds to the log. Call it inside a transaction."""
    db.executemany(_APPEND, (_columns(one.decision) for one in steps))
    db.executemany(
        "UPDATE mentions SET state = ?, suggestion = ?, problem = ?, revised = revised OR ? WHERE number = ?",
        ((one.state, one.suggestion, one.problem, one.decision.how == How.BOT, one.decision.mention) for one in steps),
    )
    released = [(one.id,) for one in steps if one.decision.choice == PUBLISH]
    db.executemany("UPDATE records SET hold = 'released' WHERE id = ?", released)


def refresh(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    """Works out the state again, after a change to something that it depends on."""
    for chunk in batched(ids, CHUNK):
        db.executemany(
            "UPDATE mentions SET state = ?, suggestion = ? WHERE number = ?",
            [(entry.state, entry.ranking.suggestion, entry.number) for entry in entries_by_id(db, chunk).values()],
        )


def _columns(decision: Decision) -> list[object]:
    values = list(msgspec.structs.astuple(decision))
    for place in _JSON_READERS:
        values[place] = as_json(values[place]) if values[place] else None
    return values[1:]


def _decision(row: Sequence[Any]) -> Decision:
    values = list(row)
    values[_HOW] = How(values[_HOW])
    for place, read in _JSON_READERS.items():
        values[place] = values[place] and read(values[place])
    return Decision(*values)


def _entry(db: sqlite3.Connection, row: Sequence[Any], log: list[Decision]) -> Entry:
    number, id_, catalogue, line, record, terms, ranking, ranking_number, position, retired, hold = row[:11]
    revised, lot, sampled, problem, created, source = row[11:]
    seen = {ranking_number: unpack_ranking(ranking)}
    for one in log:
        if one.ranking and one.ranking not in seen:
            (stored,) = db.execute("SELECT ranking FROM rankings WHERE number = ?", (one.ranking,)).fetchone()
            seen[one.ranking] = unpack_ranking(stored)
    is_person = seen[ranking_number].kind == "person"
    is_shown = record and (is_person or hold not in HELD)  # a term's line may go to volunteers
    return Entry(
        number=number,
        id=id_,
        catalogue=catalogue or "",
        record=unpack_record(record, line) if is_shown else Record(line or 0),
        terms=read_terms(terms) if is_person else (),
        linked=seen[ranking_number],
        ranking_number=ranking_number,
        log=tuple(log),
        seen=seen,
        position=position,
        retired=bool(retired) or not record,
        hold=hold if is_person else "",
        revised=bool(revised),
        lot=lot,
        sampled=bool(sampled),
        problem=problem,
        created=created,
        shared_source=_read_source(source) if source else None,
    )
