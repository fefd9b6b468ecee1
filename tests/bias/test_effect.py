import csv

from msgspec.structs import replace

from bias.effect import find_effect, slice_of
from bias.job import Job, run_job
from bias.measure import Survey
from bias.question import Cohort, Question, read_dimensions
from bias.report.change import shown_shifts
from bias.report.page import write_report
from bias.report.terminal import summary_parts
from entities.dates import Date
from tests.bias import world
from tests.facts import edited, entity_of
from workspace.folder import Workspace

NEW = entity_of(
    "", instance_of=("Q5",), births=(Date(1980),), citizenships=(world.NIGERIA,), occupations=(world.PHYSICIST,)
)
STATELESS = entity_of("Q100011", instance_of=("Q5",), births=(Date(1970),), genders=(world.MAN,))
DEAD = replace(NEW, is_dead=True)


def effect(census, edits, occupation="all"):
    survey = Survey(census, Question([occupation], dimensions=read_dimensions(["region"])))
    return effect_in(survey, edits)


def effect_in(survey, edits):
    populations = survey.populations()
    return find_effect(survey, populations, survey.measure(populations).breakdowns, "list", edits)[0]


def changes(shift):
    return {row.after.group: (row.before.count, row.after.count) for row in shift.rows}


def test_new_people_and_new_facts_both_count_within_the_slice(census):
    edits = [(None, NEW), (STATELESS, edited(STATELESS, citizenships=(world.NAMIBIA,))), (None, DEAD)]
    found = effect(census, edits)
    (shift,) = found.shifts
    assert (found.created, found.edited, found.in_cohort) == (2, 1, 2)
    assert changes(shift) == {"Africa": (4.5, 6.5)}
    assert (shift.after.total, shift.after.missing, shift.rows[0].after.share) == (15, 1, 6.5 / 12)
    assert changes(effect(census, edits, "scientists").shifts[0]) == {"Africa": (1.5, 2.5)}


def test_a_date_of_death_takes_a_person_out(census):
    alive = edited(STATELESS, citizenships=(world.ISRAEL,))
    assert changes(effect(census, [(alive, replace(alive, is_dead=True))]).shifts[0]) == {"Asia": (1, 0)}


def test_an_edit_of_other_facts_changes_no_table(census):
    newer_than_the_census = edited(NEW, citizenships=("Q17",))
    assert not effect(census, [(newer_than_the_census, replace(newer_than_the_census, aliases=("A",)))]).shifts


def test_the_slice_follows_the_catalogue_unless_the_user_chose_one():
    edits = [(None, DEAD)] * 11 + [(None, edited(NEW, occupations=(world.ENGINEER,)))]
    concerned = slice_of(edits, "2027-01-01")
    assert concerned.narrow(Question()) == Question(["all", world.PHYSICIST, world.ENGINEER], (), Cohort(all_eras=True))
    chosen = Question(["poet"], cohort=Cohort(living=True))
    assert concerned.narrow(chosen) == chosen
    assert not slice_of([(None, NEW)], "2027-01-01").all_eras


def test_the_slice_is_measured_again_once_the_edits_are_written(census, tmp_path):
    with Workspace(tmp_path) as workspace:
        for edits in ([(None, DEAD)], []):
            findings = run_job(Job(Question(), catalogue="list"), workspace, census, edits, lambda *_: None)
            counted = {one.population: one.counted for one in findings.measurement.headcounts}
            assert counted == {"all": 22, "physicist (Q169470)": 6}


def test_people_of_no_known_group_get_one_table(census):
    survey = Survey(census, Question(["all"], dimensions=read_dimensions(["region", "country", "gender"])))
    found = effect_in(survey, [(None, edited(NEW, citizenships=()))])
    assert (len(found.shifts), shown_shifts(found)) == (3, [found.shifts[0]])


def test_occupations_and_ethnic_groups_change_in_every_output(census, tmp_path):
    yoruba = edited(NEW, ethnic_groups=(world.YORUBA,))
    with Workspace(tmp_path) as workspace:
        job = Job(Question(["all"]), catalogue="list")
        findings = run_job(job, workspace, census, [(None, yoruba)] * 5, lambda *_: None)
    shifts = {shift.after.dimension: changes(shift) for shift in findings.effect.shifts}
    assert (shifts["ethnic_group"], shifts["occupation"]) == ({"Yorùbá": (1.5, 6.5)}, {"physicist": (2, 7)})
    findings.write_csv(tmp_path / "gap.csv")
    lines = csv.DictReader((tmp_path / "gap.csv").read_text(encoding="utf-8-sig").splitlines())
    after = {line["group"]: float(line["count_after"]) for line in lines}
    assert (after["Yorùbá"], after["physicist"], after["engineer"]) == (6.5, 7, 1)
    write_report(tmp_path / "gap.html", findings)
    for output in ((tmp_path / "gap.html").read_text(encoding="utf-8"), str([*summary_parts(findings, 80, str)])):
        assert "Yorùbá 1.5 → 6.5" in output and "physicist 2 → 7" in output
