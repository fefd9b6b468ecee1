"""Stores batches of entities as a new index file."""

import json
import sqlite3
from array import array
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from pyroaring import BitMap

from entities.entity import Entity
from entities.index import layout
from entities.index.filing import Batch, Filed, decode, decode_property, encode, keys_of_role
from entities.index.layout import Shelf
from entities.index.lookups import Lookups
from entities.index.postings import SEGMENT_BYTES, Postings
from entities.properties import OCCUPATION, TERM_ROLES

# A draft that fails is thrown away, so it needs no journal. The last commit is flushed to disk.
_SETUP = f"""
PRAGMA page_size = 8192;
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -100000;
PRAGMA application_id = {layout.APPLICATION_ID};
PRAGMA user_version = {layout.FORMAT};
BEGIN;
{"".join(layout.SHELF_TABLES.format(shelf=shelf) for shelf in Shelf)}
{layout.PROPERTY_TABLES}
{layout.ABOUT_TABLE};
"""


class _ShelfWriter:
    def __init__(self, db: sqlite3.Connection, shelf: Shelf, postings: Postings) -> None:
        self._db, self._shelf, self.postings = db, shelf, postings
        self._next_row = 0
        self._lookups = Lookups()
        self._superseded = BitMap()  # numbers of the items that came again
        self.numbers = BitMap()  # of the items whose last copy is here

    def add(self, entries: list[Filed]) -> None:
        rows = list(enumerate(entries, self._next_row))
        self._next_row += len(rows)
        self.numbers.update([entry.number for entry in entries])
        self._db.executemany(
            f"INSERT INTO {self._shelf} VALUES (?, ?, ?)", [(row, entry.number, entry.body) for row, entry in rows]
        )
        self.postings.add([(row, entry.keys) for row, entry in rows])
        for row, entry in rows:
            if entry.hashes:
                self._lookups.add(row, entry.hashes)

    def supersede(self, numbers: BitMap) -> None:
        if again := self.numbers & numbers:
            self._superseded |= again
            self.numbers -= again

    def settle(self) -> BitMap:
        """Deletes all but the last copy of each item, and returns the rows that are left."""
        self._db.execute(f"CREATE INDEX {self._shelf}_by_number ON {self._shelf} (number)")
        stale = BitMap()
        for number in self._superseded:
            rows = sorted(self.rows_of([number]))
            stale.update(rows[:-1] if number in self.numbers else rows)
        self._db.executemany(f"DELETE FROM {self._shelf} WHERE row = ?", zip(stale))
        return BitMap(range(self._next_row)) - stale

    def rows_of(self, numbers: list[int]) -> list[int]:
        query = f"SELECT row FROM {self._shelf} WHERE number IN (SELECT value FROM json_each(?))"
        return [row for (row,) in self._db.execute(query, (json.dumps(numbers),))]

    def write_keys(self, rows: BitMap) -> None:
        self._db.executemany(f"INSERT INTO {self._shelf}_lookups VALUES (?, ?)", self._lookups.buckets())
        postings = _stored(self.postings.merged(), rows if len(rows) < self._next_row else None)
        self._db.executemany(f"INSERT INTO {self._shelf}_postings VALUES (?, ?, ?)", postings)
        self._db.execute(f"CREATE INDEX {self._shelf}_by_key ON {self._shelf}_postings (key)")


class IndexWriter:
    """Where an item comes more than once, its last copy counts."""

    def __init__(self, path: Path, segment_bytes: int = SEGMENT_BYTES) -> None:
        self._db = sqlite3.connect(path, isolation_level=None)
        self._db.executescript(_SETUP)
        self._people = _ShelfWriter(self._db, Shelf.PEOPLE, Postings(path.parent, segment_bytes))
        self._things = _ShelfWriter(self._db, Shelf.THINGS, Postings(path.parent, segment_bytes))
        self._roles = {kind: BitMap() for kind in TERM_ROLES}
        self._birthplaces = BitMap()
        self._placed = array("I")  # pairs of an item and its country; 0 first, to forget an earlier copy's
        self._has_country = BitMap()

    @property
    def kept(self) -> tuple[int, int]:
        """How many people and things there are so far."""
        return len(self._people.numbers), len(self._things.numbers)

    def add(self, batch: Batch) -> None:
        numbers = BitMap([entry.number for entry in batch.people + batch.things] + batch.dropped)
        for shelf, entries in ((self._people, batch.people), (self._things, batch.things)):
            shelf.supersede(numbers)
            shelf.add(entries)
        properties = [(one.id, encode(one)) for one in batch.properties]
        self._db.executemany("INSERT OR REPLACE INTO properties VALUES (?, ?)", properties)
        for kind, qids in batch.roles.items():
            self._roles[kind].update(_numbers(qids))
        self._birthplaces.update(_numbers(batch.birthplaces))
        for number in self._has_country & numbers:
            self._placed.extend((number, 0))
        self._has_country.update(list(batch.countries))
        for number, countries in batch.countries.items():
            for country in _numbers(countries):
                self._placed.extend((number, country))

    def finish(self, data_date: date) -> None:
        self._add_birthplaces()
        people, things = self._people.settle(), self._things.settle()
        self._people.postings.add_under(layout.EVERYONE, people)
        for kind, numbers in self._roles.items():
            self._things.postings.add_under(layout.KIND + kind, self._things.rows_of(list(numbers)))
        self._file_held_occupations()
        self._people.write_keys(people)
        self._things.write_keys(things)
        self._file_properties()
        about = (len(people), len(things), data_date.isoformat(), date.today().isoformat())
        self._db.execute("INSERT INTO about VALUES (?, ?, ?, ?)", about)
        self._db.execute("COMMIT")

    def close(self) -> None:
        self._people.postings.close()
        self._things.postings.close()
        self._db.close()

    def _file_properties(self) -> None:
        for prop, body in self._db.execute("SELECT id, body FROM properties"):
            names = [(name, prop) for name in decode_property(body).name_keys]
            self._db.executemany("INSERT INTO property_names VALUES (?, ?)", names)

    def _file_held_occupations(self) -> None:
        """Whatever someone holds as an occupation is a role, though it did not look like one."""
        for row in self._things.rows_of(list(self._roles[OCCUPATION.kind])):
            (body,) = self._db.execute("SELECT body FROM things WHERE row = ?", (row,)).fetchone()
            self._things.postings.add([(row, keys_of_role(decode(body)))])

    def _add_birthplaces(self) -> None:
        """Keeps the country, and nothing else, of each dropped item where someone was born."""
        wanted = (self._birthplaces & self._has_country) - self._things.numbers - self._people.numbers
        countries: dict[int, tuple[str, ...]] = {}
        pairs = iter(self._placed)
        for number, country in zip(pairs, pairs, strict=True):
            if number in wanted:
                countries[number] = (*countries.get(number, ()), f"Q{country}") if country else ()
        del self._placed[:]
        batch = Batch()
        for number, qids in countries.items():
            batch.add_thing(Entity(f"Q{number}", values={"P17": qids}))
        self._things.add(batch.things)


def _numbers(qids: Iterable[str]) -> list[int]:
    return [number for qid in qids if (number := layout.number_of(qid))]


def _stored(postings: Iterable[tuple[str, BitMap]], only: BitMap | None) -> Iterator[tuple[str, int, bytearray]]:
    for key, rows in postings:
        if only is not None:
            rows &= only
        if size := len(rows):
            yield key, size, bytearray(rows.serialize())  # sqlite3 binds this type quicker than bytes
