"""Approves the rows that are surely not in Wikidata, once people have checked a random sample and found no error."""

from collections import Counter
from enum import Enum, auto
from itertools import batched

from msgspec import Struct

from entities.properties import PERSON
from linker.results import Suggestion
from review.accept import draw_sample, is_untouched, next_lot, sample_size
from review.model.entry import Entry
from review.model.log import NEW, Decision, How
from review.queue.order import reorder
from review.queue.pages import Filter, entries
from review.store.counts import State
from review.store.entries import append, entries_by_number, step
from workspace.database import now, transaction
from workspace.folder import Workspace

SMALLEST_SAMPLE = 30  # so many clean checks show an error rate under 10%


class AcceptedNew(Struct):
    accepted: int = 0
    to_check: int = 0  # rows of a sample that nobody has decided
    waiting: int = 0  # rows that are accepted once those are
    barred: int = 0  # rows whose sample had an error
    errors: list[str] = []  # the names of the sampled people who turned out to have an item
    too_bare: int = 0  # rows with neither a date nor an identifier, whom no search can tell from a namesake


class _Check(Enum):
    WAITING = auto()
    RIGHT = auto()
    WRONG = auto()
    GONE = auto()


def accept_new(workspace: Workspace, sample: float | None = None, catalogue: str = "") -> AcceptedNew:
    """Draws a sample from rows that it meets for the first time, and accepts those whose sample has been checked.

    A sample is never drawn again, or one could draw until it is clean.
    """
    outcome = AcceptedNew()
    with transaction(workspace.db):
        _draw(workspace, sample, catalogue, outcome)
    for (lot,) in workspace.db.execute("SELECT lot FROM new_lots").fetchall():
        _accept_lot(workspace, lot, catalogue, outcome)
    with transaction(workspace.db):
        reorder(workspace)
    return outcome


def _draw(workspace: Workspace, share: float | None, catalogue: str, outcome: AcceptedNew) -> None:
    numbers = {}
    for one in entries(workspace, Filter(frozenset({State.OPEN}), frozenset({PERSON}), Suggestion.NEW, catalogue)):
        if one.lot is None and is_untouched(one, Suggestion.NEW):
            if _is_told_apart(one):
                numbers[one.id] = one.number
            else:
                outcome.too_bare += 1
    if numbers:
        lot, drawn = next_lot(workspace), draw_sample(numbers, max(SMALLEST_SAMPLE, sample_size(len(numbers), share)))
        workspace.db.execute("INSERT INTO new_lots VALUES (?)", (lot,))
        marks = [(lot, id_ in drawn, number) for id_, number in numbers.items()]
        workspace.db.executemany("UPDATE mentions SET lot = ?, sampled = ? WHERE number = ?", marks)


def _accept_lot(workspace: Workspace, lot: int, catalogue: str, outcome: AcceptedNew) -> None:
    db = workspace.db
    query = "SELECT number FROM mentions WHERE lot = ? AND NOT sampled AND state = 'open' AND ? IN ('', catalogue)"
    rest = [number for (number,) in db.execute(query, (lot, catalogue))]
    drawn = db.execute("SELECT number FROM mentions WHERE lot = ? AND sampled", (lot,)).fetchall()
    sample = [(one, _check(one)) for one in entries_by_number(db, (number for (number,) in drawn))]
    checks = Counter(check for _, check in sample)
    if not rest:
        outcome.to_check += sum(check == _Check.WAITING and catalogue in ("", one.catalogue) for one, check in sample)
    elif checks[_Check.WRONG] or 2 * checks[_Check.GONE] > len(sample):
        outcome.barred += len(rest)
        outcome.errors += [one.mention for one, check in sample if check == _Check.WRONG]
    elif checks[_Check.WAITING]:
        outcome.to_check += checks[_Check.WAITING]
        outcome.waiting += len(rest)
    else:
        for chunk in batched(rest, 2000):
            with transaction(db):
                still = (one for one in entries_by_number(db, chunk) if is_untouched(one, Suggestion.NEW))
                steps = [step(one, _acceptance(one))[1] for one in still if _is_told_apart(one)]
                append(db, steps)
            outcome.accepted += len(steps)


def _is_told_apart(entry: Entry) -> bool:
    record = entry.record
    return bool(record.birth or record.death or record.flourished or record.identifiers)


def _check(entry: Entry) -> _Check:
    """A skip is no check, and nor is a model's label. One reviewer who found an item is enough for an error."""
    choices = [vote for vote in entry.standing.choices if vote.how == How.PERSON]
    if any(vote.qid and vote.qid != entry.created for vote in choices):
        return _Check.WRONG
    if choices and not entry.lapse:
        return _Check.RIGHT
    return _Check.GONE if entry.state in (State.RETIRED, State.WITHHELD) else _Check.WAITING


def _acceptance(entry: Entry) -> Decision:
    return Decision(0, entry.number, now(), "", How.BULK, NEW, ranking=entry.ranking_number, facts=entry.facts)
