import csv
import doctest
import gc
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import minoritybot
from catalogues.example import copy_catalogue, fill_in_review
from tests.standin import person

MANUAL = Path(__file__).parents[2] / "docs/python.md"


@pytest.fixture(scope="module")
def example():
    return minoritybot.example()


def test_the_manuals_examples_give_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = MANUAL.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (result.failed, result.attempted > 8) == (0, True)
    assert not list(tmp_path.iterdir())


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, minoritybot; assert not {'pandas', 'pydantic', 'msgspec'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert all(hasattr(minoritybot, name) for name in minoritybot.__all__)


def test_the_api_gives_what_the_commands_give(example, cli, tmp_path):
    catalogue = copy_catalogue(tmp_path)
    cli("link", catalogue, "--index", example[1], "--out", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = [(line["mention"], line["qid"], line["suggestion"]) for line in csv.DictReader(file)]
    for found in (
        minoritybot.link(catalogue, example[1]),
        minoritybot.link(example[0], example[1], hints={"citizenship": "United States"}),
    ):
        assert list(zip(found.mention, found.qid, found.suggestion, strict=True)) == lines

    cli("review", "export", "review.csv")
    fill_in_review(tmp_path / "review.csv")
    cli("review", "import", "review.csv")
    table = minoritybot.review_accuracy(tmp_path).set_index(["labelled_by", "kind", "outcome"])
    assert table.loc[("model", "person", "correct"), "count"] > 20


def test_a_frame_as_pandas_makes_it_keeps_its_labels(example):
    frame = pd.DataFrame(
        {"name": [None, "Alice Ball", "Harold Amos"], "born": [1900, 1892, None]}, index=["nobody", "ball", "amos"]
    ).assign(died=pd.to_datetime([None, "1916-12-31", None]))
    with pytest.warns(minoritybot.TableWarning, match="row 1"):
        found = minoritybot.link(frame, example[1])
    assert found[found["rank"] == 1].mention.to_dict() == {"ball": "Alice Ball", "amos": "Harold Amos"}
    assert set(found.loc["ball"].suggestion) == {"match"}


def test_a_series_an_index_of_names_and_lists_in_cells_are_read(example):
    frame = pd.DataFrame({"name": ["Harold Amos"], "occupation": [["chemist", None, "inventor"]]})
    threshold = gc.get_threshold()
    for table in (frame["name"], pd.Series(["Harold Amos"]), frame.set_index("name")):
        found = minoritybot.link(table, example[1])
        assert (found.qid.iloc[0], found.index[0]) == ("Q5659918", table.index[0])
    assert list(found.mention.unique()) == ["Harold Amos", "chemist", "inventor"]
    assert gc.get_threshold() == threshold


def test_an_argument_of_the_wrong_type_is_named(example):
    with pytest.raises(minoritybot.InputError, match="DataFrame was given in place of a file's path"):
        minoritybot.link(example[0], example[0])
    with pytest.raises(minoritybot.InputError, match="candidates is a dict"):
        minoritybot.accuracy({}, {})


def test_an_empty_frame_gives_an_empty_one(example):
    with pytest.warns(minoritybot.TableWarning, match="no rows"):
        found = minoritybot.link(pd.DataFrame({"name": []}), example[1])
    assert (len(found), "probability" in found) == (0, True)


def test_without_an_index_the_wiki_is_asked_and_a_failure_is_told(wiki):
    wiki.add(person("Q900", "Odessa Marchbank", born="1921"))
    frame = pd.DataFrame({"name": ["Odessa Marchbank"], "birth": [1921]})
    with pytest.raises(minoritybot.InputError, match="contact"):
        minoritybot.link(frame, settings={"wiki": wiki.api_url})
    assert not wiki.requests
    settings = {"wiki": wiki.api_url, "contact": "test@example.org", "requests_per_minute": 1e6}
    assert list(minoritybot.link(frame, settings=settings).qid) == ["Q900"]
    wiki.faults.add("5xx_before", when="search", status=403, times=100)
    with pytest.warns(minoritybot.TableWarning, match="not searched"):
        assert list(minoritybot.link(frame, settings=settings).suggestion) == ["not-searched"]


def test_accuracy_counts_each_outcome(example):
    found = minoritybot.link(example[0], example[1])
    second = found.query("kind == 'person' and rank == 2 and row > 6").iloc[0]
    qids = ["Q5659918", second["qid"], "Q1", "new", None, "skip"]
    answers = pd.DataFrame({"row": [1, second["row"], 3, 4, 5, 6], "qid": qids})
    table = minoritybot.accuracy(found, answers)
    assert list(table[table.kind == "person"]["count"]) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"qid": ["Q1"]}, "no column 'row'"),
        ({"row": [999], "qid": ["Q1"]}, "no such line"),
        ({"row": [1], "qid": ["yes"]}, "no answer"),
        ({"row": [1, 1], "qid": ["Q1", "Q2"]}, "twice"),
    ],
)
def test_bad_answers_are_refused(example, answers, cause):
    with pytest.raises(minoritybot.InputError, match=cause):
        minoritybot.accuracy(minoritybot.link(example[0].head(2), example[1]), pd.DataFrame(answers))
