"""Pages of the queue. Terms come first, the most used at the top; then people, in the saved order."""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from entities.names.folding import words
from entities.properties import Kind
from linker.results import Suggestion
from review.model.entry import Entry
from review.store.counts import WAITING, State
from review.store.entries import entries_by_id, entries_by_number
from workspace.errors import InputError
from workspace.folder import Workspace

Cursor = tuple[int, int]  # `Entry.cursor`
_EDGE = 1 << 62
_IN_STRETCH = "FROM mentions WHERE (state, kind, suggestion, catalogue) = (?, ?, ?, ?)"
_USED_BY = (
    "EXISTS (SELECT 1 FROM uses CROSS JOIN records r ON r.id = uses.record "
    "WHERE uses.term = mentions.number AND r.catalogue = ? AND NOT r.retired)"
)


class Filter(Struct, frozen=True):
    """An empty value lets everything through. Only the last four cost more on a longer queue."""

    states: frozenset[State] = WAITING
    kinds: frozenset[Kind] = frozenset()
    suggestion: Suggestion | None = None
    catalogue: str = ""  # terms belong to every catalogue
    text: str = ""  # words of the name or term
    verdict: str = ""  # of the first candidate, such as "birth conflicts"
    own_terms: bool = False  # with `catalogue`: only the terms that its rows have
    sampled: bool = False  # only the rows that `accept` has drawn for checking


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
    """How many are in each state, by all of the filter but its states."""
    wanted = wanted or Filter()
    totals: Counter[State] = Counter()
    for tally, count in _tallies(workspace, wanted).items():
        tests, values = _further_tests(wanted, tally)
        if tests:
            (count,) = workspace.db.execute(f"SELECT count(*) {_IN_STRETCH} {tests}", (*tally, *values)).fetchone()
        if tally[0] != State.RETIRED:
            totals[State(tally[0])] += count
    return totals


def kinds_present(workspace: Workspace) -> frozenset[Kind]:
    return frozenset(kind for _, kind, _, _ in _tallies(workspace, Filter()))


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
    beyond, direction = ("<", "DESC") if backwards else (">", "ASC")
    start = after or (_EDGE if backwards else -_EDGE, 0)

    def stretch(tally: tuple[str, ...]) -> list[Cursor]:
        tests, values = _further_tests(wanted, tally)
        query = (
            f"SELECT position, number {_IN_STRETCH} AND (position, number) {beyond} (?, ?) {tests} "
            f"ORDER BY position {direction}, number {direction} LIMIT ?"
        )
        return workspace.db.execute(query, (*tally, *start, *values, limit)).fetchall()

    stretches = [stretch(one) for one in _tallies(workspace, wanted) if not wanted.states or one[0] in wanted.states]
    return (number for _, number in heapq.merge(*stretches, reverse=backwards))


def _further_tests(wanted: Filter, tally: tuple[str, ...]) -> tuple[str, list[str]]:
    """The SQL, with its values, for the parts of a filter that a tally does not settle."""
    *_, catalogue = tally
    tests = [("instr(words, ?)", word) for word in words(wanted.text)]
    if wanted.verdict:
        tests.append(("instr(verdicts, ?)", f"{wanted.verdict};"))
    if wanted.sampled:
        tests.append(("sampled = ?", "1"))
    if wanted.own_terms and wanted.catalogue and not catalogue:
        tests.append((_USED_BY, wanted.catalogue))
    return " ".join(f"AND {test}" for test, _ in tests), [value for _, value in tests]
