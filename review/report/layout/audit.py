"""The sections on the linker's accuracy."""

from collections.abc import Iterator, Sequence

from entities.properties import PERSON
from review.report.accuracy import Accuracy, Mistake
from review.report.build import MODEL, Audit
from review.report.layout.cells import bar, counted, interval, kind_name, rate_table, shortened
from review.report.layout.fairness import fairness_blocks
from review.report.rates import Bin, Rate
from workspace.output.charts import BarChart, LineChart, Series
from workspace.output.html import Block, Figures, Heading, Notice
from workspace.output.shares import percent
from workspace.output.table import Table

MODEL_NOTICE = (
    "The figures marked 'model-labelled' rest on decisions that a model made. No person has checked them, "
    "and they are not counted as reviewers' work."
)
WEIGHT_NOTE = (
    "Rows from the random check of 'review accept' stand for the accepted rows too: "
    "counts are of decisions, and shares and intervals are weighted."
)


def accuracy_blocks(audit: Audit) -> Iterator[Block]:
    mark = _mark(audit)
    yield Heading(f"Accuracy{mark}")
    if mark:
        yield Notice(MODEL_NOTICE)
    yield Figures([_headline(table) for table in audit.accuracy if table.correct.total])
    yield _accuracy_table(audit, mark)


def audit_blocks(audit: Audit, limit: int | None) -> Iterator[Block]:
    mark = _mark(audit)
    yield from accuracy_blocks(audit)
    if (chart := _accuracy_chart(audit, mark)).bars:
        yield chart
    if audit.suggestions.settled.total:
        yield _suggestions_table(audit, mark)
        yield _calibration_chart(audit.suggestions.calibration, mark)
        yield Heading(f"The linker's fairness{mark}")
        yield from fairness_blocks(audit.fairness, mark)
    yield Heading(f"Errors{mark}")
    yield _errors_table(audit.errors, mark, limit)


def _mark(audit: Audit) -> str:
    return " (model-labelled)" if audit.labelled_by == MODEL else ""


def _headline(table: Accuracy) -> tuple[str, str]:
    meaning = f"{kind_name(table.kind)}: the right item was first (95% interval: {interval(table.correct)})"
    return percent(table.correct.share), meaning


def _outcomes(audit: Audit) -> Iterator[tuple[str, str, Rate]]:
    for table in audit.accuracy:
        if table.correct.total:
            yield kind_name(table.kind), "correct", table.correct
            yield kind_name(table.kind), "ranking error", table.ranking_error
            yield kind_name(table.kind), "generation error", table.generation_error


def _accuracy_table(audit: Audit, mark: str) -> Table:
    decided = [table for table in audit.accuracy if table.decisions]
    absent = ", ".join(f"{kind_name(table.kind).lower()} {counted(table.absent)}" for table in decided)
    has_terms = any(table.kind != PERSON for table in decided)
    return rate_table(
        f"Where the right item stood{mark}",
        ("Outcome",),
        [((f"{kind}: {outcome}",), rate) for kind, outcome, rate in _outcomes(audit)],
        notes=[
            f"Counted apart, since no item was chosen (new people, texts left out): {absent}.",
            "Correct: it was first. Ranking error: it was in places 2 to 5. Generation error: it was not offered.",
            *(["A text, such as an occupation, counts once, however many rows have it."] if has_terms else []),
            *([WEIGHT_NOTE] if audit.weighted else []),
        ],
    )


def _accuracy_chart(audit: Audit, mark: str) -> BarChart:
    bars = [bar(f"{kind}: {outcome}", rate) for kind, outcome, rate in _outcomes(audit)]
    return BarChart(f"Outcomes{mark}", bars, caption="The lines are 95% Wilson intervals.")


def _suggestions_table(audit: Audit, mark: str) -> Table:
    figures = audit.suggestions
    rates = {
        "Settled as a match or as new": figures.settled,
        "Wrong links among the matches": figures.wrong_links,
        "Duplicates among the new": figures.duplicates,
        "Right, going by 50% probability": figures.decided_right,
    }
    return rate_table(
        f"The suggestions for people{mark}",
        ("Measure",),
        [((name,), rate) for name, rate in rates.items()],
        notes=[
            f"Calibration error: {percent(figures.calibration_error)}, which is how far the top probabilities were "
            "from the share that proved right. It needs a few hundred decisions to mean much."
        ],
    )


def _calibration_chart(bins: Sequence[Bin], mark: str) -> LineChart:
    counts = "; ".join(f"{held.start:.0%} to {held.end:.0%}: {counted(held.right)}" for held in bins)
    return LineChart(
        f"Calibration{mark}",
        [Series("The linker", [(held.probability, held.right.share or 0.0) for held in bins])],
        x_name="Probability given to the first candidate",
        y_name="How often it was right",
        diagonal="Perfect calibration",
        caption=f"Right, by probability: {counts}.",
    )


def _errors_table(errors: Sequence[Mistake], mark: str, limit: int | None) -> Table:
    shown, notes = shortened(errors, limit)
    return Table(
        f"The linker's errors{mark}",
        ("Name or text", "Catalogue", "Row", "Error", "First candidate", "Right item"),
        [(e.mention, e.catalogue, str(e.row), ", ".join(e.errors), _offered(e), _right(e)) for e in shown],
        intro=[] if errors else ["None among these decisions."],
        notes=notes,
    )


def _offered(error: Mistake) -> str:
    return f"{error.first_label} ({error.first_qid}), {percent(error.probability, 0)}" if error.first_qid else "none"


def _right(error: Mistake) -> str:
    if not error.right_qid:
        return "none"
    return f"{error.right_qid} ({f'place {error.right_rank}' if error.right_rank else 'not offered'})"
