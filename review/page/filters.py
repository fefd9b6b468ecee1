"""The page's filter: the rows that pass it, and how many there are."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from entities.properties import Kind
from linker.results import Suggestion
from review.model.entry import Entry
from review.model.unsourced import needs_source_for
from review.queue.pages import Cursor, Filter, page, progress
from review.store.counts import DECIDED, PRESENT, WAITING, State
from workspace.folder import Workspace

FIRST_READ = 2
MOST_SIFTED = 500
STATES = {
    "open": WAITING,
    "disputed": frozenset({State.DISPUTED}),
    "sample": WAITING | {State.SKIPPED},
    "skipped": frozenset({State.SKIPPED}),
    "decided": DECIDED,
    "unsourced": WAITING | DECIDED,
    "withheld": frozenset({State.WITHHELD}),
    "": PRESENT,
}


class PageFilter(Struct, frozen=True, forbid_unknown_fields=True):
    state: Literal["open", "disputed", "sample", "skipped", "decided", "unsourced", "withheld", ""] = "open"
    kind: Kind | None = None
    suggestion: Suggestion | None = None
    catalogue: str = ""
    evidence: str = ""
    text: str = ""


def rows_passing(workspace: Workspace, asked: PageFilter, after: Cursor | None = None) -> Iterator[Entry]:
    """Reads them as they are needed, in the order of the queue."""
    rows = _read_on(workspace, _queue_filter(asked), after)
    return filter(needs_source_for, rows) if asked.state == "unsourced" else rows


def count_passing(workspace: Workspace, asked: PageFilter) -> dict[str, int]:
    """Counts the rows under each choice of "Show", with the rest of the filter as it is."""
    wanted = replace(_queue_filter(asked), sampled=False)
    found = progress(workspace, wanted)
    counts = {name: sum(found[state] for state in states) for name, states in STATES.items()}
    del counts["sample"]
    if asked.state == "sample":
        drawn = progress(workspace, replace(wanted, sampled=True))
        counts["sample"] = sum(drawn[state] for state in STATES["sample"])
    # Whether a row needs a source is not stored, so each has to be read.
    if counts.pop("unsourced") <= MOST_SIFTED and asked.state == "unsourced":
        counts["unsourced"] = sum(1 for _ in rows_passing(workspace, asked))
    return counts


def _queue_filter(asked: PageFilter) -> Filter:
    kinds = frozenset({asked.kind} if asked.kind else ())
    wanted = Filter(STATES[asked.state], kinds, asked.suggestion, asked.catalogue, asked.text, asked.evidence)
    return replace(wanted, own_terms=True, sampled=asked.state == "sample")


def _read_on(workspace: Workspace, wanted: Filter, after: Cursor | None) -> Iterator[Entry]:
    size = FIRST_READ
    while found := page(workspace, wanted, after, size):
        yield from found
        after, size = found[-1].cursor, min(4 * size, MOST_SIFTED)
