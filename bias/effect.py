"""What a catalogue's approved edits would change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from bias.census import Facet, stated_values
from bias.measure import Survey
from bias.populations import ALL, Population
from bias.question import Cohort, Question
from bias.results import Breakdown, Coverage, Row
from bias.sources.edited import Edit, EditedCounts, is_selected

OCCUPATIONS_A_SLICE = 3


class RowChange(Struct, frozen=True):
    before: Row
    after: Row


class Shift(Struct, frozen=True):
    """One table, with the rows whose people the edits change."""

    before: Coverage
    after: Coverage
    rows: list[RowChange]


class Effect(Struct, frozen=True):
    catalogue: str
    created: int
    edited: int
    in_cohort: int  # how many of them the measurement counts once they are written
    shifts: list[Shift]


class Slice(Struct, frozen=True):
    """The part of Wikidata that a catalogue concerns. It is stored: add fields, never rename one."""

    occupations: list[str]
    all_eras: bool

    def narrow(self, question: Question) -> Question:
        """Fills in what the user left open."""
        return replace(
            question,
            occupations=question.occupations or [ALL, *self.occupations],
            cohort=Cohort(all_eras=self.all_eras) if question.cohort == Cohort() else question.cohort,
        )


def slice_of(edits: Sequence[Edit], as_of: str) -> Slice:
    """The commonest occupations; and all eras if most are dead or undated, since no living adult would change."""
    held = Counter(qid for _, after in edits for qid in sorted(set(stated_values(after, Facet.OCCUPATION))))
    adults = Cohort().selection(None, as_of)
    living = sum(is_selected(after, adults) for _, after in edits)
    return Slice([qid for qid, _ in held.most_common(OCCUPATIONS_A_SLICE)], 2 * living < len(edits))


def find_effect(
    survey: Survey, populations: Sequence[Population], now: Sequence[Breakdown], catalogue: str, edits: Sequence[Edit]
) -> tuple[Effect, list[Shift]]:
    """Makes the tables of `now` again as the edits leave them. Also returns every one of them, with every row."""
    edited = Survey(survey.census, survey.question, EditedCounts(survey.census, edits))
    after = {_key(table): table for population in populations for table in edited.breakdowns(population)}
    survey.failures += [failure for failure in edited.failures if failure not in survey.failures]
    whole = [_side_by_side(table, after[_key(table)]) for table in now if _key(table) in after]
    shifts = [shift for shift in map(_changed, whole) if shift.rows or shift.before != shift.after]
    created = sum(before is None for before, _ in edits)
    measured = edited.selection(Population(""))
    in_cohort = sum(is_selected(person, measured) for _, person in edits)
    return Effect(catalogue, created, len(edits) - created, in_cohort, shifts), whole


def _key(table: Breakdown) -> tuple[str, str]:
    return table.coverage.population, table.coverage.dimension


def _side_by_side(before: Breakdown, after: Breakdown) -> Shift:
    old, new = ({row.qid or row.group: row for row in side.rows} for side in (before, after))
    rows = [RowChange(old.get(key) or _nobody(row), new.get(key) or _nobody(row)) for key, row in (old | new).items()]
    return Shift(before.coverage, after.coverage, rows)


def _changed(shift: Shift) -> Shift:
    rows = [one for one in shift.rows if (one.before.count, one.before.out_of) != (one.after.count, one.after.out_of)]
    return Shift(shift.before, shift.after, sorted(rows, key=lambda one: one.before.count - one.after.count))


def _nobody(row: Row) -> Row:
    return Row(row.population, row.dimension, row.group, 0, 0, qid=row.qid)
