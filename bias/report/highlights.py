"""The few findings that matter, each with what it rests on and the question that looks closer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bias.census import BEFORE_THE_ERA, Facet
from bias.dimensions import DIMENSIONS
from bias.focus import Focus
from bias.history import Trend
from bias.populations import ALL
from bias.question import Question
from bias.report import wording
from bias.report.findings import Findings
from bias.results import TOO_FEW, UNDER, Breakdown, Row
from entities.genders import WOMEN
from workspace.output.shares import Share, percent

SHOWN = 3
THIN_COVERAGE = 0.1
# Tables of one subject tell much the same story. The first of each is the plainest.
_SUBJECTS = {
    **{name: name for name in ("overall", "gender", "occupation", "decade")},
    **dict.fromkeys(
        ["region", "subregion", "wikimedia_region", "north_south", "region_gender", "birthplace"], "region"
    ),
    **dict.fromkeys(["country", "country_gender"], "country"),
}


class Highlight(NamedTuple):
    """The row of a table that falls shortest or, where none does, the one that tells most."""

    table: Breakdown
    row: Row

    @property
    def rests_on(self) -> Share:
        return Share(self.table.coverage.known, self.table.coverage.total)


def highlights(tables: Sequence[Breakdown]) -> list[Highlight]:
    """The weightiest first, on different subjects as far as there are any."""
    first = [_telling(table) for table in tables if table.coverage.dimension in _SUBJECTS and table.coverage.known]
    ranked = sorted(first, key=_weight)
    by_subject: dict[str, Highlight] = {}
    for one in ranked:
        by_subject.setdefault(_SUBJECTS[one.row.dimension], one)
    others = [one for one in ranked if one not in by_subject.values()]
    return sorted([*by_subject.values(), *others][:SHOWN], key=lambda one: one.row.dimension != "overall")


def sentence(one: Highlight, findings: Findings) -> str:
    row, focus = one.row, findings.question.focus
    subject = _among(row, focus) if DIMENSIONS[row.dimension].is_ranking else f"{row.group}: {percent(row.share)}"
    population = "" if row.population == ALL else f"{wording.population_name(row.population)}, "
    text = wording.capitalised(f"{population}{subject}")
    if row.baseline_share:
        text += f", against {percent(row.baseline_share)} {wording.of_baseline(one.table.coverage.baseline)}"
    if row.verdict == UNDER:
        text += f". {row.missing_to_parity:,} short of parity"
    elif row.verdict:
        text += ". Too few to judge" if row.verdict == TOO_FEW else ". No shortfall"
    return f"{text}.{_earlier(row, findings.trends)}"


def basis(one: Highlight, focus: Focus) -> str:
    """The share of people that the finding rests on, and whether the others could overturn it."""
    coverage, row = one.table.coverage, one.row
    known = wording.known_facts(coverage.dimension, focus)
    only = "only " if _is_thin(one) else ""
    text = f"Rests on {only}{percent(one.rests_on.value)} of {coverage.total:,} people: those of known {known}."
    if row.verdict != UNDER or row.share_at_least == row.share_at_most:
        return text
    return f"{text} {'Certain, whoever the rest are' if row.certain else 'The rest could overturn it'}."


def closer_options(one: Highlight, question: Question) -> list[str]:
    """The options of the `bias` command that looks closer."""
    row, dimension = one.row, DIMENSIONS[one.row.dimension]
    focus, cohort = question.focus, question.cohort
    occupation, last = wording.occupation_option(row.population), ["--by", "occupation"]
    if dimension.facet is Facet.OCCUPATION:
        occupation, last = row.qid, ["--worklist", "worklist.csv"]
    elif dimension.facet is Facet.BIRTH and row.group != BEFORE_THE_ERA:
        first = int(row.group.removesuffix("s"))
        living = cohort.living or cohort.is_living_adults
        cohort = replace(cohort, born=(first, first + 9), living=living, all_eras=False)
    elif dimension.facet is Facet.BIRTH_COUNTRY:
        last = ["--by", dimension.name]
    elif not dimension.is_ranking:
        place, _, gender = row.group.rpartition(", ") if dimension.by_gender else (row.group, "", "")
        focus = Focus(((dimension.level, place),) if place else focus.places, gender or focus.gender)
    return [
        *(["--occupation", occupation] if occupation != ALL else []),
        *(word for name in question.excluded for word in ("--exclude", name)),
        *(word for _, name in focus.places for word in ("--country", name)),
        *(["--gender", focus.gender] if focus.gender else []),
        *(["--born", f"{cohort.born[0]}-{cohort.born[1]}"] if cohort.born else []),
        *(["--living"] if cohort.born and cohort.living else []),
        *(["--all-eras"] if cohort.all_eras else []),
        *(["--with-article"] if cohort.with_article else []),
        *last,
    ]


def _telling(table: Breakdown) -> Highlight:
    short = [row for row in table.rows if row.verdict == UNDER]
    if DIMENSIONS[table.coverage.dimension].is_ranking:
        ranked = table.rows if table.coverage.baseline else sorted(table.rows, key=lambda row: -row.count)
        return Highlight(table, (short or ranked)[0])
    if short:
        return Highlight(table, max(short, key=lambda row: (row.certain, row.missing_to_parity or 0)))
    return Highlight(table, next((row for row in table.rows if row.group == WOMEN), table.rows[0]))


def _weight(one: Highlight) -> tuple[bool, bool, bool, bool, int]:
    """The group as a whole, then shortfalls: the certain first, and last those that rest on few of the people."""
    row = one.row
    is_short = row.verdict == UNDER
    order = list(_SUBJECTS).index(row.dimension)
    return row.dimension != "overall", not is_short, not (is_short and row.certain), _is_thin(one), order


def _is_thin(one: Highlight) -> bool:
    return (one.rests_on.value or 0) < THIN_COVERAGE


def _among(row: Row, focus: Focus) -> str:
    if row.out_of is None:
        return f"the commonest {row.dimension} is {row.group}: {percent(row.share)}"
    share = f"{wording.ranked_group(focus)} are {wording.people(row.count)} of {row.out_of:,} ({percent(row.share)})"
    if row.dimension == "overall":
        return f"{focus.where}: {share}" if focus.gender and focus.places else share
    return f"{'born in the ' if row.dimension == 'decade' else ''}{row.group}: {share}"


def _earlier(row: Row, trends: Sequence[Trend]) -> str:
    for trend in trends:
        first = trend.points[0]
        share = first.shares.get(row.group)
        if (trend.population, trend.dimension) == (row.population, row.dimension) and share not in (None, row.share):
            return f" It was {percent(share)} on {first.as_of}."
    return ""
