"""Reads an index file. Every look-up takes a batch, and its cost does not grow with the index."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable
from datetime import date
from pathlib import Path
from threading import Lock
from typing import Any

from msgspec import DecodeError
from pyroaring import BitMap

from entities.entity import Article, Entity
from entities.index import layout
from entities.index.filing import (
    decode,
    decode_property,
    lookup_text,
    name_words,
    person_lookups,
    unspaced,
    whole_names,
)
from entities.index.layout import Shelf
from entities.index.lookups import bucket_of, hashes_of, rows_in
from entities.things.name_items import spelling_keys
from entities.wiki_property import WikiProperty
from workspace.errors import InputError

_ANY_OF = "IN (SELECT value FROM json_each(?))"
_BUILD = "minoritybot index DUMP --out FILE"


def is_index(path: Path) -> bool:
    """Whether the file is an index, of any format version, whole or not."""
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == layout.APPLICATION_ID


class Index:
    """Usable from several threads. A rebuilt file is seen only by an `Index` opened after it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise InputError(f"There is no index at {path}. Check the path, or build one: {_BUILD}")
        if not is_index(path):
            raise InputError(f"{path} is not an index. If it is a dump, build an index from it: {_BUILD}")
        self._lock = Lock()
        # The file never changes in place, so SQLite need not lock it. An empty host keeps Windows shares valid.
        address = path.absolute().as_uri().replace("file://", "file:////" if path.drive[:1] == "\\" else "file://", 1)
        self._db = sqlite3.connect(f"{address}?mode=ro&immutable=1", uri=True, check_same_thread=False)
        try:
            self.people, self.things, self.date = self._about()
        except InputError:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def postings(self, keys: Iterable[str], shelf: Shelf = Shelf.PEOPLE) -> dict[str, BitMap]:
        """The rows under each key. The keys under which nothing is filed share one empty bitmap: change none."""
        found = dict.fromkeys(keys, BitMap())
        found.update(self._bitmaps(f"SELECT key, rows FROM {shelf}_postings WHERE key {_ANY_OF}", _listed(found)))
        return found

    def postings_with_prefix(self, prefix: str, shelf: Shelf = Shelf.PEOPLE) -> dict[str, BitMap]:
        """The rows under every key that starts so, by the whole key."""
        query = f"SELECT key, rows FROM {shelf}_postings WHERE key >= ? AND key < ?"
        return self._bitmaps(query, prefix, prefix + "\U0010ffff")

    def sizes(self, keys: Iterable[str]) -> dict[str, int]:
        """How many people are under each key, without reading their rows."""
        found = dict.fromkeys(keys, 0)
        found.update(self._select(f"SELECT key, size FROM people_postings WHERE key {_ANY_OF}", _listed(found)))
        return found

    def everyone(self) -> BitMap:
        """The rows of all people. An item that came twice in the dumps leaves a gap."""
        return self.postings([layout.EVERYONE])[layout.EVERYONE]

    def people_at(self, rows: Iterable[int]) -> dict[int, Entity]:
        return self._entities(Shelf.PEOPLE, "row", rows)

    def things_at(self, rows: Iterable[int]) -> dict[int, Entity]:
        return self._entities(Shelf.THINGS, "row", rows)

    def fetch(self, qids: Iterable[str]) -> dict[str, Entity]:
        """People and things by Q-id. An item that the index did not keep is left out."""
        numbers = {layout.number_of(qid) for qid in qids}
        found = self._entities(Shelf.PEOPLE, "number", numbers)
        found |= self._entities(Shelf.THINGS, "number", numbers - found.keys())
        return {entity.qid: entity for entity in found.values()}

    def rows_of(self, qids: Iterable[str]) -> dict[str, int]:
        """The row of each Q-id that is a person's."""
        query = f"SELECT number, row FROM people WHERE number {_ANY_OF}"
        return {f"Q{number}": row for number, row in self._select(query, _listed(map(layout.number_of, qids)))}

    def rows_by_identifier(self, identifiers: Iterable[tuple[str, str]]) -> dict[tuple[str, str], list[int]]:
        """The people who have each (property, value)."""
        texts = {identifier: lookup_text(*identifier) for identifier in identifiers}
        found = self._look_up(Shelf.PEOPLE, texts.values(), person_lookups)
        return {identifier: list(found[text]) for identifier, text in texts.items()}

    def rows_by_article(self, articles: Iterable[Article]) -> dict[Article, int]:
        """The person whom each article is about. An article about no person of the index is left out."""
        texts = {article: lookup_text(article.site, article.title) for article in articles}
        found = self._look_up(Shelf.PEOPLE, texts.values(), person_lookups)
        return {article: max(found[text]) for article, text in texts.items() if found[text]}

    def things_named(self, texts: Iterable[str]) -> dict[str, dict[int, Entity]]:
        """Every thing that has the words of a text as a whole name in any language, by row."""
        names = {text: " ".join(name_words(text)) for text in texts}
        found = self._look_up(Shelf.THINGS, names.values(), whole_names)
        return {text: found[name] for text, name in names.items()}

    def name_items(self, keys: Iterable[str]) -> dict[str, dict[int, Entity]]:
        """The given or family names under each `spelling_key`, by row."""
        return self._look_up(Shelf.THINGS, keys, spelling_keys)

    def words_starting(self, start: str) -> list[str]:
        """The words in the names of things that start so."""
        query = "SELECT key FROM things_postings WHERE key >= ? AND key < ?"
        return [key for (key,) in self._select(query, start, start + "\U0010ffff")]

    def properties(self, ids: Iterable[str]) -> dict[str, WikiProperty]:
        return self._decoded(decode_property, f"SELECT id, body FROM properties WHERE id {_ANY_OF}", ids)

    def properties_named(self, name_key: str) -> list[WikiProperty]:
        ids = [prop for (prop,) in self._select("SELECT id FROM property_names WHERE name = ?", name_key)]
        return list(self.properties(ids).values())

    def subclasses(self, *qids: str) -> set[str]:
        """The items and everything beneath them through "subclass of", at any depth."""
        found, newest = set(qids), set(qids)
        while newest:
            children = self.postings([layout.SUBCLASS_OF + parent for parent in newest], Shelf.THINGS)
            rows = _listed(BitMap.union(BitMap(), *children.values()))
            newest = {f"Q{n}" for (n,) in self._select(f"SELECT number FROM things WHERE row {_ANY_OF}", rows)} - found
            found |= newest
        return found

    def _about(self) -> tuple[int, int, date]:
        if self._select("PRAGMA user_version") != [(layout.FORMAT,)]:
            raise InputError(f"{self.path} was built by another version of MinorityBot. Build it again: {_BUILD}")
        self._select("PRAGMA cache_size = -65536")
        self._select("PRAGMA mmap_size = 2000000000")  # a tenth quicker, and safe: the file never changes
        for people, things, day in self._select("SELECT people, things, date FROM about"):
            return people, things, date.fromisoformat(day)
        raise self._damaged("it was never finished")

    def _look_up(
        self, shelf: Shelf, texts: Iterable[str], texts_of: Callable[[Entity], Collection[str]]
    ) -> dict[str, dict[int, Entity]]:
        texts = list(texts)
        hashed_texts = texts if shelf == Shelf.PEOPLE else list(map(unspaced, texts))
        hashes = dict(zip(texts, hashes_of(hashed_texts), strict=True))
        hits: dict[str, list[int]] = {}
        query = f"SELECT pairs FROM {shelf}_lookups WHERE bucket = ?"
        for text, hashed in hashes.items():
            hits[text] = [row for (pairs,) in self._select(query, bucket_of(hashed)) for row in rows_in(pairs, hashed)]
        entities = self._entities(shelf, "row", {row for rows in hits.values() for row in rows})
        return {
            text: {row: entities[row] for row in rows if row in entities and text in texts_of(entities[row])}
            for text, rows in hits.items()
        }

    def _entities(self, shelf: Shelf, column: str, values: Iterable[int]) -> dict[int, Entity]:
        return self._decoded(decode, f"SELECT {column}, body FROM {shelf} WHERE {column} {_ANY_OF}", values)

    def _decoded[K, V](self, read: Callable[[bytes], V], query: str, values: Iterable[K]) -> dict[K, V]:
        try:
            return {value: read(body) for value, body in self._select(query, _listed(values))}
        except (DecodeError, UnicodeDecodeError) as error:
            raise self._damaged(error) from error

    def _bitmaps(self, query: str, *values: str) -> dict[str, BitMap]:
        try:
            return {key: BitMap.deserialize(rows) for key, rows in self._select(query, *values)}
        except ValueError as error:
            raise self._damaged(error) from error

    def _select(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from error

    def _damaged(self, cause: object) -> InputError:
        return InputError(f"The index {self.path} is damaged ({cause}). Copy it again, or build it again: {_BUILD}")


def _listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))
