"""An approval is one reviewer's word on one value from one source."""

import pytest

from bot.plan.wanted import wanted
from catalogues.record import Provenance
from entities.dates import Date, Precision
from entities.statement import IMPORT_URL, REFERENCE_URL
from linker.results import Link, Ranking, Suggestion
from review.approvals import approval
from review.model.unsourced import needs_source_for
from review.queue.pages import entry
from review.vouch import Cover, vouch, withdraw_vouch
from tests.facts import edited
from tests.review.builders import SOURCE, candidates, link, row, say, store
from workspace.errors import InputError

ANAS, BOS, TABLES = (f"https://{host}.example.org/page" for host in ("ana", "bo", "table"))
WIKIPEDIA = Provenance(url="https://en.wikipedia.org/wiki/List")
FACTS = {"gender": "female", "citizenships": ("Ghana",), "ethnic_groups": ("Akan",), "aliases": ("Ama Ade",)}
IMANI = edited(row("Imani Voss", 1931, death=Date(2001), **FACTS), birth=Date(1931, 4, 2, Precision.DAY))


def with_items(record):
    terms = [
        Ranking(kind, text, Suggestion.MATCH, candidates(qid, label=text), resolved=True)
        for kind, prop, qid in (
            ("gender", "P21", "Q6581072"),
            ("citizenship", "P27", "Q117"),
            ("ethnic_group", "P172", "Q7"),
        )
        for text in record.texts(prop)
    ]
    return Link(record, link(record).person, tuple(terms))


def put(ws, *records, **options):
    return store(ws, *records, linker=with_items, **options)


def cited(ws, id_, item_is_dead=False):
    """The sensitive facts that would be written, each with the addresses that it cites."""
    plan = wanted(approval(ws, id_), item_is_dead)
    facts = [one for one in plan.statements if one.definition.sensitive != "never"]
    return {
        one.kind: [source.text(REFERENCE_URL) or source.text(IMPORT_URL) for source in one.references]
        for one in facts
        if one.kind != "birth" or one.date.day
    } | ({"aliases": []} if plan.aliases else {})


@pytest.mark.parametrize("item_is_dead", [False, True])
def test_what_is_shown_unticked_is_never_written(ws, item_is_dead):
    (id_,) = put(ws, IMANI)
    shown = entry(ws, id_).to_approve
    assert shown.keys() == {"birth", "death", "gender", "citizenship", "ethnic_group", "aliases"}
    assert say(ws, id_, "1", source_url=ANAS, sensitive="death").to_approve == shown
    assert cited(ws, id_, item_is_dead) == {"death": [ANAS]}


def test_each_fact_cites_the_source_of_the_reviewer_who_approved_it(ws):
    (id_,) = put(ws, IMANI)
    say(ws, id_, "1", "Bo", source_url=BOS, sensitive="gender")
    say(ws, id_, "1", "Ana", source_url=ANAS)
    assert cited(ws, id_) == {"gender": [BOS]}
    say(ws, id_, "1", "Ana", sensitive="gender; ethnic_group")
    assert cited(ws, id_) == {"gender": [BOS], "ethnic_group": [ANAS]}
    say(ws, id_, "", "Bo", source_url=TABLES)
    assert cited(ws, id_) == {"gender": [TABLES], "ethnic_group": [ANAS]}


def test_an_answer_takes_back_only_what_its_reviewer_saw(ws):
    (id_,) = put(ws, IMANI)
    bos = frozenset({say(ws, id_, "1", "Bo", source_url=BOS, sensitive="gender").log[-1].number})
    say(ws, id_, "1", "Ana", source_url="", sensitive="death", unseen=bos)
    assert cited(ws, id_) == {"gender": [BOS], "death": [SOURCE.url]}
    say(ws, id_, "1", "Ana", sensitive="death")
    assert cited(ws, id_) == {"death": [SOURCE.url]}
    say(ws, id_, "undo", "Ana")
    assert cited(ws, id_)["gender"] == [BOS]


def test_an_approval_lapses_with_its_source_and_returns_with_it(ws):
    (id_,) = put(ws, edited(IMANI, source_url=TABLES))
    say(ws, id_, "1", sensitive="ethnic_group")
    put(ws, edited(IMANI, source_url=BOS))
    assert cited(ws, id_) == {} and not entry(ws, id_).sensitive
    put(ws, edited(IMANI, source_url=TABLES))
    assert cited(ws, id_) == {"ethnic_group": [TABLES]}


def test_an_approval_without_a_source_takes_only_one_that_a_reviewer_gives_beside_it(ws):
    (id_,) = put(ws, IMANI)
    say(ws, id_, "1", "Bo", sensitive="ethnic_group")
    assert cited(ws, id_) == {} and "ethnic_group" in needs_source_for(entry(ws, id_))
    put(ws, edited(IMANI, source_url=TABLES))
    assert cited(ws, id_) == {} and not entry(ws, id_).sensitive
    put(ws, IMANI)
    say(ws, id_, "", "Ana", source_url=ANAS)
    assert cited(ws, id_) == {"ethnic_group": [ANAS]}
    say(ws, id_, "", "Ana", source_url="")
    assert cited(ws, id_) == {}


@pytest.mark.parametrize(
    ("source", "is_new", "wanted_for"),
    [
        (None, False, "every statement"),
        (WIKIPEDIA, True, "a new item"),
        (WIKIPEDIA, False, "ethnic_group"),
        (SOURCE, True, ""),
    ],
)
def test_what_a_source_would_release(ws, source, is_new, wanted_for):
    (id_,) = put(ws, row("Ada Quenneville", 1850, **FACTS), source=source)
    assert needs_source_for(say(ws, id_, "new" if is_new else "1")) == wanted_for


def test_a_vouch_covers_the_rows_and_values_that_were_there(ws):
    others = [row(name, 1970, **FACTS) for name in ("Ada Quenneville", "Odessa Marchbank", "Zuri Ashgrove")]
    put(ws, *others[:2])
    outcome = vouch(ws, "people", ["gender", "citizenship"], "Ana")
    assert outcome.rows == {"gender": {Cover.VOUCHED: 2}, "citizenship": {Cover.VOUCHED: 2}}
    ids = put(ws, others[0], edited(others[1], citizenships=("Togo",)), others[2])
    for id_ in ids:
        say(ws, id_, "1", "Bo")
    assert [sorted(cited(ws, id_)) for id_ in ids] == [["citizenship", "gender"], ["gender"], []]
    assert cited(ws, ids[0])["gender"] == [SOURCE.url]
    put(ws, others[0], source=Provenance(url=BOS))
    assert cited(ws, ids[0]) == {}


def test_a_vouch_for_the_death_is_shown_as_ending_the_care_owed_to_the_living(ws):
    (id_,) = put(ws, IMANI)
    vouch(ws, "people.csv", ["death"], "Ana")
    assert say(ws, id_, "1").to_approve.keys() == {"death", "gender", "ethnic_group"}
    assert cited(ws, id_).keys() == {"birth", "death", "citizenship", "aliases"}
    say(ws, id_, "1", sensitive="")
    assert cited(ws, id_) == {}


def test_a_vouch_leaves_out_what_a_reviewer_took_back_and_can_be_withdrawn(ws):
    ids = put(ws, IMANI, row("Ada Quenneville", gender="female"))
    vouch(ws, "people", ["gender"], "Ana")
    say(ws, ids[0], "1", "Bo", sensitive="")
    say(ws, ids[1], "1", "Ana")
    assert say(ws, ids[1], "undo", "Ana").sensitive == {"gender"}
    assert vouch(ws, "people", ["gender"], "Ana").rows == {"gender": {Cover.REFUSED: 1, Cover.APPROVED: 1}}
    assert withdraw_vouch(ws, "people", ["gender"], "Ana") == 1
    assert not any(entry(ws, id_).sensitive for id_ in ids)


def test_a_wikimedia_source_supports_gender_alone(ws):
    (id_,) = put(ws, IMANI, source=WIKIPEDIA)
    with pytest.raises(InputError, match="no source that can support citizenship"):
        vouch(ws, "people", ["citizenship"], "Ana")
    assert vouch(ws, "people", ["gender", "death"], "Ana").rows["death"] == {Cover.UNSOURCED: 1}
    say(ws, id_, "1")
    assert cited(ws, id_) == {"gender": [WIKIPEDIA.url]}


@pytest.mark.parametrize(
    ("catalogue", "fact", "reviewer", "cause"),
    [
        ("people", "ethnic_group", "Ana", "one person at a time"),
        ("people", "P140", "Ana", "one person at a time"),
        ("people", "aliases", "Ana", "one person at a time"),
        ("people", "gendre", "Ana", "can cover"),
        ("people", "gender", " ", "your name"),
        ("others", "gender", "Ana", "Use: people"),
    ],
)
def test_what_cannot_be_vouched_for(ws, catalogue, fact, reviewer, cause):
    (id_,) = put(ws, IMANI)
    with pytest.raises(InputError, match=cause):
        vouch(ws, catalogue, [fact], reviewer)
    assert not entry(ws, id_).log
