import csv

import pytest

from benchmarks.common import LINKING
from benchmarks.labels import score


@pytest.mark.skipif(not LINKING.exists(), reason="needs the benchmark data")
def test_a_museums_inverted_names_come_out_whole_and_in_its_order():
    with (LINKING / "labels.csv").open(encoding="utf-8") as file:
        figures = score([(row["name"], row["label"]) for row in csv.DictReader(file)])
    assert figures.in_order >= 0.998 * figures.names
    assert figures.lose_a_word == 0
    assert figures.asked <= 0.02 * figures.names
