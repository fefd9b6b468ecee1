from lxml import html

from bias.report.tables import gaps_table
from bias.results import UNDER, Breakdown, Coverage, Measurement, Method, Row


def test_the_largest_gaps_say_what_they_rest_on_and_keep_a_certain_one():
    def table(dimension, known, *gaps):
        rows = [Row("all", dimension, name, 1, 0.1, 0.5, 0.2, size, UNDER, certain) for name, size, certain in gaps]
        return Breakdown(Coverage("all", dimension, "adults", 1000, known, 1000 - known, 0), rows)

    thin = table("region", 35, *((f"Region {number}", 900, False) for number in range(5)))
    measurement = Measurement(Method("", "", "", "", ""), [], [thin, table("gender", 950, ("women", 20, True))])
    rows = [(row[0], *row[-2:]) for row in gaps_table(measurement).rows]
    assert rows[:2] == [("women", "95.0%", "yes"), ("Region 0", "3.5%", "no")]


def test_the_papers_page_says_who_made_its_groupings(cli, tmp_path, world_index):
    cli("bias", "--index", world_index, "--preset", "paper", "--html", "paper.html")
    notices = " ".join(html.parse(tmp_path / "paper.html").xpath("//p[@class='notice']/text()"))
    assert "model-labelled" in notices and 'Jewish people under "Middle Eastern"' in notices
