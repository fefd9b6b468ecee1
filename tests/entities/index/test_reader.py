import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entities.entity import Article
from entities.index import layout
from entities.index.filing import name_words
from entities.index.lookups import hashes_of
from entities.index.reader import Index
from entities.index.source import IndexSource
from entities.index.thing_search import MOST_SHARING
from entities.names.folding import words
from entities.properties import INSTITUTION, OCCUPATION
from tests.entities.index.items import crowd, index_of, item, person, statement, time
from workspace.errors import InputError

ITEMS = [
    person(
        "Q101",
        {"en": "Ada Obi", "ru": "Ада Оби"},
        P27=["Q30", "Q1033"],
        P106=["Q12", "Q16"],
        P19="Q50",
        P569=[time("+1901-02-03"), time("+1900-00-00", 9)],
        P570="somevalue",
        P214="plumless",
        sitelinks={"enwiki": "Ada Obi (chemist)"},
    ),
    person("Q102", "Ada Eze", P27=["Q1033", "Q30"], P21="Q6581072", P569=time("+1850-00-00", 7), P214="buckeroo"),
    person("Q103", "Ben Eze", P27="somevalue", P106="Q12"),
    item("Q104", "Not Human", P31=[statement("Q5", "deprecated"), "Q11424"]),
    item("Q10", "scientist", P279="Q13"),
    item("Q11", {"en": "chemist", "de": "Chemiker", "ru": "химик"}, P279="Q10", P31="Q999"),
    item("Q12", "organic chemist", P279="Q11"),
    item("Q13", "researcher", P279="Q10"),
    item("Q14", "Chemist", P31="Q11424"),
    item("Q15", "beekeeper", P31="Q999"),
    item("Q16", "griot"),
    item("Q20", "Universidade de São Paulo", P31="Q3918", P17="Q155"),
    item("Q21", "Obi Works", P31="Q999", P6782="00x0x0x00"),
    item("Q30", "United States", P31="Q6256", P297="US"),
    item("Q40", "BRCA1", P31="Q7187", P279="Q41"),
    item("Q50", "Enugu Hospital", P31="Q999", P17="Q1033"),
    item("Q51", "Nowhere", P31="Q999", P17="Q1033"),
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    with closing(index_of(tmp_path_factory.mktemp("index"), ITEMS)) as built:
        yield built


@pytest.fixture
def source(index):
    with closing(IndexSource(index.path)) as opened:
        yield opened


def qids_at(index, rows):
    return sorted(entity.qid for entity in index.people_at(rows).values())


def test_what_is_kept(index):
    kept = index.fetch([entity["id"] for entity in ITEMS] + ["P31", "", "Q" + "9" * 30])
    assert {entity["id"] for entity in ITEMS} - kept.keys() == {"Q104", "Q14", "Q40", "Q51"}
    assert (kept["Q50"].of("P17"), kept["Q20"].of("P17"), kept["Q30"].of("P297")) == (("Q1033",), ("Q155",), ("US",))


def test_census_keys(index):
    assert {key: qids_at(index, rows) for key, rows in index.postings_with_prefix("=").items()} == {
        layout.EVERYONE: ["Q101", "Q102", "Q103"],
        layout.OCCUPATION + "Q12": ["Q101", "Q103"],
        layout.OCCUPATION + "Q16": ["Q101"],
        layout.CITIZENSHIPS + "Q1033 Q30": ["Q101", "Q102"],
        layout.GENDERS + "Q6581072": ["Q102"],
        layout.BIRTHPLACES + "Q50": ["Q101"],
        layout.BORN + "1900": ["Q101"],
        layout.BORN_VAGUELY: ["Q102"],
        layout.DEAD: ["Q101"],
        layout.HAS_ARTICLE: ["Q101"],
        "=article_in:enwiki": ["Q101"],
        "=articles:1": ["Q101"],
    }


def test_identifiers_whose_hashes_collide_are_told_apart(index):
    assert len(set(hashes_of(["P214:plumless", "P214:buckeroo"]))) == 1
    found = index.rows_by_identifier([("P214", "plumless"), ("P214", "buckeroo"), ("P227", "plumless")])
    assert [qids_at(index, rows) for rows in found.values()] == [["Q101"], ["Q102"], []]


def test_articles(index):
    english, french = (Article(language, "Ada Obi (chemist)") for language in ("en", "fr"))
    assert index.rows_by_article([english, french]) == {english: index.rows_of(["Q101"])["Q101"]}


def test_subclasses_survive_a_cycle(index):
    assert index.subclasses("Q10") == {"Q10", "Q11", "Q12", "Q13"}
    assert index.subclasses("Q11") == {"Q11", "Q12"}


@pytest.mark.parametrize(
    ("text", "kind", "first"),
    [
        ("Chemist", OCCUPATION.kind, "Q11"),
        ("ХИМИК", OCCUPATION.kind, "Q11"),
        ("chemist, organic", OCCUPATION.kind, "Q12"),
        ("griots", OCCUPATION.kind, "Q16"),
        ("universidade de sao paulo", INSTITUTION.kind, "Q20"),
        ("São Paulo University", INSTITUTION.kind, "Q20"),
    ],
)
def test_things_are_found(source, text, kind, first):
    assert source.find_things([text], kind)[0][0].qid == first


def test_texts_without_a_match_give_nothing(source):
    assert source.find_things(["", "?", "'; --", "Ada Eze"], INSTITUTION.kind) == [()] * 4


def test_every_bearer_is_offered_but_only_some_that_share_a_word(tmp_path):
    things = [item(f"Q{n + 1}", "Central School" if n < 70 else f"Central School {n}", P31="Q3914") for n in range(300)]
    (found,) = IndexSource(index_of(tmp_path, things).path).find_things(["central school"], INSTITUTION.kind)
    assert [thing.label for thing in found[:70]] == ["Central School"] * 70
    assert 70 < len(found) == len({thing.qid for thing in found}) <= 70 + MOST_SHARING


def test_counts_from_several_threads(source):
    def ask(_):
        return (
            source.count_bearers("ada"),
            source.count_bearers("zz"),
            source.count_holders("Q12"),
            len(source.fetch(["Q11"])),
        )

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(200))) == {(2, 0, 2, 1)}
    assert "3 people" in source.description


@given(st.text(st.sampled_from("aZ9 -'’.()éßİΣςχЖь李・が한ʿ\u0301\u200cＡﬁ")))
def test_names_folded_in_bulk_have_the_usual_words(text):
    assert name_words(text) == words(text)


def test_a_path_with_characters_that_an_address_would_misread(tmp_path):
    (folder := tmp_path / "50% #1 é").mkdir()
    assert index_of(folder, crowd(3)).people == 3


def test_files_that_cannot_be_read_name_the_remedy(tmp_path):
    index_of(tmp_path, crowd(3)).close()
    path = tmp_path / "0.index"
    (tmp_path / "cut").write_bytes(path.read_bytes()[:20_000])
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    for name, cause in {
        "none": "no index at",
        "dump0": "not an index",
        "cut": "damaged",
        "0.index": "another version",
    }.items():
        with pytest.raises(InputError, match=f"{cause}.*minoritybot index"):
            Index(tmp_path / name)


def test_the_snapshot(snapshot_index):
    with closing(Index(snapshot_index)) as index:
        assert index.people == len(index.everyone()) == 472_219
        assert index.rows_of(["Q5659918"])["Q5659918"] in index.postings(["amos"])["amos"]
