"""The pure plan: what a row may say, and what is left of it beside an item."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.plan.compare import compare
from bot.plan.wanted import as_new_item, wanted, why_not_at_all
from bot.write.quickstatements import commands
from catalogues.names.style import Style
from catalogues.record import CatalogueInfo, Provenance, Record
from entities.dates import Date, Precision
from entities.entity import Article
from entities.item import item_from_json
from entities.live.id_map import IdMap
from entities.properties import BY_KIND, CITIZENSHIP, ETHNIC_GROUP, GENDER, INSTITUTION, OCCUPATION
from entities.statement import REFERENCE_URL, Statement
from entities.values import ItemValue
from linker.people.rows import bears_a_name
from review.model.approval import Approval, Term, linked_statements
from review.model.attestation import Attestation
from tests.bot.project import OWN_SOURCE, SOURCE, WIKIPEDIA
from tests.facts import record_of
from tests.standin import person, statement

SAME = IdMap({})
SHEET = "https://docs.google.com/spreadsheets/d/1/edit"
ALL = frozenset({"gender", "ethnic_group", "birth", "death", "citizenship", "aliases"})
OWN_PAGE_ONLY = frozenset({"ethnic_group", "birth", "aliases"})
TERMS = (
    Term(GENDER.kind, "female", "Q6581072", "female"),
    Term(ETHNIC_GROUP.kind, "Yoruba", "Q190168", "Yoruba people"),
    Term(CITIZENSHIP.kind, "Nigeria", "Q1033", "Nigeria"),
)
PERSONAL = {"gender": "female", "ethnic_groups": ("Yoruba",), "citizenships": ("Nigeria",), "aliases": ("Imani Ade",)}


def day(year, month=4, number=2):
    return Date(year, month, number, Precision.DAY)


def approve(source=SOURCE, own="", sensitive=(), terms=(), language="en", name="Imani Voss", **facts):
    info = CatalogueInfo("people", "Black chemists", source=Provenance(url=source), language=language)
    record = record_of(1, name=name, name_style=Style(language), **facts)
    linked = [Statement(BY_KIND[term.kind].id, ItemValue(term.text, term.qid, term.label)) for term in terms]
    statements = (*linked_statements(record, ()), *linked)
    return Approval(
        "p1", info, record, "", statements, own, tuple(Attestation(fact, "", own, info.source) for fact in sensitive)
    )


def written(plan):
    return {fact.name: str(fact.value.plain) for fact in plan.statements if fact.prop != "P31"}


@pytest.mark.parametrize(
    ("source", "own", "sensitive"),
    [
        (SOURCE, OWN_SOURCE, ()),
        (WIKIPEDIA, "", ALL - {"gender"}),
        (SOURCE, "", OWN_PAGE_ONLY),
        (SOURCE, WIKIPEDIA, OWN_PAGE_ONLY),
        (SOURCE, SHEET, OWN_PAGE_ONLY),
        (SOURCE, "C:/a.pdf", OWN_PAGE_ONLY),
    ],
)
def test_of_someone_who_may_be_alive_only_the_year_of_birth_passes_unasked(source, own, sensitive):
    approval = approve(source, own, sensitive, TERMS, birth=day(1960), death=day(2020), **PERSONAL)
    plan = wanted(approval)
    assert written(plan) == {"birth": "1960"} and not plan.aliases
    assert {held.fact for held in plan.held} == ALL
    assert all(("outside Wikimedia" in held.reason) == (held.fact in sensitive) for held in plan.held)


def test_approval_and_the_rows_own_source_release_each_fact_with_that_source_alone():
    plan = wanted(approve(SOURCE, OWN_SOURCE, ALL - {"ethnic_group"}, TERMS, birth=day(1960), **PERSONAL))
    assert written(plan) == {"birth": "1960-04-02", "gender": "Q6581072", "citizenship": "Q1033"}
    assert plan.aliases == ("Imani Ade",) and [held.fact for held in plan.held] == ["ethnic_group"]
    assert {one.text(REFERENCE_URL) for fact in plan.statements[1:] for one in fact.references} == {OWN_SOURCE}


@pytest.mark.parametrize(
    ("source", "sensitive", "more"),
    [(SOURCE, ALL, {"gender", "ethnic_group", "citizenship"}), (SOURCE, (), set()), (WIKIPEDIA, ALL, {"gender"})],
)
def test_for_the_dead_the_catalogues_source_serves_if_it_is_outside_wikimedia(source, sensitive, more):
    facts = written(wanted(approve(source, "", sensitive, TERMS, birth=day(1960), **PERSONAL), known_dead=True))
    assert facts.keys() == {"birth"} | more


def test_a_sensitive_term_without_a_value_in_the_table_is_never_written():
    assert not written(wanted(approve(SOURCE, OWN_SOURCE, ALL, TERMS)))


@pytest.mark.parametrize("source", ["", SHEET, "file:///home/a.csv", "https://me:secret@example.org/a"])
def test_a_row_without_a_public_source_is_held(source):
    assert "no source" in why_not_at_all(approve(source))[0]
    assert why_not_at_all(approve(source, OWN_SOURCE)) is None


@pytest.mark.parametrize(
    ("more", "is_held"), [({}, True), ({"own": OWN_SOURCE}, False), ({"identifiers": {"P214": "12345678"}}, False)]
)
def test_a_new_person_needs_more_than_a_wikipedia_list(more, is_held):
    approval = approve(WIKIPEDIA, birth=Date(1850), **more)
    assert as_new_item(wanted(approval), approval).holds_person == is_held


@pytest.mark.parametrize(
    "facts",
    [
        {"birth": day(1850, 2, 30)},
        {"birth": day(1900, 2, 29)},
        {"birth": Date(2999)},
        {"birth": Date(1850), "death": Date(1840)},
        {"birth": Date(1650), "death": Date(1840)},
        {"identifiers": {"P496": "0000-0002-1825-0098"}},
    ],
)
def test_a_value_that_the_wiki_would_accept_but_is_wrong_is_held(facts):
    plan = wanted(approve(**facts))
    assert not written(plan) and plan.held


def test_a_name_in_another_script_is_no_english_or_default_label():
    assert wanted(approve(name="Анна Восс", language="ru")).labels == {"ru": "Анна Восс"}
    assert as_new_item(wanted(approve(name="Анна Восс")), approve(name="Анна Восс")).holds_person


@pytest.mark.parametrize(
    ("ours", "theirs", "result"),
    [
        (Date(1850), ["1850-04-02"], "nothing"),
        (Date(1850), ["1850", "1851"], "reference"),
        (Date(1850), ["1851"], "conflict"),
        (day(1850), ["1850"], "statement"),
        (day(1850), ["1850", "1850-07-04"], "conflict"),
        (Date(1850, circa=True), ["1852"], "nothing"),
        (Date(1850, precision=Precision.DECADE), ["1852"], "nothing"),
        (Date(1850), [statement("P569", "1850-04-02", "deprecated")], "held"),
        (Date(1850), [None], "held"),
        (Date(1901), [], "conflict"),
    ],
)
def test_a_date_beside_those_of_the_item(ours, theirs, result):
    item = item_from_json(person("Q1", "Imani Voss", born=theirs, died="1900"), SAME)
    plan, doubts = compare(wanted(approve(birth=ours)), item, set())
    found = {"conflict": doubts, "held": plan.held, "reference": plan.sourced, "statement": plan.statements}
    assert next((name for name, some in found.items() if some), "nothing") == result


def test_another_identifier_is_a_conflict_and_an_employer_covers_an_affiliation():
    item = item_from_json(person("Q1", "Imani Voss", P214="222222", P108="Q9"), SAME)
    approval = approve(identifiers={"P214": "111111"}, terms=(Term(INSTITUTION.kind, "Fisk", "Q9"),))
    plan, doubts = compare(wanted(approval), item, set())
    assert not plan.changes_something and [doubt.key for doubt in doubts] == ["Q1:P214=111111"]


@pytest.mark.parametrize(
    ("ours", "theirs", "same"),
    [
        ("Amos, Harold", "Harold Amos", True),
        ("Odessa Lucille Marchbank", "Odessa Marchbanks", True),
        ("Odessa Marchbank", "Lucius Marchbank", False),
        ("Lucius Varnado Jr.", "Lucius Varnado Sr.", False),
        ("Marchbank", "Odessa Marchbank", False),
    ],
)
def test_compatible_names(ours, theirs, same):
    assert bears_a_name(Record(0, name=ours), [theirs]) == same


@given(st.text('Ab \t\n\r|"/*\u2028\u200b\x00-,', max_size=12))
def test_no_text_can_break_a_command(text):
    name, url = f"Imani{text}Voss", f"https://example.org/{text}x"
    job = Term(OCCUPATION.kind, "job", "Q901", text)
    approval = approve(url, terms=(job,), name=name, aliases=(text,), birth=Date(1850), identifiers={"P9000": text})
    plan = as_new_item(wanted(approval), approval)
    assert plan.holds_person == bool(approval.naming.doubts)
    for line in list(commands(plan, None, SAME))[1:]:
        assert line.startswith("LAST\t") and line.count("\t") % 2 == 0 and len(line.splitlines()) == 1
        assert "|" not in line and "/*" not in line and '""' not in line.split("\t")


@pytest.mark.parametrize(("theirs", "labels"), [("Imani A. Voss", {"en": "Imani Voss"}), ("Tendai Mharapara", {})])
def test_a_missing_label_is_added_only_with_a_name_that_the_item_bears(theirs, labels):
    item = item_from_json(person("Q1", theirs, language="fr"), SAME)
    assert compare(wanted(approve()), item, set())[0].labels == labels


def test_an_index_is_not_trusted_to_say_that_an_item_has_no_article():
    approval = approve(wikipedia=Article("en", "Imani Voss"))
    item = item_from_json(person("Q1", "Imani Voss"), SAME)
    assert compare(wanted(approval), item, set())[0].article
    plan, _ = compare(wanted(approval), replace(item, is_whole=False), set())
    assert plan.article is None and [held.fact for held in plan.held] == ["wikipedia"]
