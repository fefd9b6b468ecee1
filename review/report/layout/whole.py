"""The report's sections in order."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from entities.properties import PERSON
from review.report.agreement import Agreement
from review.report.build import Report
from review.report.evidence import Coverage
from review.report.layout.achieved import achieved_blocks
from review.report.layout.audit import accuracy_blocks, audit_blocks
from review.report.layout.cells import decimal, in_one, kind_name, rate_table, shortened
from review.report.layout.opening import opening
from workspace.output.html import Block, Heading, Notice, write_page
from workspace.output.table import Table

COVERAGE_COLUMNS = {
    "total": "In the queue",
    "by_reviewers": "By reviewers",
    "model_labelled": "Model-labelled",
    "accepted": "Accepted in bulk",
    "disputed": "Disputed",
    "undecided": "Undecided",
}


def report_blocks(report: Report, limit: int | None = None) -> Iterator[Block]:
    """`limit` cuts each list of rows short."""
    yield opening(report)
    yield from achieved_blocks(report.achieved, limit)
    yield Heading("What the figures rest on")
    yield _coverage_table(report.coverage)
    yield from _caveats(report)
    for audit in report.audits:
        yield from audit_blocks(audit, limit)
    yield Heading("Agreement between reviewers")
    yield from _agreement_blocks(report.agreement, limit)


def brief_blocks(report: Report) -> Iterator[Block]:
    """The accuracy tables alone."""
    yield from _caveats(report)
    for audit in report.audits:
        yield from accuracy_blocks(audit)


def write_html(path: Path, report: Report) -> None:
    write_page(path, "Results and accuracy", report_blocks(report), f"Made by MinorityBot on {report.made[:10]}")


def _coverage_table(coverage: Sequence[Coverage]) -> Table:
    used = [name for name in COVERAGE_COLUMNS if name == "by_reviewers" or any(getattr(c, name) for c in coverage)]
    return Table(
        "Decisions",
        ("Kind", *(COVERAGE_COLUMNS[name] for name in used)),
        [(kind_name(counts.kind), *(f"{getattr(counts, name):,}" for name in used)) for counts in coverage],
        notes=["Bulk acceptances are no evidence of accuracy, and are left out below."] if "accepted" in used else [],
    )


def _caveats(report: Report) -> Iterator[Block]:
    if not report.audits:
        yield Notice("No reviewer has decided a row yet, so nothing can be said about accuracy.")
        return
    for counts in report.coverage:
        if counts.kind == PERSON and (unseen := counts.undecided + counts.disputed):
            yield Notice(
                f"People not yet decided: {unseen:,} of {counts.total:,}. "
                "The figures hold for the decided rows, and the others may be easier or harder."
            )
        if counts.unchecked:
            yield Notice(
                f"No random check stands for {counts.unchecked:,} of the bulk acceptances ({counts.kind}). "
                "The figures leave these easy rows out, so the linker looks worse than it may be."
            )


def _agreement_blocks(agreement: Agreement, limit: int | None) -> Iterator[Block]:
    if not agreement.pairs:
        yield "No row has been decided by two reviewers, so their agreement is unknown."
        return
    yield rate_table(
        "Rows on which two reviewers agreed",
        ("Reviewers", "Kappa"),
        [((" and ".join(pair.reviewers), decimal(pair.kappa)), pair.agreed) for pair in agreement.pairs],
        notes=[
            f"All agreed on {in_one(agreement.unanimous)}.",
            "Cohen's kappa is 1 for full agreement and 0 for what chance would give.",
        ],
    )
    if agreement.disagreements:
        shown, notes = shortened(agreement.disagreements, limit)
        rows = [
            (split.mention, split.catalogue, str(split.row), "; ".join(map(": ".join, split.answers.items())))
            for split in shown
        ]
        yield Table("Disagreements", ("Name or text", "Catalogue", "Row", "Answers"), rows, notes=notes)
