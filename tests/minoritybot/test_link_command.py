import csv
import json
import shutil
from itertools import groupby

import pytest

HEADER = "row,kind,mention,suggestion,rank,qid,label,description,probability,evidence"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_candidates_file(cli, example, tmp_path):
    done = cli(*example, "--out", "out/candidates.csv")
    assert "people" in done.stdout and done.stderr.splitlines()[-1].startswith("Next: minoritybot review")
    assert (tmp_path / "out/candidates.csv").read_bytes().startswith(f"\ufeff{HEADER}\r\n".encode())
    lines = read(tmp_path / "out/candidates.csv")
    mentions = {key: list(group) for key, group in groupby(lines, lambda one: (int(one["row"]), one["mention"]))}
    assert {int(one["row"]) for one in lines if one["kind"] == "person"} == set(range(1, 28))
    assert {one["kind"] for one in lines} == {"person", "occupation"}
    for group in mentions.values():
        assert len({one["suggestion"] for one in group}) == 1
        if group[0]["qid"]:
            chances = [float(one["probability"]) for one in group]
            assert [one["rank"] for one in group] == list("12345"[: len(group)])
            assert chances == sorted(chances, reverse=True) and 0 <= sum(chances) <= 1.001
    amos, job = mentions[1, "Harold Amos"][0], mentions[1, "Microbiologist"][0]
    assert (amos["suggestion"], amos["qid"], amos["label"]) == ("match", "Q5659918", "Harold Amos")
    assert "1918" in amos["evidence"] and job["qid"] == "Q3779582"
    (nobody,) = mentions[27, "Imaginata Fictional-Example"]
    assert (nobody["suggestion"], nobody["rank"], nobody["qid"]) == ("new", "", "")


def test_linking_again_gives_the_same_file(cli, example, tmp_path):
    cli(*example, "--out", "candidates.csv")
    first = (tmp_path / "candidates.csv").read_bytes()
    cli(*example, "--out", "candidates.csv")
    assert (tmp_path / "candidates.csv").read_bytes() == first


def test_a_bare_table_links_and_its_cells_stay_text(cli, example, tmp_path):
    (tmp_path / "mine.csv").write_text("Name;Born\nAmos, Harold;1918\n=Ada(Quenneville);1900\n")
    cli("link", "mine.csv", "--index", "example.index", "--out", "candidates.csv")
    lines = read(tmp_path / "candidates.csv")
    assert lines[0]["qid"] == "Q5659918" and lines[-1]["mention"] == "'=Ada(Quenneville)"


@pytest.mark.parametrize("out", ["scientists.csv", "annotated.csv", "minoritybot.sqlite", "candidates.xlsx", "."])
def test_out_never_replaces_other_work(cli, example, tmp_path, out):
    (tmp_path / "annotated.csv").write_text(f"{HEADER},my notes\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    cli(*example, "--out", out, status=2)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_several_catalogues_are_all_read_before_any_is_linked(cli, example, tmp_path):
    assert "absent.csv" in cli(*example, "absent.csv", status=2).stderr
    (tmp_path / "mine.csv").write_text("name\nAda Quenneville\n")
    assert "its own --out" in cli(*example, "mine.csv", "--out", "candidates.csv", status=2).stderr
    assert not (tmp_path / "minoritybot.sqlite").exists()
    cli(*example, "mine.csv")
    cli("review", "export", "review.csv")
    assert {one["catalogue"] for one in read(tmp_path / "review.csv")} == {"scientists", "mine"}


def test_a_table_without_rows_is_not_sent_to_review(cli, example, tmp_path):
    (tmp_path / "mine.csv").write_text("name,born\n")
    assert cli("link", "mine.csv", "--index", "example.index").stderr.splitlines()[-1].startswith("Next: add a row")


def test_a_workspace_with_its_index_can_be_moved(cli, example, tmp_path):
    (tmp_path / "old").mkdir()
    for name in ("scientists.csv", "scientists.yaml", "example.index"):
        shutil.move(tmp_path / name, tmp_path / "old")
    (tmp_path / "old/minoritybot.yaml").write_text("index: example.index")
    cli("link", "old/scientists.yaml", "--workspace", "old")
    shutil.move(tmp_path / "old", tmp_path / "new")
    cli("review", "export", "review.csv", "--workspace", "new")
    first = next(one for one in read(tmp_path / "review.csv") if one["kind"] == "person")
    (tmp_path / "review.csv").write_text(f"id,decision\n{first['id']},Q11586\n")
    assert "Lines imported: 1" in cli("review", "import", "review.csv", "--workspace", "new").stdout


def test_the_report_on_a_real_catalogue_counts_against_the_candidates_file(cli, shared, snapshot_index, tmp_path):
    cli("link", shared / "linking/catalogues/black_scientists.yaml", "--index", snapshot_index, "--out", "ranked.csv")
    people = [one for one in read(tmp_path / "ranked.csv") if one["kind"] == "person"]
    second = next(one for one in people if one["rank"] == "2" and one["mention"] != "Amos, Harold")
    cli("review", "export", "review.csv")
    ids = {one["mention"]: one["id"] for one in read(tmp_path / "review.csv")}
    decisions = f"{ids['Amos, Harold']},Q5659918\n{ids[second['mention']]},{second['qid']}\n"
    (tmp_path / "review.csv").write_text(f"id,decision\n{decisions}")
    cli("review", "import", "review.csv")
    persons = json.loads(cli("report", "--json").stdout)["audits"][0]["accuracy"][0]
    assert [persons[outcome]["count"] for outcome in ("correct", "ranking_error", "generation_error")] == [1, 1, 0]


def test_link_says_when_an_edit_of_the_table_sets_decisions_aside(cli, example, tmp_path):
    def link(table):
        (tmp_path / "mine.csv").write_text(table)
        return cli("link", "mine.csv", "--index", "example.index").stderr

    link("name\nHarold Amos\n")
    cli("review", "export", "review.csv")
    (tmp_path / "decided.csv").write_text(f"id,decision\n{read(tmp_path / 'review.csv')[0]['id']},1\n")
    cli("review", "import", "decided.csv")
    assert "another name or date" not in link("name,born\nHarold Amos,1918\n")
    assert "another name or date now: 1." in link("name,born\nHarold Amory,1918\n")
    assert "another name or date" not in link("name,born\nHarold Amos,1918\n")
