"""What the edits added to the wiki in a range of dates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct

from review.model.approval import Achievement, Held
from workspace.errors import InputError
from workspace.output.files import require_own, write_csv

TAKEN_BACK = ("reverted", "undone", "taken back", "deleted")
CSV_COLUMNS = (
    *("line", "reviewer", "people_created", "people_improved", "statements", "references", "rows_held"),
    *("date", "catalogue", "name", "qid", "address", "fate", "reason"),
)


class Totals(Struct, frozen=True):
    """Each person counts once, however many edits they had. An edit that was taken back adds nothing."""

    people_created: int
    people_improved: int
    statements: int
    references: int
    edits_taken_back: int


class HeldFact(Struct, frozen=True):
    name: str
    fact: str
    reason: str
    remedy: str


class Achieved(Struct, frozen=True):
    since: date | None
    until: date | None
    totals: Totals
    by_reviewer: dict[str, Totals]
    edits: list[Achievement]
    rows_held: int  # as things stand, whatever the dates
    held: list[HeldFact]


def achieved(
    edits: Iterable[Achievement], held: Iterable[tuple[str, Held]], since: date | None = None, until: date | None = None
) -> Achieved:
    """Both days are included. They are in UTC, as the wiki's history is."""
    if since and until and since > until:
        raise InputError(f"The range starts on {since}, after its end on {until}. Swap --since and --until.")
    first, last = (since or date.min).isoformat(), (until or date.max).isoformat()
    within = sorted((edit for edit in edits if first <= edit.date[:10] <= last), key=lambda edit: edit.date)
    by_reviewer: dict[str, list[Achievement]] = defaultdict(list)
    for edit in within:
        by_reviewer[edit.reviewer].append(edit)
    facts = [HeldFact(name, hold.fact, hold.reason, hold.remedy) for name, hold in held]
    return Achieved(
        since,
        until,
        _totals(within),
        {reviewer: _totals(theirs) for reviewer, theirs in sorted(by_reviewer.items())},
        within,
        rows_held=sum(fact.fact == "person" for fact in facts),
        held=facts,
    )


def _totals(edits: Sequence[Achievement]) -> Totals:
    kept = [edit for edit in edits if edit.fate not in TAKEN_BACK]
    created = {edit.qid for edit in kept if _made_a_person(edit)}
    return Totals(
        people_created=len(created),
        people_improved=len({edit.qid for edit in kept} - created),
        statements=sum(edit.statements for edit in kept),
        references=sum(edit.references for edit in kept),
        edits_taken_back=len(edits) - len(kept),
    )


def _made_a_person(edit: Achievement) -> bool:
    # A new item that was merged was a duplicate: its facts remain, but Wikidata has gained nobody.
    return edit.created and edit.fate != "merged"


def write_achieved(path: Path, work: Achieved, item_url: Callable[[str], str]) -> None:
    require_own(path, rb"people_created\W+people_improved", "an earlier report")
    lines = ([line.get(column, "") for column in CSV_COLUMNS] for line in _lines(work, item_url))
    write_csv(path, CSV_COLUMNS, lines)


def _lines(work: Achieved, item_url: Callable[[str], str]) -> Iterator[dict[str, object]]:
    yield {"line": "total", **_figures(work.totals), "rows_held": work.rows_held}
    for reviewer, totals in work.by_reviewer.items():
        yield {"line": "reviewer", "reviewer": reviewer, **_figures(totals)}
    for edit in work.edits:
        about = {name: getattr(edit, name) for name in ("reviewer", "date", "catalogue", "name", "qid", "fate")}
        yield {"line": "edit", **about, "address": item_url(edit.qid), **_figures(_totals([edit]))}
    for held in work.held:
        reason = f"{held.fact}: {held.reason.removesuffix('.')}. {held.remedy}"
        yield {"line": "held", "name": held.name, "rows_held": int(held.fact == "person"), "reason": reason}


def _figures(totals: Totals) -> dict[str, int]:
    return {name: getattr(totals, name) for name in ("people_created", "people_improved", "statements", "references")}
