"""The states of a mention, and how many are in each. Light enough for `status`."""

from collections import Counter
from enum import StrEnum

from workspace.folder import Workspace


class State(StrEnum):
    OPEN = "open"
    CHANGED = "changed"  # decided, but a value has changed since
    ASKED = "asked"  # decided, but a question on the label or on another row is open
    DISPUTED = "disputed"
    SKIPPED = "skipped"
    LINKED = "linked"
    NEW = "new"  # for a term: left out
    WITHHELD = "do-not-publish"
    RETIRED = "retired"  # no longer in any table


WAITING = frozenset({State.OPEN, State.CHANGED, State.ASKED, State.DISPUTED})
DECIDED = frozenset({State.LINKED, State.NEW})
PRESENT = frozenset(State) - {State.RETIRED}


def counts(workspace: Workspace) -> Counter[tuple[str, State]]:
    """By kind and state, without the retired."""
    found = workspace.db.execute(
        "SELECT kind, state, sum(count) FROM tallies WHERE count AND state != 'retired' GROUP BY kind, state"
    )
    return Counter({(kind, State(state)): count for kind, state, count in found})


def count_not_searched(workspace: Workspace) -> int:
    """Rows that the next `link` will try again."""
    count: int = workspace.db.execute("SELECT count(*) FROM records WHERE NOT retired AND NOT searched").fetchone()[0]
    return count


def count_decided_and_gone(workspace: Workspace, catalogue: str) -> int:
    """People whom a reviewer decided, and whose row has left the table or has another name or date now."""
    query = (
        "SELECT count(DISTINCT m.number) FROM records r JOIN mentions m USING (id) "
        "JOIN decisions d ON d.mention = m.number "
        "WHERE r.catalogue = ? AND r.retired AND d.how = 'person' AND d.choice IS NOT NULL"
    )
    return int(workspace.db.execute(query, (catalogue,)).fetchone()[0])
