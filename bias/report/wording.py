"""Figures and names as the tables and charts print them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from bias.census import Facet
from bias.dimensions import DIMENSIONS
from bias.focus import Focus
from bias.measure import HEADCOUNT
from bias.populations import ALL
from bias.ranking import AVERAGE, EVEN
from bias.results import Failure, Measurement, Row
from bias.worklist import Worklist
from workspace.output.shares import Share, percent

_NAMES_LISTED = 6


def people(count: float | None) -> str:
    if count is None:
        return "-"
    return f"{count:.1f}".removesuffix(".0") if count < 1000 else f"{count:,.0f}"


def part_of(count: float, total: float) -> str:
    return f"{people(count)} ({percent(Share(count, total).value)})" if total else people(count)


def ratio(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if 0 < value < 0.01 else f"{value:,.2f}"


def span(low: float | None, high: float | None) -> str:
    return "-" if low is None or low == high else f"{percent(low, 0)} to {percent(high, 0)}"


def verdict(row: Row) -> str:
    return f"{row.verdict}, certain" if row.certain else row.verdict


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def population_name(population: str) -> str:
    return "All people" if population == ALL else capitalised(population)


def occupation_option(population: str) -> str:
    """What to give `--occupation` for this population."""
    named = re.search(r"\((Q\d+)\)$", population)
    return named[1] if named else population


def table_title(population: str, dimension: str) -> str:
    title = DIMENSIONS[dimension].title if dimension in DIMENSIONS else dimension
    return f"{population_name(population)}{',' if dimension == 'overall' else ' by'} {title}"


def ranked_group(focus: Focus) -> str:
    """Whose share a ranking shows."""
    return focus.gender or str(focus)


def known_facts(dimension: str, focus: Focus) -> str:
    """What must be known of a person for that table to count them."""
    table = DIMENSIONS[dimension]
    facts = ["birthplace" if table.facet is Facet.BIRTH_COUNTRY else "citizenship"] if table.level else []
    if table.by_gender:
        facts.append("gender")
    if table.is_ranking and focus:
        facts.append("gender" if focus.gender else "citizenship")
    if table.is_ranking and table.facet:
        facts.append(table.facet)
    return " and ".join(facts)


def of_baseline(name: str) -> str:
    """Follows the baseline's share in a sentence."""
    return {EVEN: "at an even split", AVERAGE: "among all who are counted"}.get(name, f"of {name}")


def who_was_counted(measurement: Measurement) -> str:
    method = measurement.method
    text = f"{capitalised(method.cohort)}, in {method.source} as of {method.as_of}."
    for first in measurement.headcounts[:1]:
        population = "" if first.population == ALL else f" ({first.population})"
        undated = f"; left out for want of a year of birth: {first.undated:,}" if first.undated else ""
        text += f" Counted{population}: {first.counted:,}{undated}."
    return text


def worklist_title(worklist: Worklist) -> str:
    if worklist.without_article:
        return f"Without an article in {worklist.without_article}.wikipedia.org: {worklist.total:,}"
    return f"People of this slice: {worklist.total:,}"


def failure_lines(failures: Sequence[Failure]) -> list[str]:
    """One line for each cause."""
    lost = defaultdict(list)
    for failure in failures:
        lost[failure.reason.removesuffix(".")].append(_lost(failure))
    return [f"Not measured, since {reason}: {'; '.join(names)}." for reason, names in lost.items()]


def _lost(failure: Failure) -> str:
    if not failure.population:
        return f"the {failure.table}"
    if failure.table in ("", HEADCOUNT):
        return f"{population_name(failure.population)} ({failure.table or 'every table'})"
    return table_title(failure.population, failure.table)


def listing(counts: Mapping[str, float]) -> str:
    """The first few with their counts."""
    named = [f"{name}: {people(count)}" for name, count in list(counts.items())[:_NAMES_LISTED]]
    return "; ".join(named + ([f"and {len(counts) - len(named):,} more"] if len(counts) > len(named) else []))
