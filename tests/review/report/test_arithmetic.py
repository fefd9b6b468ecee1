from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entities.properties import OCCUPATION, PERSON
from linker.results import Candidate, Ranking, Suggestion
from review.model.approval import Achievement, Held
from review.report.accuracy import accuracy, mistakes, reliability
from review.report.achieved import Totals, achieved
from review.report.agreement import agreement
from review.report.fairness import Finding, fairness
from review.report.judgement import Judgement
from review.report.layout.cells import bar
from review.report.rates import Rate, plain_rate, rate
from workspace.errors import InputError

FIRST, SECOND, ELSEWHERE, NOBODY = "Q1", "Q2", "Q99", ""


def judged(qid, suggestion="unsure", score=0.6, kind=PERSON, reviewer="Ama", weight=1.0, group="", row=1):
    candidates = (Candidate(FIRST, "First", score), Candidate(SECOND, "Second", 0.01))
    ranking = Ranking(kind, "Imani Voss", Suggestion(suggestion), candidates)
    return Judgement("list", row, ranking, qid, reviewer, weight, (("gender", group),) if group else ())


def test_the_counts_of_the_paper_give_its_table():
    people = [judged(FIRST)] * 105 + [judged(SECOND)] * 5 + [judged(ELSEWHERE)] * 2
    jobs = [judged(qid, kind=OCCUPATION.kind) for qid in [FIRST] * 71 + [SECOND] * 42 + [ELSEWHERE] * 7]
    person, occupation = accuracy(people + jobs)
    shares = [
        round(100 * part.share, 2)
        for table in (person, occupation)
        for part in (table.correct, table.ranking_error, table.generation_error)
    ]
    assert shares == [93.75, 4.46, 1.79, 59.17, 35.0, 5.83]
    assert (round(person.correct.low, 3), round(person.correct.high, 3)) == (0.877, 0.969)


def test_absent_people_are_neither_right_nor_wrong():
    person, occupation = accuracy([judged(FIRST), judged(NOBODY), judged(NOBODY)])
    assert (person.correct.count, person.correct.total, person.generation_error.count) == (1, 1, 0)
    assert (person.absent.count, person.absent.total) == (2, 3)
    assert occupation.correct.share is None


def test_a_sampled_row_stands_for_those_accepted_and_widens_the_interval():
    sample = [judged(FIRST, weight=10)] * 9 + [judged(SECOND, weight=10)]
    hard = [judged(FIRST)] * 10 + [judged(SECOND)] * 10
    weighted = rate(sample + hard, lambda j: j.is_hit)
    plain = rate([judged(FIRST)] * 25 + [judged(SECOND)] * 5, lambda j: j.is_hit)
    assert (weighted.count, weighted.total) == (19, 30)
    assert weighted.share == pytest.approx(100 / 120) == plain.share
    assert weighted.high - weighted.low > 1.3 * (plain.high - plain.low)


@given(st.lists(st.tuples(st.sampled_from([FIRST, SECOND, ELSEWHERE]), st.floats(1, 1000)), min_size=1, max_size=20))
def test_the_three_outcomes_make_a_whole_within_their_intervals(rows):
    person, _ = accuracy([judged(qid, weight=weight) for qid, weight in rows])
    parts = (person.correct, person.ranking_error, person.generation_error)
    assert sum(part.share for part in parts) == pytest.approx(1)
    assert all(0 <= part.low <= part.share <= part.high <= 1 for part in parts)


def test_suggestions_are_judged_by_the_harm_that_they_would_do():
    people = [judged(FIRST, "match", 0.99)] * 3 + [judged(NOBODY, "match", 0.99), judged(ELSEWHERE, "new", 0.01)]
    figures = reliability([*people, judged(NOBODY, "new", 0.01)])
    assert (figures.wrong_links.share, figures.duplicates.share) == (0.25, 0.5)
    assert figures.calibration_error == pytest.approx((4 * 0.24 + 2 * 0.01) / 6)


def test_errors_are_named_and_the_harmful_come_first():
    rows = [
        (SECOND, "unsure"),
        (FIRST, "match"),
        (NOBODY, "unsure"),
        (NOBODY, "match"),
        (FIRST, "new"),
        (ELSEWHERE, "new"),
    ]
    found = mistakes([judged(qid, suggestion, row=row) for row, (qid, suggestion) in enumerate(rows, 1)])
    assert [(mistake.row, mistake.errors) for mistake in found] == [
        (4, ["wrong link"]),
        (5, ["missed link"]),
        (6, ["missed link", "generation error"]),
        (1, ["ranking error"]),
    ]


def group(name, found, missed):
    return [judged(FIRST, "match", 0.9, group=name)] * found + [judged(ELSEWHERE, "new", 0.1, group=name)] * missed


@pytest.mark.parametrize(
    ("found", "missed", "finding"),
    [(23, 7, Finding.WARNING), (24, 6, Finding.WITHIN), (0, 29, Finding.TOO_FEW)],
)
def test_the_four_fifths_warning_needs_thirty_people(found, missed, finding):
    men, women = fairness(group("men", 40, 0) + group("women", found, missed))
    assert women.finding == finding
    assert women.missed_links.count == missed
    assert women.mean_score_wrong == pytest.approx(0.1)
    assert men.finding == (Finding.ALONE if finding == Finding.TOO_FEW else Finding.WITHIN)


def test_a_small_perfect_group_is_no_yardstick():
    audits = fairness(group("men", 30, 10) + group("women", 28, 10) + group("other genders", 3, 0))
    assert [audit.finding for audit in audits] == [Finding.WITHIN, Finding.WITHIN, Finding.TOO_FEW]


def test_agreement_and_kappa():
    answers = [(FIRST, FIRST)] * 20 + [(FIRST, NOBODY)] * 5 + [(NOBODY, FIRST)] * 10 + [(NOBODY, NOBODY)] * 15
    rows = [[judged(theirs, reviewer="Bo"), judged(hers)] for hers, theirs in answers]
    result = agreement([*rows, [judged(FIRST)]])
    (pair,) = result.pairs
    assert (pair.reviewers, pair.agreed.count, pair.agreed.total) == (("Ama", "Bo"), 35, 50)
    assert pair.kappa == pytest.approx(0.4)
    assert len(result.disagreements) == 15
    assert result.disagreements[0].answers == {"Ama": FIRST, "Bo": "new"}


def test_two_different_items_outside_the_five_do_not_agree():
    assert agreement([[judged("Q98"), judged("Q99", reviewer="Bo")]]).unanimous.count == 0


def edit(day, qid, created=False, reviewer="Ama", fate="standing"):
    return Achievement(f"2026-03-{day:02}T23:59:59Z", "list", "Imani Voss", qid, created, 3, 2, reviewer, fate)


def test_a_person_counts_once_and_an_edit_taken_back_not_at_all():
    edits = [edit(1, "Q1", True), edit(2, "Q1"), edit(2, "Q2"), edit(3, "Q2"), edit(3, "Q3", True, "Bo", "deleted")]
    holds = [("Ada", Held("person", "No source.", "Add one.")), ("Ife", Held("gender", "Not approved.", "Approve."))]
    work = achieved([*edits, edit(3, "Q4", True, "Bo", "merged")], holds)
    assert work.totals == Totals(people_created=1, people_improved=2, statements=15, references=10, edits_taken_back=1)
    assert work.by_reviewer["Bo"] == Totals(0, 1, 3, 2, 1)
    assert work.rows_held == 1


def test_a_range_includes_both_its_days():
    edits = [edit(day, f"Q{day}") for day in range(1, 6)]
    assert [e.qid for e in achieved(edits, (), date(2026, 3, 2), date(2026, 3, 4)).edits] == ["Q2", "Q3", "Q4"]
    with pytest.raises(InputError, match="Swap"):
        achieved(edits, (), date(2026, 3, 4), date(2026, 3, 2))


def test_a_group_is_also_warned_of_if_its_items_are_offered_but_called_new():
    women = [judged(FIRST, "new", 0.01, group="women")] * 10 + group("women", 20, 0)
    _, audit = fairness(group("men", 40, 0) + women)
    assert (audit.recall.share, audit.finding) == (1, Finding.WARNING)


def test_a_share_that_differs_from_its_counts_says_why():
    assert bar("", Rate(44, 55, 0.948, 0.8, 0.99, False)).text == "94.8% (44 of 55, weighted)"
    assert bar("", plain_rate(4, 5)).text == "80.0% (4 of 5, too few)"
