import csv
import json

import pytest
from lxml import html

from bias.example import example_report
from review.queue.order import saved_targets
from tests.bias import world
from tests.standin.builders import thing
from workspace.folder import Workspace


def rows_of(done):
    return {(row["population"], row["dimension"], row["group"]): row for row in json.loads(done.stdout)["rows"]}


def test_both_sources_print_the_same_json(cli, tmp_path, world_index, endpoint):
    (tmp_path / "minoritybot.yaml").write_text(f"contact: me@example.org\nsparql: {endpoint.url}\n", encoding="utf-8")
    rows = rows_of(cli("bias", "--json"))
    assert rows == rows_of(cli("bias", "--json", "--index", world_index))
    assert {population for population, _, _ in rows} == {"all", "scientists", "software developers", "engineers"}
    africa = rows["all", "region", "Africa"]
    assert (africa["count"], africa["share"], africa["ratio"]) == (4.5, 0.45, 0.45 / africa["baseline_share"])


def test_a_failing_endpoint_leaves_no_figure(cli, tmp_path, endpoint):
    (tmp_path / "minoritybot.yaml").write_text(f"contact: me@example.org\nsparql: {endpoint.url}\n", encoding="utf-8")
    endpoint.tamper = lambda query, body: (400, b"")
    done = cli("bias", "--html", "gap.html", status=1)
    assert (done.stdout, "--index" in done.stderr) == ("", True)
    assert not (tmp_path / "gap.html").exists()
    with Workspace(tmp_path) as workspace:
        assert not workspace.db.execute("SELECT * FROM measurements").fetchall()


def test_tables_csv_and_page_keep_a_label_as_text(cli, tmp_path):
    label = "=1+1<script>x</script>"
    index = world.index_of([*world.WORLD, thing(world.YORUBA, label, P31="Q41710")], tmp_path / "world.index")
    done = cli(
        "bias", "--index", index, "--csv", "gap.csv", "--html", "gap.html", "--by", "country,region,ethnic_group"
    )
    assert "14 people: 10 (71.4%) known, 2 (14.3%) unknown, 2 (14.3%) not placeable." in done.stdout
    with (tmp_path / "gap.csv").open(encoding="utf-8-sig") as file:
        rows = {row["group"]: row for row in csv.DictReader(file) if row["population"] == "all"}
    assert (rows["Namibia"]["count"], rows["Namibia"]["total"], rows[f"'{label}"]["count"]) == ("2.0", "14", "1.5")
    page = html.fromstring((tmp_path / "gap.html").read_text(encoding="utf-8"))
    assert label in page.xpath("//figure//span/text()")
    assert not page.xpath("//script")


def test_change_over_time_compares_like_with_like(cli, tmp_path):
    old = world.index_of(world.WORLD[1:], tmp_path / "old.index", f"{world.YEAR}-01-01")
    new = world.index_of(world.WORLD, tmp_path / "new.index", f"{world.YEAR}-06-01")
    options = ("bias", "--occupation", "all", "--by", "region", "--index")
    cli(*options, new)
    assert json.loads(cli(*options, old, "--whole", "--json").stdout)["history"] == []
    assert "+6.11" in cli(*options, old, "--html", "gap.html").stdout
    (trend,) = json.loads(cli(*options, new, "--json").stdout)["history"]
    assert [point["shares"]["Africa"] for point in trend["points"]] == pytest.approx([3.5 / 9, 0.45])
    assert "over time" in (tmp_path / "gap.html").read_text(encoding="utf-8")


def test_the_shortfall_becomes_the_targets_of_the_queue(cli, tmp_path, world_index):
    cli("bias", "--index", world_index, "--by", "gender", "--targets", "region")
    with Workspace(tmp_path) as workspace:
        targets = saved_targets(workspace)
    assert (targets.dimension, targets.shares["Europe"]) == ("region", 0)
    assert targets.shares["Asia"] == pytest.approx(0.509 / (0.509 + 0.084 + 0.006), abs=0.002)


def test_a_work_list_is_linked_and_never_overwritten(cli, tmp_path, world_index):
    cli("bias", "--index", world_index, "--lacking", "lacking.csv")
    cli("link", "lacking.csv", "--index", world_index, "--out", "candidates.csv")
    with (tmp_path / "candidates.csv").open(encoding="utf-8-sig") as file:
        firsts = [row["qid"] for row in csv.DictReader(file) if row["rank"] == "1"]
    assert firsts == [f"Q1000{number}" for number in (10, 11, 12, 25, 26, 27)]
    assert "exists" in cli("bias", "--index", world_index, "--lacking", "lacking.csv", status=2).stderr


def test_what_a_catalogue_would_change(cli, tmp_path, world_index):
    (tmp_path / "list.csv").write_text(
        "name,birth,occupation,citizenship\nAdaeze Okonkwo,1981,physicist,Nigeria\n", encoding="utf-8"
    )
    (tmp_path / "list.yaml").write_text(
        "file: list.csv\nsource: {url: 'https://example.org/list', retrieved: 2026-01-01}\n"
        "columns: {name: name, birth: birth, occupation: occupation, citizenship: citizenship}\n",
        encoding="utf-8",
    )
    cli("link", "list.yaml", "--index", world_index)
    cli("review", "export", "review.csv")
    with (tmp_path / "review.csv").open(encoding="utf-8-sig") as file:
        lines = list(csv.DictReader(file))
    with (tmp_path / "review.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        for line in lines:
            answer = (
                {"decision": "new", "approve_sensitive": "citizenship"}
                if line["kind"] == "person"
                else {"decision": "1"}
            )
            writer.writerow(line | answer | {"reviewer": "A", "source_url": "https://example.org/okonkwo"})
    cli("review", "import", "review.csv")
    options = ("bias", "--index", world_index, "--catalogue", "list.yaml", "--by", "region")
    effect = json.loads(cli(*options, "--json").stdout)["catalogue"]
    changes = [(row["before"]["count"], row["after"]["count"]) for shift in effect["shifts"] for row in shift["rows"]]
    assert (effect["created"], changes) == (1, [(4.5, 5.5), (1.5, 2.5)])
    assert "1 to create, 0 to add to" in cli(*options, "--html", "gap.html").stdout
    assert "use: list" in cli("bias", "--index", world_index, "--catalogue", "other", status=2).stderr


def test_no_input_is_written_over(cli, tmp_path, world_index):
    (tmp_path / "own.csv").write_text("gender,count\nwomen,1\nmen,2\n", encoding="utf-8")
    command = ("bias", "--index", world_index, "--by", "gender")
    for option in ("--csv", "--html"):
        assert "own.csv exists and is not an earlier" in cli(*command, option, "own.csv", status=2).stderr
    assert "named twice" in cli(*command, "--csv", "new.csv", "--lacking", tmp_path / "new.csv", status=2).stderr
    for _ in range(2):
        cli(*command, "--csv", "gap.csv", "--html", "gap.html")


def test_the_papers_way(cli, tmp_path, world_index):
    done = cli("bias", "--index", world_index, "--preset", "paper", "--html", "paper.html", "--csv", "paper.csv")
    assert all(text in done.stdout for text in ("Table 2", "Table 3", "57.10%", "The cut dropped"))
    assert (tmp_path / "paper_races.csv").exists()
    assert "fixes the method" in cli("bias", "--index", world_index, "--preset", "paper", "--living", status=2).stderr


def test_the_example_is_marked(world_index, tmp_path):
    assert example_report(world_index, tmp_path / "example.html").title.startswith("Example")
    assert "Example only" in (tmp_path / "example.html").read_text(encoding="utf-8")


def test_the_snapshot(cli, snapshot_index):
    report = json.loads(cli("bias", "--index", snapshot_index, "--all-eras", "--json", "--html", "gap.html").stdout)
    everyone = [table for table in report["coverage"] if table["population"] == "all"]
    assert {table["known"] + table["missing"] + table["unplaced"] for table in everyone} == {472_219}
