"""The section on what the edits achieved."""

from collections.abc import Iterator

from review.report.achieved import Achieved, Totals
from review.report.evidence import UNNAMED
from review.report.layout.cells import shortened
from workspace.output.html import Block, Figures, Heading
from workspace.output.table import Table

FIGURES = ("People created", "People improved", "Statements added", "References added")


def achieved_blocks(work: Achieved, limit: int | None) -> Iterator[Block]:
    yield Heading("What was achieved")
    if work.edits:
        yield Figures([*zip(_figures(work.totals), map(str.lower, FIGURES), strict=True), _rows_held(work)])
        yield _totals_table(work)
        yield _edits_table(work, limit)
    else:
        yield f"No edits were made{period(work) or ' yet'}."
    if work.held:
        yield _held_table(work, limit)


def period(work: Achieved) -> str:
    return (f" from {work.since}" if work.since else "") + (f" up to {work.until}" if work.until else "")


def _rows_held(work: Achieved) -> tuple[str, str]:
    return f"{work.rows_held:,}", "rows held"


def _figures(totals: Totals) -> list[str]:
    return [f"{n:,}" for n in (totals.people_created, totals.people_improved, totals.statements, totals.references)]


def _totals_table(work: Achieved) -> Table:
    rows = [(reviewer or UNNAMED, *_figures(totals)) for reviewer, totals in work.by_reviewer.items()]
    lost = work.totals.edits_taken_back
    return Table(
        f"Added to the wiki{period(work)}",
        ("Approved by", *FIGURES),
        [*rows, ("Total", *_figures(work.totals))],
        notes=[f"Not counted: edits that were reverted, undone or deleted ({lost:,})."] if lost else [],
    )


def _edits_table(work: Achieved, limit: int | None) -> Table:
    shown, notes = shortened(work.edits, limit)
    return Table(
        "The edits",
        ("Name", "Date", "Item", "Edit", "Statements", "References", "Approved by", "Since then"),
        [
            (
                *(edit.name, edit.date[:10], edit.qid, "created" if edit.created else "improved"),
                *(str(edit.statements), str(edit.references), edit.reviewer or UNNAMED, edit.fate),
            )
            for edit in shown
        ],
        notes=notes,
    )


def _held_table(work: Achieved, limit: int | None) -> Table:
    shown, notes = shortened(work.held, limit)
    return Table(
        "Held back",
        ("Name", "What", "Why", "Remedy"),
        [
            (held.name, "the whole row" if held.fact == "person" else held.fact, held.reason, held.remedy)
            for held in shown
        ],
        intro=[f"Whole rows held: {work.rows_held:,}. This is as of the last 'plan' or 'write', whatever the dates."],
        notes=notes,
    )
