"""The three sets of rows on which people are scored, each with the index that it needs."""

import gzip
import re
from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path

from benchmarks import gold
from benchmarks.common import LINKING, SNAPSHOT
from benchmarks.names.hidden import Hidden, hide_names, without_names
from entities.index.build import build_index
from entities.index.reader import Index

_ID = re.compile(r'"id":"(Q\d+)"')


class Suites:
    """Builds what the folder lacks. A folder that is kept makes the next run quick."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def index_for(self, catalogues: Path) -> Path:
        return self.snapshot_index if catalogues == LINKING else self._index("wide", self.wide_dump)

    @cached_property
    def snapshot_index(self) -> Path:
        return self._index("snapshot", SNAPSHOT)

    @cached_property
    def wide_dump(self) -> Path:
        withheld = gold.withheld_items()
        return self._dump("wide", (line for qid, line in _snapshot() if qid not in withheld))

    @cached_property
    def hidden(self) -> list[Hidden]:
        with closing(Index(self.snapshot_index)) as index:
            people = index.people_at(index.everyone()).values()
        return sorted(hide_names(people), key=lambda one: one.person.qid)

    @cached_property
    def hidden_index(self) -> Path:
        by_qid = {one.person.qid: one for one in self.hidden}
        lines = (without_names(line, by_qid[qid]) if qid in by_qid else line for qid, line in _snapshot())
        return self._index("hidden", self._dump("hidden", lines))

    def _dump(self, name: str, lines: Iterator[str]) -> Path:
        if not (path := self._folder / f"{name}.jsonl").exists():
            with path.open("w", encoding="utf-8") as file:
                file.writelines(lines)
        return path

    def _index(self, name: str, dump: Path) -> Path:
        if not (path := self._folder / f"{name}.index").exists():
            build_index([str(dump)], path)
        return path


def _snapshot() -> Iterator[tuple[str, str]]:
    with gzip.open(SNAPSHOT, "rt", encoding="utf-8") as file:
        for line in file:
            if found := _ID.search(line):
                yield found[1], line
