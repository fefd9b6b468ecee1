"""Pages of the queue. Terms come first, the most used at the top; then people, in the saved order."""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from entities.entity import Kind
from entities.names.folding import words
from linker.results import Suggestion
from review.model.entry import Entry
from review.store.counts import WAITING, State
from review.store.entries import entries_by_id, entries_by_number
from workspace.errors import InputError
from workspace.folder import Workspace

Cursor = tuple[int, int]  # `Entry.cursor`
_EDGE = 1 << 62


class Filter(Struct, frozen=True):
    """An empty value lets everything through. Only `text` and `verdict` cost more on a longer queue."""

    states: frozenset[State] = WAITING
    kinds: frozenset[Kind] = frozenset()
    suggestion: Suggestion | None = None
    catalogue: str = ""  # terms belong to every catalogue
    text: str = ""  # words of the name or term
    verdict: str = ""  # of the first candidate, such as "birth conflicts"


def entry(workspace: Workspace, id_: str) -> Entry:
    if found := entries_by_id(workspace.db, [id_]).get(id_):
        return found
    raise InputError(f"'{id_}' is not the id of a row in this workspace. Check the folder, or export again.")


def page(
    workspace: Workspace, wanted: Filter, after: Cursor | None = None, limit: int = 20, backwards: bool = False
) -> list[Entry]:
    """The entries that follow a cursor; with `backwards`, those before it, the nearest first."""
    return list(entries_by_number(workspace.db, islice(_numbers(workspace, wanted, after, limit, backwards), limit)))


def entries(workspace: Workspace, wanted: Filter) -> Iterator[Entry]:
    """All of them, read a few at a time. The database may be written to meanwhile."""
    return entries_by_number(workspace.db, _numbers(workspace, wanted, None, -1, False))


def progress(workspace: Workspace, wanted: Filter | None = None) -> Counter[State]:
    """How many are in each state, of the filter's kinds, suggestion and catalogue."""
    totals: Counter[State] = Counter()
    for (state, *_), count in _tallies(workspace, wanted or Filter()).items():
        if state != State.RETIRED:
            totals[State(state)] += count
    return totals


def _tallies(workspace: Workspace, wanted: Filter) -> dict[tuple[str, ...], int]:
    return {
        (state, kind, suggestion, catalogue): count
        for state, kind, suggestion, catalogue, count in workspace.db.execute("SELECT * FROM tallies WHERE count")
        if (not wanted.kinds or kind in wanted.kinds)
        and wanted.suggestion in (None, suggestion)
        and (not wanted.catalogue or catalogue in ("", wanted.catalogue))
    }


def _numbers(workspace: Workspace, wanted: Filter, after: Cursor | None, limit: int, backwards: bool) -> Iterator[int]:
    """Each tally is one ordered stretch of the index, so a page costs the same however rare its rows are."""
    needles = [("words", word) for word in words(wanted.text)]
    needles += [("verdicts", f"{wanted.verdict};")] if wanted.verdict else []
    beyond, direction = ("<", "DESC") if backwards else (">", "ASC")
    query = (
        "SELECT position, number FROM mentions WHERE (state, kind, suggestion, catalogue) = (?, ?, ?, ?) "
        f"AND (position, number) {beyond} (?, ?) {''.join(f'AND instr({column}, ?) ' for column, _ in needles)}"
        f"ORDER BY position {direction}, number {direction} LIMIT ?"
    )
    start = after or (_EDGE if backwards else -_EDGE, 0)
    stretches = [
        workspace.db.execute(query, (*tally, *start, *(needle for _, needle in needles), limit)).fetchall()
        for tally in _tallies(workspace, wanted)
        if not wanted.states or tally[0] in wanted.states
    ]
    return (number for _, number in heapq.merge(*stretches, reverse=backwards))
