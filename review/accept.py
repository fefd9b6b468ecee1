"""Approves the linker's confident matches in one step, and keeps a random sample back for a person to check."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import batched

from msgspec import Struct

from entities.properties import PERSON, Kind, may_match_unseen
from linker.results import Suggestion
from review.model.entry import Entry, digest
from review.model.log import Decision, How
from review.queue.order import reorder
from review.queue.pages import Filter, entries, kinds_present
from review.store.counts import State
from review.store.entries import append, entries_by_id, step
from workspace.database import now, transaction
from workspace.folder import Workspace

SAMPLE_SHARE = 0.1
LARGEST_SAMPLE = 400  # so many clean checks show an error rate under 1%


class Accepted(Struct):
    accepted: Counter[Kind]
    kept_back: Counter[Kind]
    shared: int  # matches left open because another row of the catalogue has the same item


def accept_confident(workspace: Workspace, sample: float | None = None, catalogue: str = "") -> Accepted:
    """`sample` is the share of each kind to keep back; by default a tenth, and at most `LARGEST_SAMPLE`."""
    confident, shared = _confident(workspace, catalogue)
    outcome = Accepted(Counter(), Counter(), shared)
    for kind, stamps in confident.items():
        lot, drawn = next_lot(workspace), draw_sample(stamps, sample_size(len(stamps), sample))
        for chunk in batched(stamps, 2000):
            with transaction(workspace.db):
                current = entries_by_id(workspace.db, chunk).values()
                still = [one for one in current if _is_free(one) and one.stamp == stamps[one.id]]
                steps = [step(one, _acceptance(one))[1] for one in still if one.id not in drawn]
                append(workspace.db, steps)
                marks = [(lot, one.id in drawn, one.number) for one in still]
                workspace.db.executemany("UPDATE mentions SET lot = ?, sampled = ? WHERE number = ?", marks)
            outcome.accepted[kind] += len(steps)
            outcome.kept_back[kind] += len(still) - len(steps)
    with transaction(workspace.db):
        reorder(workspace)
    return outcome


def sample_size(rows: int, share: float | None) -> int:
    size = math.ceil(round(rows * (SAMPLE_SHARE if share is None else share), 6))
    return min(size, LARGEST_SAMPLE) if share is None else size


def draw_sample(ids: Iterable[str], size: int) -> set[str]:
    """Ordered by a hash, the draw has nothing to do with the rows, and yet can be repeated."""
    return set(sorted(ids, key=lambda id_: digest("sample", id_))[:size])


def next_lot(workspace: Workspace) -> int:
    (lot,) = workspace.db.execute("SELECT coalesce(max(lot), 0) + 1 FROM mentions WHERE lot IS NOT NULL").fetchone()
    return int(lot)


def is_untouched(entry: Entry, suggestion: Suggestion) -> bool:
    """A row that somebody has decided, skipped, reopened or sent back is for a person."""
    is_confident = entry.state == State.OPEN and entry.ranking.suggestion == suggestion
    return is_confident and not any(one.choice and not one.term for one in entry.log)


def _confident(workspace: Workspace, catalogue: str) -> tuple[dict[Kind, dict[str, str]], int]:
    """Ids and stamps by kind. Two rows on one item may be a father and a son, so a person looks at them."""
    found = []
    claims: Counter[tuple[str, str]] = Counter()
    kinds = frozenset(filter(may_match_unseen, {PERSON, *kinds_present(workspace)}))
    everything = Filter(frozenset(State) - {State.RETIRED}, kinds, Suggestion.MATCH, catalogue)
    for one in entries(workspace, everything):
        qid = one.decision.qid if one.decision else one.linked.candidates[0].qid
        claim = (one.catalogue if one.is_person else one.id, qid)
        claims[claim] += 1
        if _is_free(one):
            found.append((one.kind, one.id, one.stamp, claim))
    stamps: dict[Kind, dict[str, str]] = defaultdict(dict)
    for kind, id_, stamp, claim in found:
        if claims[claim] == 1:
            stamps[kind][id_] = stamp
    return stamps, len(found) - sum(map(len, stamps.values()))


def _is_free(entry: Entry) -> bool:
    return entry.lot is None and is_untouched(entry, Suggestion.MATCH)


def _acceptance(entry: Entry) -> Decision:
    best = entry.linked.candidates[0]
    return Decision(
        0, entry.number, now(), "", How.BULK, best.qid, best.label, ranking=entry.ranking_number, facts=entry.facts
    )
