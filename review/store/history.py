"""The log as the accuracy report reads it."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from catalogues.record import Record
from linker.results import Candidate, Ranking
from review.model.entry import Entry
from review.model.log import Decision, How, not_undone
from review.store.entries import entries_by_number
from workspace.folder import Workspace


class Logged(Struct, frozen=True):
    """One choice of an item, `new` or `skip`."""

    number: int
    id: str
    catalogue: str
    record: Record  # for a term, one row that has it
    choice: str
    label: str
    how: How
    reviewer: str
    time: str
    ranking: Ranking  # the linker's, as the reviewer saw it, without what the bot added
    shown: tuple[Candidate, ...]  # with what the bot added
    weight: float  # how many mentions it stands for: above 1 in the sample that `accept` kept back
    stands: bool  # this is the mention's one standing decision
    retired: bool  # the row has left its table, or was edited into another row
    settles: bool = False  # made in sight of the others' choices


def history(workspace: Workspace) -> Iterator[Logged]:
    """Every choice that was not undone, mention by mention."""
    weights = _sample_weights(workspace)
    for entry in _with_decisions(workspace):
        yield from (_logged(entry, one, weights) for one in not_undone(entry.log) if one.is_vote)


def _with_decisions(workspace: Workspace) -> Iterator[Entry]:
    found = workspace.db.execute("SELECT DISTINCT mention FROM decisions ORDER BY mention").fetchall()
    return entries_by_number(workspace.db, (number for (number,) in found))


def _sample_weights(workspace: Workspace) -> dict[int | None, float]:
    """The reviewed part of a lot's sample stands for the lot, less the rows that reviewers chose to look at."""
    represented: Counter[int] = Counter()
    reviewed: Counter[int] = Counter()
    for lot, sampled, was_reviewed in workspace.db.execute(
        "SELECT lot, sampled, state IN ('linked', 'new', 'changed', 'asked') AND EXISTS (SELECT 1 FROM decisions d "
        "WHERE d.mention = m.number AND how = 'person' AND term IS NULL AND (choice = 'new' OR choice GLOB 'Q*')) "
        "FROM mentions m WHERE lot IS NOT NULL AND state != 'retired'"
    ):
        represented[lot] += sampled or not was_reviewed
        reviewed[lot] += sampled and was_reviewed
    return {lot: represented[lot] / count for lot, count in reviewed.items() if count}


def _logged(entry: Entry, decision: Decision, weights: dict[int | None, float]) -> Logged:
    ranking = entry.seen[decision.ranking or 0]
    standing = entry.standing.decision
    return Logged(
        number=decision.number,
        id=entry.id,
        catalogue=entry.catalogue,
        record=entry.record,
        choice=decision.choice or "",
        label=decision.label or "",
        how=decision.how,
        reviewer=decision.reviewer,
        time=decision.time,
        ranking=ranking,
        shown=entry.shown_at(decision),
        weight=weights.get(entry.lot, 1.0) if entry.sampled else 1.0,
        stands=standing is not None and standing.number == decision.number,
        retired=entry.retired,
        settles=bool(decision.settles),
    )
