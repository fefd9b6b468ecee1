"""A real catalogue, decided as the benchmark's gold says, once through the CSV and once through the page."""

import csv
import json
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from review.approvals import approvals
from tests.review.page.driver import serving
from workspace.folder import Workspace

CATALOGUE = "black_scientists"
LABELLER = "model-labelled"  # as the gold is
SOURCE = "https://example.org/obituary"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fill_in(lines, gold):
    people = {truth["row"]: truth for truth in gold if truth["kind"] == "person"}
    jobs = {truth["mention"].casefold(): truth for truth in gold if truth["kind"] == "occupation"}
    for line in lines:
        truth = people[line["row"]] if line["kind"] == "person" else jobs.get(line["mention"].casefold())
        line["reviewer"] = LABELLER
        line["decision"] = "skip" if truth is None else truth["qid"].replace("NIL", "new")
        for rank in "12345":
            if line[f"candidate_{rank}"].endswith(f"/{line['decision']}"):
                line["decision"] = rank
        if line["decision"] == "new":
            line["label"] = line["label"].removesuffix(" (?)")
        if line["decision"] == "new" and "death" in line["sensitive_facts"]:
            line.update(source_url=SOURCE, approve_sensitive="death", note="From the obituary")


def decide_on_page(me, line):
    me.sees("#mention", line["mention"])
    if line["kind"] == "person" and me.page.input_value("#label") != line["label"]:
        me.page.fill("#label", line["label"])
        me.press("Escape")
    if line["source_url"]:
        me.page.fill("#source", line["source_url"])
        me.page.check("#sensitive [value=death]")
        me.page.fill("#note", line["note"])
        me.press("Escape")
    if line["decision"].startswith("Q"):
        me.page.fill("#search-text", line["decision"])
        me.press("Enter")
        me.sees("#found", line["decision"])
        me.press("Escape", "Enter")
    else:
        me.press(line["decision"][0])


def stored(root):
    with Workspace(root) as workspace:
        log = workspace.db.execute(
            "SELECT id, reviewer, how, choice, label, term, settles, d.ranking, facts, source_url, sensitive, note, "
            "state FROM decisions d JOIN mentions m ON m.number = d.mention ORDER BY id"
        ).fetchall()
        return log, [replace(one, decision=0, decided="") for one in approvals(workspace)]


def test_both_ways_store_the_same_and_the_report_agrees_with_the_scorer(shared, snapshot_index, cli, visit, tmp_path):
    linking, by_file, by_page = shared / "linking", tmp_path / "by file", tmp_path / "by page"
    candidates = tmp_path / "candidates" / f"{CATALOGUE}.csv"
    table = linking / "catalogues" / f"{CATALOGUE}.yaml"
    cli("link", table, "--index", snapshot_index, "--out", candidates, "--workspace", by_file)
    shutil.copytree(by_file, by_page)

    cli("review", "export", "review.csv", "--workspace", by_file)
    lines = read(tmp_path / "review.csv")
    fill_in(lines, read(linking / "gold" / f"{CATALOGUE}.csv"))
    with (tmp_path / "review.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)
    cli("review", "import", "review.csv", "--workspace", by_file)

    with serving(by_page, "--reviewer", LABELLER) as url:
        me = visit(url)
        for line in lines:
            decide_on_page(me, line)
        me.sees("#end", "See the edits")

    log, approved = stored(by_page)
    assert (log, approved) == stored(by_file)
    assert len(approved) == 120
    assert any(one.sensitive for one in approved)

    scorer = [sys.executable, linking / "score.py", candidates.parent, "--json"]
    scores = json.loads(subprocess.run(scorer, capture_output=True, check=True).stdout)["person"][CATALOGUE]
    (audit,) = json.loads(cli("report", "--json", "--workspace", by_page).stdout)["audits"]
    ours = audit["accuracy"][0] | audit["suggestions"]
    assert (audit["labelled_by"], ours["decisions"]) == ("model", scores.pop("rows"))
    shares = {name: ours[name] if name == "calibration_error" else ours[name]["share"] for name in scores}
    # The scorer rounds to two places, and reads probabilities that the candidates file has rounded.
    assert shares == pytest.approx({name: value and value / 100 for name, value in scores.items()}, abs=1e-4)


def test_the_end_of_the_demo_leads_to_its_edits(cli, visit, tmp_path):
    cli("demo", "--workspace", "my demo")
    with serving(tmp_path / "my demo") as url:
        me = visit(url)
        me.press("s", "s", "s")
        me.sees("#end", "No open rows are left")
        me.page.click("text=See the edits")
        me.page.clock.resume()
        me.sees("main", "Harold Amos")
        me.sees("main", "never written")


def test_a_typed_name_finds_nobody_for_the_rows_birthday_alone(shared, snapshot_index, cli, visit, tmp_path):
    cli("link", shared / "linking" / "catalogues" / "uganda_parliament.yaml", "--index", snapshot_index)
    with serving(tmp_path) as url:
        me = visit(f"{url}?text=Alex+Onzima")
        me.search("Sarah Opendi")
        me.sees("#found .marked", "Sarah Opendi Achieng")
        assert "Typed name conflicts" not in me.text("#found")
        me.search("https://en.wikipedia.org/wiki/David_Bahati")
        me.sees("#offered .marked", "David Bahati")
