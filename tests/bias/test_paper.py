import csv
from collections import Counter

import pytest

from bias.measure import Survey
from bias.paper import measure_as_paper, paper_breakdown
from bias.paper_groups import RACE, REGION, printed_table, read_mapping
from bias.populations import USUAL_POPULATIONS
from bias.question import Question
from entities.countries import all_countries
from workspace.errors import InputError


def table(shared, name):
    with (shared / "bias/data" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_cut_shrinks_africa(shared, tmp_path):
    counts = Counter({((row["qid"],),): int(row["total"]) for row in table(shared, "p27_counts_2014.csv")})
    found = paper_breakdown("all", REGION, counts, read_mapping(tmp_path, REGION))
    (africa,) = (row for row in found.rows if row.group == "Africa")
    assert (f"{africa.share_uncut:.2%}", f"{africa.share:.2%}", africa.paper_share) == ("1.64%", "0.61%", 0)
    cut = found.coverage.cut
    assert (cut.values, cut.dropped_values, cut.statements, cut.ungrouped) == (732, 682, 1_107_457, [])
    assert cut.dropped_statements / cut.statements == pytest.approx(0.055, abs=0.0005)


def test_the_races_cover_real_statements(shared, tmp_path):
    counts = Counter({((row["qid"],),): int(row["count"]) for row in table(shared, "p172_counts_2019.csv")})
    assert not paper_breakdown("all", RACE, counts, read_mapping(tmp_path, RACE)).coverage.cut.ungrouped


def test_the_papers_figures_are_as_printed(shared):
    for row in table(shared, "paper_tables.csv"):
        real, shares = printed_table(RACE if row["table"] == "2" else REGION)[row["group"]]
        ours = [real, *map(shares.get, USUAL_POPULATIONS)]
        theirs = [row[column] for column in ("real", "wikidata", "scientists", "software", "engineers")]
        assert ["" if share is None else f"{share * 100:.2f}" for share in ours] == theirs


def test_every_country_has_a_region(tmp_path):
    mapping = read_mapping(tmp_path, REGION)
    assert [one.name for one in all_countries() if one.qid not in mapping] == ["Antarctica"]


def test_all_eras_and_whole_statements(census, tmp_path):
    mappings = {dimension: read_mapping(tmp_path, dimension) for dimension in (RACE, REGION)}
    races, regions = measure_as_paper(Survey(census, Question(["all"])), mappings).breakdowns
    assert {row.group: row.count for row in races.rows if row.count} == {"Black": 3}
    assert {row.group: row.count for row in regions.rows if row.count} == {
        **{"Europe": 15, "Africa": 3, "North America": 2, "Asia": 1, "Middle East": 1, "Not grouped": 3}
    }
    assert regions.coverage.cut.ungrouped[0] == "A second Namibia (Q9101)"


def test_an_edited_mapping_is_kept_and_checked(tmp_path):
    path = tmp_path / "paper_regions.csv"
    path.write_text("qid;group\nQ79;middle east\nQ1;\n", encoding="utf-8")
    assert read_mapping(tmp_path, REGION) == {"Q79": "Middle East"}
    path.write_text("qid,group\nQ79,Arabia\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 2: 'Arabia' is no group"):
        read_mapping(tmp_path, REGION)
