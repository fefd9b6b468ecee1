"""Guards the figures of docs/figures.md on a seeded part of each catalogue."""

from contextlib import closing
from random import Random

import pytest

from benchmarks import gold
from benchmarks.fitting import Example, Table
from entities.index.source import IndexSource
from linker.linking import Linker

ROWS_A_CATALOGUE = 100


@pytest.fixture(scope="module")
def outcomes(snapshot_index):
    """By catalogue: each sampled row's ranking, and its right items."""
    found = {}
    with closing(IndexSource(snapshot_index)) as source:
        linker = Linker(source)
        for name, catalogue in gold.catalogues().items():
            right = gold.right_items(name)
            rows = [record for record in catalogue.records if record.row in right]
            rows = Random(1).sample(rows, min(len(rows), ROWS_A_CATALOGUE))
            rankings = linker.rank_people(rows, catalogue.info.hints)
            found[name] = [(ranking, right[row.row]) for row, ranking in zip(rows, rankings, strict=True)]
    return found


def decided_right(ranking, right):
    first = ranking.candidates[0] if ranking.candidates else None
    return first.qid in right if first and first.probability >= 0.5 else not right


def share(flags):
    return sum(flags) / len(flags)


def test_the_figures_hold(outcomes):
    rows = [row for rows in outcomes.values() for row in rows]
    assert len(rows) > 1000
    assert share([bool(one.candidates) and one.candidates[0].qid in right for one, right in rows if right]) >= 0.98
    assert share([decided_right(*row) for row in rows]) >= 0.97
    assert share([one.suggestion in ("match", "new") for one, _ in rows]) >= 0.8
    assert share([one.candidates[0].qid not in right for one, right in rows if one.suggestion == "match"]) <= 0.005
    assert share([bool(right) for one, right in rows if one.suggestion == "new"]) <= 0.015


def test_links_on_the_wrong_rows_do_no_harm(outcomes):
    with_links, without = outcomes["black_scientists_with_links"], outcomes["black_scientists"]
    assert share([decided_right(*row) for row in with_links]) >= share([decided_right(*row) for row in without])


def test_training_follows_the_data_but_keeps_each_sign():
    start = {"gender_agrees": 0.3, "birth_era": 1.0, "birth_day": 8.0}
    misleading = [Example([{"gender_agrees": 1.0}], [False], 1.0)] * 500
    telling = [Example([{"birth_era": 1.0}], [True], 1.0)] * 500
    weights = Table(misleading + telling, start).fit(leeway=0.5)
    assert weights["gender_agrees"] == 0
    assert weights["birth_era"] > start["birth_era"] + 1
    assert weights["birth_day"] == start["birth_day"]
