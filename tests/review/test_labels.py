"""A new item's label and aliases, as reviewers see and correct them."""

import pytest

from review.accept import accept_confident
from review.approvals import approval
from review.queue.pages import entry
from review.sheet.exporting import Selection, export_file
from review.store.counts import State
from tests.review.builders import row, say, store
from tests.review.test_sheet import fill, load, log_size, read, write
from workspace.errors import InputError

WIFE, LAN = row("Mrs. John Tavistock"), row("Nguyễn Thị Lan", aliases=("Bích, Hạnh, Lan Anh",))


@pytest.fixture
def ids(ws):
    return store(ws, WIFE, LAN, row("Voss, Dr. Imani (née Quill)", born=1960))


@pytest.fixture
def sheet(ws, ids):
    return export_file(ws, ws.root / "review.csv").path


def test_the_file_shows_each_label_and_its_doubt(sheet):
    lines = sorted(read(sheet), key=lambda line: line["row"])
    assert [line["label"] for line in lines] == ["Mrs. John Tavistock (?)", "Nguyễn Thị Lan", "Imani Voss"]
    assert "husband" in lines[0]["status"]
    assert (lines[2]["aliases"], lines[2]["sensitive_facts"]) == ("Imani Quill", "aliases: Quill")


def test_new_does_not_answer_a_doubt(ws, ids, sheet):
    load(ws, fill(sheet, ids[0], decision="new"))
    accept_confident(ws, 0)
    assert entry(ws, ids[0]).state == State.ASKED and approval(ws, ids[0]).naming.doubts
    again = export_file(ws, ws.root / "again.csv", Selection(only_waiting=True)).path
    load(ws, fill(again, ids[0], label="Orla Tavistock"))
    assert entry(ws, ids[0]).state == State.NEW
    assert (approval(ws, ids[0]).naming.label, approval(ws, ids[0]).naming.doubts) == ("Orla Tavistock", ())


def test_a_linked_row_needs_no_label(ws, ids):
    assert say(ws, ids[0], "1").state == State.LINKED


def test_taking_the_mark_away_confirms_and_undo_brings_the_doubt_back(ws, ids):
    assert say(ws, ids[0], "new", "Ana").state == State.ASKED
    assert say(ws, ids[0], "", "Ana", label="Mrs. John Tavistock").state == State.NEW
    assert say(ws, ids[0], "undo", "Ana").state == State.ASKED


@pytest.mark.parametrize(
    "saving", [{}, {"encoding": "cp1252"}, {"columns": ["id", "decision", "label", "aliases"]}], ids=str
)
def test_an_unedited_name_says_nothing(ws, sheet, saving):
    assert load(ws, write(sheet, read(sheet), **saving)).stored == log_size(ws) == 0


def test_an_edit_that_is_taken_back_in_the_file_is_taken_back(ws, ids, sheet):
    load(ws, fill(sheet, ids[2], decision="new", label="Imani K. Voss"))
    assert load(ws, sheet).repeated == 1 and approval(ws, ids[2]).naming.label == "Imani K. Voss"
    load(ws, fill(sheet, ids[2], label="Imani Voss"))
    assert approval(ws, ids[2]).corrections.label is None


def test_a_file_does_not_replace_a_label_that_its_reviewer_has_not_seen(ws, ids, sheet):
    say(ws, ids[0], "new", "Ana", label="Orla Tavistock")
    with pytest.raises(InputError, match="set to 'Orla Tavistock' after the export"):
        load(ws, fill(sheet, ids[0], label="Ola Tavistock", reviewer="Bo"))


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ({"label": "Lan (?)"}, "still marked"),
        ({"label": "Lan | Q5"}, "cannot hold"),
        ({"label": "阮氏蘭"}, "not in the script"),
        ({"aliases": "Somebody Else"}, "no alias with 'somebody'"),
    ],
)
def test_what_cannot_be_written_is_refused(ws, ids, sheet, cells, fault):
    with pytest.raises(InputError, match=fault):
        load(ws, fill(sheet, ids[1], **cells))


def test_corrected_aliases_lapse_with_their_cell(ws, ids):
    assert say(ws, ids[1], "new").naming.sure_aliases == ()
    assert say(ws, ids[1], aliases="Bích Hạnh; Lan Anh").naming.sure_aliases == ("Bích Hạnh", "Lan Anh")
    store(ws, row(LAN.name, aliases=("Lan Anh",)))
    assert entry(ws, ids[1]).naming.sure_aliases == ("Lan Anh",)
