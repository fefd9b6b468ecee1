"""Holds the stand-in's search to searches recorded from CirrusSearch over the benchmark's snapshot."""

import gzip
import json
import re

import pytest

from tests.standin import StandinWiki, person

# The engine also finds other words of the same stem, which the stand-in does not.
STEMMED = {"eli", "may", "oneal", "park"}


def test_the_hits_are_the_engines_among_all_that_any_recorded_search_found(shared):
    lines = (shared / "wikibase/searches.jsonl").read_text(encoding="utf-8").splitlines()
    recorded = {one["srsearch"]: set(one["hits"]) for one in map(json.loads, lines) if one["hits"] is not None}
    wanted = {qid.encode() for hits in recorded.values() for qid in hits}
    with gzip.open(shared / "linking/snapshot.jsonl.gz") as snapshot:
        index = StandinWiki(line for line in snapshot if re.search(rb"Q\d+", line)[0] in wanted).store.index

    assert len(recorded) == 40
    for query, hits in recorded.items():
        found = set(index.find(query))
        assert found <= hits, query
        assert found == hits or query.split()[0] in STEMMED, query


@pytest.mark.parametrize(
    ("query", "hits"),
    [("gill", ["Q900"]), ("!gill ada", ["Q901"]), ('"ada voss" OR "mcgill ada"', ["Q901"]), ("mcgil~", ["Q900"])],
)
def test_syntax(query, hits):
    assert StandinWiki([person("Q900", "Ada McGill"), person("Q901", "Ada Voss")]).store.index.find(query) == hits


def test_a_fuzzy_word_stands_for_fifty_spellings_at_most():
    spellings = [f"marti{one}{other}" for one in "abcdefghij" for other in "abcdefghij"]
    index = StandinWiki(person(f"Q{1000 + n}", name) for n, name in enumerate(spellings)).store.index
    assert len(index.find("martin~")) == 50
