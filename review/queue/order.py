"""The order of the queue: that of the tables, or balanced across groups, since reviewers stop early."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from catalogues.record import Record
from entities.countries import find_polity
from entities.genders import find_gender
from entities.properties import CITIZENSHIP, GENDER, TERM_ROLES
from review.queue.fair_greedy import fair_greedy
from review.store.entries import as_json, unpack_record
from workspace.database import transaction
from workspace.folder import Workspace

UNKNOWN = "unknown"
DIMENSIONS = ("gender", "region", "country")
_TARGETS = "queue_targets"

Shares = dict[str, float] | Literal["equal", "pool"]


class Targets(Struct, frozen=True):
    dimension: str  # one of DIMENSIONS, a role, or a column without a role
    shares: Shares


def saved_targets(workspace: Workspace) -> Targets | None:
    stored = workspace.recall(_TARGETS)
    return msgspec.json.decode(stored, type=Targets) if stored else None


def save_targets(workspace: Workspace, dimension: str, shares: Mapping[str, float] | Literal["equal", "pool"]) -> None:
    """Reorders the queue, now and after each link. An empty dimension restores the order of the tables."""
    targets = Targets(dimension, dict(shares) if isinstance(shares, Mapping) else shares)
    with transaction(workspace.db):
        workspace.remember(_TARGETS, as_json(targets) if dimension else "")
        reorder(workspace)


def group_of(record: Record, dimension: str) -> str:
    """From the row itself, never from a matched item: a missed link would have no group."""
    if dimension == "gender":
        return gender_name("".join(record.texts(GENDER.id)))
    if dimension in ("region", "country"):
        citizenships = record.texts(CITIZENSHIP.id)
        place = find_polity(citizenships[0]) if citizenships else None
        if place and dimension == "country":
            return place.countries[0].name if len(place.countries) == 1 else place.name
        return (place.region if place else "") or UNKNOWN
    values = record.texts(TERM_ROLES[dimension].id) if dimension in TERM_ROLES else ()
    return values[0] if values else record.cells.get(dimension) or UNKNOWN


def gender_name(text: str) -> str:
    known = find_gender(text)
    return known.group if known else text or UNKNOWN


def reorder(workspace: Workspace) -> None:
    """Waiting rows and decided rows are balanced apart: a reviewer takes only the first, the bot only the second."""
    db, targets = workspace.db, saved_targets(workspace)
    rows = db.execute(
        "SELECT r.id, r.position, CASE WHEN ? THEN r.record END, m.state IN ('linked', 'new', 'do-not-publish') "
        "FROM catalogues c JOIN records r ON r.catalogue = c.name LEFT JOIN mentions m ON m.id = r.id "
        "WHERE r.retired = 0 ORDER BY c.rowid, r.row",
        (bool(targets),),
    ).fetchall()
    if targets:
        parts = [row for row in rows if row[3]], [row for row in rows if not row[3]]
        rows = [part[place] for part in parts for place in _balanced([row[2] for row in part], targets)]
    moved = [(position, row[0]) for position, row in enumerate(rows, 1) if position != row[1]]
    db.executemany("UPDATE records SET position = ? WHERE id = ?", moved)
    db.executemany("UPDATE mentions SET position = ? WHERE id = ?", moved)


def _balanced(records: Sequence[str], targets: Targets) -> list[int]:
    groups = [group_of(unpack_record(record, 0), targets.dimension).casefold() for record in records]
    sizes = Counter(groups)
    if isinstance(targets.shares, dict):
        wanted = {group.casefold(): share for group, share in targets.shares.items()}
        # Groups that are not named share what the named ones leave.
        rest = max(0.0, 1 - sum(wanted.values())) / max(1, len(sizes.keys() - wanted.keys()))
        weights = {group: wanted.get(group, round(rest, 9)) for group in sizes}
    else:
        weights = {group: 1 if targets.shares == "equal" else size for group, size in sizes.items()}
    total = sum(weights.values()) or 1
    return fair_greedy(groups, {group: weight / total for group, weight in weights.items()})
