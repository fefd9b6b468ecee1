"""Gives each approval of a sensitive fact its source, and lets it stand beside those of other reviewers."""

import json
import sqlite3
from itertools import groupby

SCHEMA = (
    # JSON: the person's page and the catalogue's source, as the reviewer had them. The facts in `sensitive` rest on it.
    "ALTER TABLE decisions ADD COLUMN cited TEXT",
    # JSON: pairs of a reviewer and a fact or "source_url". Their earlier word on it ends here.
    "ALTER TABLE decisions ADD COLUMN withdrawn TEXT",
    # The lots that were drawn from sure `new` rows. The others are of matches.
    "CREATE TABLE new_lots (lot INTEGER PRIMARY KEY)",
    "CREATE INDEX mentions_by_lot ON mentions (lot, sampled) WHERE lot IS NOT NULL",
)
LOGS = """
    SELECT d.*, coalesce(r.record ->> '$.source_url', '') AS page,
        trim(coalesce(c.info ->> '$.source.stated_in', '') || ' ' || coalesce(c.info ->> '$.source.url', '')) AS shared
    FROM decisions d JOIN mentions m ON m.number = d.mention JOIN records r USING (id)
    JOIN catalogues c ON c.name = r.catalogue
    WHERE d.mention IN (SELECT mention FROM decisions WHERE sensitive IS NOT NULL OR source_url IS NOT NULL)
    ORDER BY d.mention, d.number
"""

Change = tuple[str | None, str | None, int]


def migrate(db: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        db.execute(statement)
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    logs = groupby(cursor.execute(LOGS), key=lambda one: one["mention"])
    changes = [change for _, log in logs for change in _changes(list(log))]

    (guard,) = db.execute("SELECT sql FROM sqlite_schema WHERE name = 'decisions_never_change'").fetchone()
    db.execute("DROP TRIGGER decisions_never_change")
    db.executemany("UPDATE decisions SET cited = ?, withdrawn = ? WHERE number = ?", changes)
    db.execute(guard)


def _changes(log: list[sqlite3.Row]) -> list[Change]:
    """In format 1 a list of facts replaced all earlier ones, and an empty source ended all earlier sources."""
    sources = _standing_sources(log)
    latest = next(reversed(sources.values()), log[0]["page"])
    changes: list[Change] = []
    for place, one in enumerate(log):
        ended = []
        for earlier in log[:place]:
            if one["sensitive"] is not None:
                ended += [(earlier["reviewer"], fact) for fact in (earlier["sensitive"] or "").split()]
            if one["source_url"] == "" and earlier["source_url"]:
                ended.append((earlier["reviewer"], "source_url"))
        cited = json.dumps([sources.get(one["reviewer"], latest), one["shared"]]) if one["sensitive"] else None
        changes.append((cited, json.dumps(sorted(set(ended))) if ended else None, one["number"]))
    return changes


def _standing_sources(log: list[sqlite3.Row]) -> dict[str, str]:
    """By reviewer, the newest last."""
    sources: dict[str, str] = {}
    for one in _not_undone(log):
        if one["source_url"] == "":
            sources.clear()
        elif one["source_url"]:
            sources.pop(one["reviewer"], None)
            sources[one["reviewer"]] = one["source_url"]
    return sources


def _not_undone(log: list[sqlite3.Row]) -> list[sqlite3.Row]:
    kept: list[sqlite3.Row] = []
    for one in log:
        if one["choice"] != "undo":
            kept.append(one)
            continue
        for earlier in reversed(kept):
            if earlier["how"] == "bot" or earlier["choice"] == "publish":
                break
            if earlier["reviewer"] == one["reviewer"] or earlier["how"] != "person":
                kept.remove(earlier)
                break
    return kept
