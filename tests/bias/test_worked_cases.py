"""Figures worked out from `world.py` on paper. Every test runs through both sources."""

import pytest

from bias.measure import Survey
from bias.own_baseline import read_baseline
from bias.question import Cohort, Question, read_dimensions
from tests.bias import world
from workspace.errors import InputError


def measure(census, by, occupation="all", **more):
    survey = Survey(census, Question([occupation], dimensions=read_dimensions([by]), **more))
    return survey.measure(survey.populations())


def counts(measurement):
    return pytest.approx({row.group: row.count for row in measurement.rows if row.count}, abs=1e-5)


def coverage(measurement):
    (table,) = measurement.breakdowns
    return table.coverage.total, table.coverage.known, table.coverage.missing, table.coverage.unplaced


def test_living_adults_by_region(census):
    found = measure(census, "region")
    # Africa: 1, half of 2, 8, 9, 14. Europe: two thirds of 3, 4, 6, 7. Unknown: 11, 12. Unplaced: 5, 10.
    assert counts(found) == {"Africa": 4.5, "Europe": 3 + 2 / 3, "Northern America": 1 / 2 + 1 / 3, "Asia": 1}
    assert coverage(found) == (14, 10, 2, 2)
    (headcount,) = found.headcounts
    assert (headcount.everyone, headcount.counted, headcount.undated) == (22, 14, 3)
    rows = {row.group: row for row in found.rows}
    assert (rows["Africa"].share, rows["Africa"].ratio) == pytest.approx((0.45, 0.45 / 0.141), rel=0.005)
    assert (rows["Africa"].share_at_least, rows["Africa"].share_at_most) == pytest.approx((4.5 / 14, 8.5 / 14))
    assert rows["Asia"].missing_to_parity == 14  # (1 + 14) / (10 + 14) is the first to reach 60.9%
    assert (rows["Oceania"].count, rows["Oceania"].ratio) == (0, 0)


def test_countries_of_former_states_and_of_namibia(census):
    found = measure(census, "country")
    assert counts(found) == {
        **{"Nigeria": 2.5, "Namibia": 2, "United States": 1 / 2 + 1 / 3, "Germany": 1 / 3, "France": 1 / 3},
        **{"Netherlands": 1, "Russia": 1, "Israel": 1},
    }
    assert coverage(found) == (14, 9, 2, 3)
    rules = [found.method.placed_by[qid] for qid in (world.CODED, world.KINGDOM, world.LOOP)]
    assert rules == ["ISO code", "its successors", "none"]


def test_north_and_south(census):
    assert counts(measure(census, "north_south")) == {"Global South": 4.5, "Global North": 5.5}


def test_whole_counting_overlaps(census):
    found = measure(census, "region", whole=True)
    assert counts(found) == {"Africa": 5, "Europe": 4, "Northern America": 2, "Asia": 1}
    assert coverage(found) == (14, 10, 2, 2)


def test_gender(census):
    found = measure(census, "gender")
    assert counts(found) == {"women": 5.5, "men": 5.5, "other genders": 1}
    assert coverage(found) == (14, 12, 2, 0)
    assert [row.group for row in found.rows if row.ratio is None] == ["other genders"]


def test_region_and_gender(census):
    found = measure(census, "region_gender")
    assert counts(found) == {
        **{"Africa, women": 3.5, "Africa, men": 1, "Asia, men": 1},
        **{"Europe, women": 1 + 2 / 3, "Europe, men": 1, "Europe, other genders": 1},
        **{"Northern America, women": 1 / 3, "Northern America, men": 1 / 2},
    }
    assert coverage(found) == (14, 10, 3, 1)


def test_ethnic_groups_are_as_recorded_and_have_no_ratio(census):
    found = measure(census, "ethnic_group")
    assert [(row.group, row.qid, row.count, row.ratio) for row in found.rows] == [
        ("Yorùbá", world.YORUBA, 1.5, None),
        ("African Americans", world.AFRICAN_AMERICANS, 0.5, None),
    ]
    assert coverage(found) == (14, 2, 12, 0)


def test_birthplace_is_a_view_of_its_own(census):
    found = measure(census, "birthplace")
    assert (counts(found), coverage(found)) == ({"Europe": 1}, (14, 1, 13, 0))


def test_scientists_take_in_subclasses_once_but_not_researchers(census):
    found = measure(census, "region", "scientists")
    assert counts(found) == {"Africa": 1.5, "Northern America": 0.5, "Asia": 1}
    (headcount,) = found.headcounts
    assert (headcount.everyone, headcount.counted, headcount.undated) == (5, 3, 1)
    assert next(iter(headcount.largest_occupations.items())) == ("physicist (Q169470)", 2)


def test_a_country_without_researchers_leaves_both_sides(census):
    (table,) = measure(census, "region", "scientists").breakdowns
    assert table.coverage.without_researchers == {"Israel": 1}
    assert table.rows[0].researchers_ratio == pytest.approx(1.5 / 2 / table.rows[0].researchers_share)


@pytest.mark.parametrize(
    "name", ["optical physicist", "Optical Physicists", "q9001", "https://www.wikidata.org/wiki/Q9001"]
)
def test_an_occupation_by_label_or_id(census, name):
    assert measure(census, "gender", name).headcounts[0].population == "optical physicist (Q9001)"


def test_a_subclass_can_be_excluded(census):
    assert coverage(measure(census, "gender", "scientists", excluded=["optical physicist"]))[0] == 2


@pytest.mark.parametrize("name", ["Q77777", "astronaut", 'say "so" \\u0022 } #', ""])
def test_an_unknown_occupation_is_refused(census, name):
    with pytest.raises(InputError, match="Q-id"):
        measure(census, "gender", name)


@pytest.mark.parametrize(
    ("cohort", "total", "baseline"),
    [
        (Cohort(with_article=True), 2, "the world's adults"),
        (Cohort(born=(1970, 1970)), 13, "the world's births from 1970 to 1970"),
        (Cohort(born=(1970, 1970), living=True), 12, "the world's births from 1970 to 1970"),
        (Cohort(born=(1800, 1899)), 2, ""),
        (Cohort(all_eras=True), 22, ""),
    ],
)
def test_cohorts(census, cohort, total, baseline):
    (table,) = measure(census, "region", cohort=cohort).breakdowns
    assert (table.coverage.total, table.coverage.baseline) == (total, baseline)
    assert all((row.ratio is None) == (not baseline) for row in table.rows)


def test_a_local_baseline_is_compared_with_its_own_countries_alone(census, tmp_path):
    (tmp_path / "own.csv").write_text("country,gender,count\nNA,F,10\nNA,M,10\nNG,F,50\nNG,M,30\n", encoding="utf-8")
    own = read_baseline(tmp_path / "own.csv")
    (table,) = measure(census, "country", baseline=own).breakdowns
    assert [(row.group, row.count, row.baseline_share) for row in table.rows] == [
        ("Nigeria", 2.5, 0.8),
        ("Namibia", 2, 0.2),
    ]
    assert sum(table.coverage.without_baseline.values()) == pytest.approx(4.5)
    assert counts(measure(census, "gender", baseline=own)) == {"women": 3.5, "men": 1}
