"""Ranks occupations or decades by how far one group falls short within each."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bias.baselines import BIRTHS_CREDIT, Baseline, births
from bias.census import BEFORE_THE_ERA, Counting, Facet, Selection
from bias.compare import counted_row, judged
from bias.dimensions import DIMENSIONS, Dimension
from bias.question import Question
from bias.results import TOO_FEW, Breakdown, Coverage, Row
from entities.genders import MEN, WOMEN
from workspace.output.shares import FEWEST_FOR_A_VERDICT, Share

# None of 40 footballers is a finding, but no Ghanaian among 40 astronauts is not.
FEWEST_DUE = 10
EVEN = "as many women as men"
AVERAGE = "their share of all who are counted"


class Yardstick(NamedTuple):
    name: str
    share: float | None  # the group's fair share; None for `_BY_DECADE`
    credit: str = ""


_BY_DECADE = Yardstick("the world's births of each decade, from 1950 on", None, BIRTHS_CREDIT)


def rank(
    counting: Counting, question: Question, population: str, dimension: Dimension, group: Selection
) -> tuple[Breakdown, Yardstick | None]:
    """A gender is set against everybody of its places, and a place against the world. With neither, it only counts."""

    def holders(selection: Selection) -> Mapping[str, int]:
        if dimension.facet:
            return counting.holders(selection, dimension.facet)
        return {str(question.focus): counting.size(selection)}

    own_fact = (dimension.facet,) if dimension.facet else ()
    if not question.focus:
        total, known = counting.size(group), counting.size(replace(group, having=own_fact))
        rows = [counted_row(population, dimension.name, name, Share(n, known), 0) for name, n in holders(group).items()]
        by_decade = dimension.facet is Facet.BIRTH
        rows.sort(key=lambda row: (-_first_year(row.group) if by_decade else -row.count, row.group))
        return Breakdown(Coverage(population, dimension.name, "", total, known, total - known, 0), rows), None

    facet = Facet.GENDER if question.focus.gender else Facet.CITIZENSHIP
    pool = replace(group, genders=None) if question.focus.gender else replace(group, citizenships=None)
    recorded = replace(pool, having=(facet,))
    yardstick = _yardstick(question, dimension)
    if not yardstick and dimension.facet:
        yardstick = Yardstick(AVERAGE, Share(counting.size(group), counting.size(recorded)).value)
    members, everyone = holders(group), holders(pool)
    rows = []
    for name, out_of in holders(recorded).items():
        # An endpoint's data may change between two queries.
        share, unknown = Share(min(members.get(name, 0), out_of), out_of), max(0, everyone.get(name, 0) - out_of)
        row = replace(counted_row(population, dimension.name, name, share, unknown), out_of=out_of)
        due = _due(question, yardstick, name)
        rows.append(judged(row, out_of, due, _is_thin(share, due)) if due else row)
    total, known = counting.size(pool), counting.size(replace(pool, having=(facet, *own_fact)))
    baseline = yardstick.name if yardstick else ""
    coverage = Coverage(population, dimension.name, baseline, total, known, total - known, 0)
    return Breakdown(coverage, sorted(rows, key=_place)), yardstick


def _is_thin(share: Share, due: float) -> bool:
    return share.total < FEWEST_FOR_A_VERDICT or max(share.count, due * share.total) < FEWEST_DUE


def _place(row: Row) -> tuple[bool, int, int, str]:
    return row.verdict in (TOO_FEW, ""), -(row.missing_to_parity or 0), -(row.out_of or 0), row.group


def _yardstick(question: Question, dimension: Dimension) -> Yardstick | None:
    if question.focus.gender:
        return _gender_yardstick(question)
    if dimension.facet is Facet.BIRTH:
        return _BY_DECADE
    if (baseline := question.cohort.baseline) and (due := _share_of_places(question, baseline)):
        return Yardstick(baseline.name, due, baseline.credit)
    return None


def _gender_yardstick(question: Question) -> Yardstick | None:
    focus, own = question.focus, question.baseline
    if own and own.is_local and not focus.places:
        own = None  # it says nothing of the rest of the world
    for baseline in filter(None, (own, question.cohort.baseline)):
        local = baseline.within(focus.places)
        sizes = local.sizes(DIMENSIONS["gender"])
        if sizes.get(focus.gender):
            return Yardstick(local.name, sizes[focus.gender] / sum(sizes.values()), baseline.credit)
    return Yardstick(EVEN, 0.5) if focus.gender in (WOMEN, MEN) else None


def _due(question: Question, yardstick: Yardstick | None, row: str) -> float | None:
    if yardstick is _BY_DECADE:
        born = births(_first_year(row), _first_year(row) + 9)
        return _share_of_places(question, born) if born else None
    return yardstick.share if yardstick else None


def _share_of_places(question: Question, baseline: Baseline) -> float | None:
    return Share(baseline.within(question.focus.places).total, baseline.total).value


def _first_year(decade: str) -> int:
    return -1 if decade == BEFORE_THE_ERA else int(decade.removesuffix("s"))
