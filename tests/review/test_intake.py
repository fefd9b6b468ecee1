import shutil

import pytest
from msgspec.structs import replace

from catalogues.record import Catalogue, CatalogueInfo, Hints
from linker.results import Suggestion
from review.approvals import approval, approvals
from review.queue.pages import entry
from review.store.catalogues import known_catalogues
from review.store.counts import State, count_decided_and_gone, count_not_searched, counts
from review.store.intake import sync_catalogue
from review.store.links import save_links
from tests.facts import edited, linked_terms
from tests.review.builders import link, row, say, store
from workspace.errors import InputError
from workspace.folder import Workspace

ADA = row("Ada Quenneville", occupation="chemist", gender="female", ethnic_groups=("Akan",))
BO, CY = row("Bo Oyelaran", 1901), row("Cy Varnado", 1902)
SECRET = row("Nalani Kekauoha", 1950, occupation="diver", do_not_publish=True)


def to_link(ws, *records, **info):
    catalogue = Catalogue(CatalogueInfo("people", path=str(ws.root / "people.csv"), **info), records)
    return [record.name for record in sync_catalogue(ws, catalogue).to_link]


def test_only_new_changed_and_unsearched_rows_need_linking(ws):
    store(ws, ADA, BO, linker=lambda r: link(r, (), Suggestion.NOT_SEARCHED) if r.name == BO.name else link(r))
    assert count_not_searched(ws) == 1
    assert to_link(ws, BO, CY, replace(ADA, source_url="https://example.org/a")) == [BO.name, CY.name]
    assert to_link(ws, replace(ADA, aliases=("Ada Voss",))) == [ADA.name]
    store(ws, ADA)
    assert to_link(ws, ADA, hints=Hints(citizenship=("Ghana",))) == [ADA.name]


def test_an_interrupted_link_keeps_its_batches(ws):
    info = CatalogueInfo("people", path=str(ws.root / "people.csv"))
    synced = sync_catalogue(ws, Catalogue(info, (ADA, BO)))
    save_links(ws, "people", [link(synced.to_link[0])])
    assert counts(ws) == {("person", State.OPEN): 1, ("occupation", State.OPEN): 1}
    assert to_link(ws, ADA, BO) == [BO.name]


def test_sorting_extending_and_sourcing_keep_decisions(ws):
    ada, _ = store(ws, ADA, BO)
    say(ws, ada, "2", sensitive="gender")
    store(ws, CY, BO, edited(ADA, source_url="https://example.org/a", notes="new note", ethnic_groups=()))
    kept = approval(ws, ada)
    assert (kept.qid, kept.record.row, kept.changed, kept.sensitive) == ("Q2", 3, set(), {"gender"})
    assert kept.source_url == "https://example.org/a"


def test_a_row_that_leaves_takes_its_decision_along_and_brings_it_back(ws):
    ada, _ = store(ws, ADA, BO)
    say(ws, ada, "2")
    store(ws, BO)
    assert (list(approvals(ws)), counts(ws)) == ([], {("person", State.OPEN): 1})
    assert count_decided_and_gone(ws, "people") == 1
    store(ws, BO, ADA)
    assert count_decided_and_gone(ws, "people") == 0
    assert (approval(ws, ada).qid, len(linked_terms(approval(ws, ada)))) == ("Q2", 1)
    assert counts(ws)["occupation", State.OPEN] == 1


def test_correcting_the_capitals_of_a_name_keeps_its_approval(ws):
    [ada] = store(ws, replace(ADA, name=ADA.name.upper()))
    say(ws, ada, "2")
    store(ws, ADA)
    assert (entry(ws, ada).state, approval(ws, ada).changed) == (State.LINKED, set())


def test_approval_of_a_changed_value_lapses(ws):
    [ada] = store(ws, ADA)
    say(ws, ada, "2", sensitive="gender; ethnic_group; aliases")
    store(ws, edited(ADA, ethnic_groups=("Ewe",), aliases=("Ama",)))
    lapsed = approval(ws, ada)
    assert (lapsed.qid, lapsed.changed, lapsed.sensitive) == ("Q2", {"ethnic_group", "aliases"}, {"gender"})
    assert entry(ws, ada).state == State.CHANGED
    assert "ethnic_group was 'Akan', is now 'Ewe'" in entry(ws, ada).reason
    assert say(ws, ada, "2").state == State.LINKED
    assert (approval(ws, ada).changed, approval(ws, ada).sensitive) == (set(), {"gender"})


@pytest.mark.parametrize(
    ("decision", "added", "state"),
    [
        ("new", {"qid": "Q1"}, State.OPEN),
        ("new", {"identifiers": {"P214": "111"}}, State.OPEN),
        ("2", {"qid": "Q1"}, State.OPEN),
        ("2", {"qid": "Q2"}, State.LINKED),
        ("2", {"identifiers": {"P214": "111"}}, State.CHANGED),
    ],
)
def test_an_identifier_that_may_point_elsewhere_opens_the_row(ws, decision, added, state):
    [ada] = store(ws, ADA)
    say(ws, ada, decision)
    store(ws, edited(ADA, **added))
    assert entry(ws, ada).state == state


def test_before_the_next_link_a_row_keeps_only_the_terms_of_unedited_cells(ws):
    [ada] = store(ws, ADA)
    say(ws, ada, "1")
    to_link(ws, edited(ADA, gender=""))
    assert [term.text for term in linked_terms(approval(ws, ada))] == ["chemist"]
    to_link(ws, edited(ADA, occupation=""))
    assert linked_terms(approval(ws, ada)) == []


def test_namesakes_are_decided_apart(ws):
    first, second = store(ws, row("Mary Okafor", 1902), row("Mary Okafor", 1967))
    say(ws, first, "1")
    assert entry(ws, second).state == State.OPEN


def test_two_files_with_one_name_are_two_catalogues(ws):
    store(ws, ADA, file="a/people.csv")
    store(ws, CY, BO, file="b/people.csv")
    store(ws, ADA, file="a/people.csv")
    assert [info.name for info in known_catalogues(ws)] == ["people", "people-2"]
    assert counts(ws)["person", State.OPEN] == 3


@pytest.mark.parametrize(("file", "old_remains"), [("people.yaml", True), ("people.xlsx", True), ("x/new.csv", False)])
def test_a_catalogue_is_known_again_under_another_file_name(ws, file, old_remains):
    ids = store(ws, ADA, BO)
    if not old_remains:
        (ws.root / "people.csv").unlink()
    assert store(ws, ADA, BO, CY, file=file)[:2] == ids
    assert [info.path for info in known_catalogues(ws)] == [str(ws.root / file)]


def test_a_workspace_can_be_moved(tmp_path):
    with Workspace(tmp_path / "before") as ws:
        [ada] = store(ws, ADA)
        say(ws, ada, "1")
    shutil.copytree(tmp_path / "before", tmp_path / "after")
    with Workspace(tmp_path / "after") as ws:
        assert approval(ws, ada).catalogue.path == str(ws.root / "people.csv")
        assert store(ws, ADA) == [ada]


@pytest.mark.parametrize(
    "edited",
    [
        row("Nalani Kekauoha", 1950, occupation="diver"),
        row("Nalani Kekauoha", 1971),
        row("Nalani K. Truong-Bell", 1950),
        row("Lani Kekaouha", 1951, occupation="diver"),
    ],
)
def test_do_not_publish_holds_through_edits_even_without_its_cell(ws, edited):
    store(ws, BO, SECRET)
    bo, id_, cy = store(ws, BO, edited, CY)
    for one in (bo, id_, cy):
        say(ws, one, "new")
    assert [one.id for one in approvals(ws)] == [bo, cy]
    assert entry(ws, id_).state == State.WITHHELD


def test_do_not_publish_holds_for_a_name_that_returns_later_with_another_year(ws):
    store(ws, BO, SECRET)
    store(ws, BO)
    _, id_ = store(ws, BO, row(SECRET.name, 1971))
    assert entry(ws, id_).state == State.WITHHELD


def test_do_not_publish_reaches_the_same_person_elsewhere(ws):
    twin, older, by_item = store(ws, row("Kekauoha, Nalani", 1950), row("Keoni Kekauoha", 1850), CY, file="other.csv")
    for id_, decision in ((twin, "new"), (older, "new"), (by_item, "1")):
        say(ws, id_, decision)
    [secret] = store(ws, SECRET)
    say(ws, secret, "1")
    assert [one.id for one in approvals(ws)] == [older]
    assert approval(ws, by_item) is None


def test_only_a_reviewer_lifts_do_not_publish(ws):
    [id_] = store(ws, SECRET)
    say(ws, id_, "1")
    with pytest.raises(InputError, match="still says"):
        say(ws, id_, "publish")
    store(ws, replace(SECRET, do_not_publish=False))
    assert approval(ws, id_) is None
    say(ws, id_, "publish")
    store(ws, BO, replace(SECRET, do_not_publish=False))
    assert approval(ws, id_).qid == "Q1"
    store(ws, SECRET)
    assert approval(ws, id_) is None
