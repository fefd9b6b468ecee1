import csv
import re
from collections import Counter

import openpyxl
import pytest
from msgspec.structs import replace

from review.accept import accept_confident
from review.approvals import approval, approvals
from review.decisions import send_back
from review.queue.pages import entry
from review.sheet.exporting import Selection, deal, export_file, export_shares
from review.sheet.importing import import_files, import_waiting
from review.store.counts import State
from review.store.history import history
from tests.facts import edited
from tests.review.builders import candidates, fetch, link, row, say, store
from workspace.errors import InputError
from workspace.folder import Workspace

ADA, BO, CY = row("Ada Quenneville", gender="female"), row("Bọ́ Oyelaran"), row("Cy Varnado", occupation="poet")
PAGE = "https://example.org/ada"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path, lines, columns=None, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, columns or list(lines[0]), extrasaction="ignore", **dialect)
        writer.writeheader()
        writer.writerows(lines)
    return path


def fill(path, id_, to=None, **cells):
    return write(to or path, [line | cells if line["id"] == id_ else line for line in read(path)])


def load(ws, *paths, **options):
    return import_files(ws, paths, fetch, **options)


def log_size(ws):
    return ws.db.execute("SELECT count(*) FROM decisions").fetchone()[0]


@pytest.fixture
def ids(ws):
    return store(ws, ADA, BO, CY)


@pytest.fixture
def sheet(ws, ids):
    return export_file(ws, ws.root / "review.csv").path


def test_a_line_can_be_decided_without_opening_wikidata(sheet):
    term, ada, *_ = read(sheet)
    assert (term["kind"], term["facts"]) == ("occupation", "Decided once, for 1 row, such as Cy Varnado")
    assert (ada["row"], ada["birth"], ada["sensitive_facts"], ada["candidate_4"]) == ("1", "1880", "gender: female", "")
    for part in ("1921–1990", "chemist", "90%", "name agrees", "birth conflicts (1880 / 1921)", "/wiki/Q1"):
        assert part in ada["candidate_1"]


@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"delimiter": ";", "encoding": "cp1252"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"columns": ["check", "decision", "approve_sensitive", "mine", "source_url", "id"], "quoting": csv.QUOTE_ALL},
        {"columns": ["id", "decision", "approve_sensitive", "source_url"]},
    ],
)
def test_a_file_survives_a_spreadsheet(ws, ids, sheet, saving):
    fill(sheet, ids[0], decision="2", source_url=PAGE, approve_sensitive="gender")
    fill(sheet, ids[1], decision="New")
    fill(sheet, ids[2], decision="https://www.wikidata.org/wiki/Q901")
    load(ws, write(sheet, read(sheet)[:0:-1], **saving))
    found = [(one.qid, one.source_url, one.sensitive) for one in approvals(ws)]
    assert found == [("Q2", PAGE, {"gender"}), ("", "", set()), ("Q900", "", set())]
    assert (load(ws, sheet).repeated, log_size(ws)) == (3, 3)


def test_a_reviewers_name_is_never_misread(ws, ids, sheet):
    lines = read(fill(sheet, ids[0], decision="1", reviewer="Zoë"))
    with pytest.raises(InputError, match=r"line 3.*'reviewer'.*CSV UTF-8"):
        load(ws, write(sheet, lines, encoding="cp1252"))


def test_no_cell_can_run_as_a_formula(ws):
    [id_] = store(ws, row("=HYPERLINK(1)", occupation="@poet", notes='x;=1+1\n=2;"=3'))
    say(ws, id_, "1", "+Ana", note="-1;=4")
    path = export_file(ws, ws.root / "review.csv").path
    cells = [part for line in read(path) for cell in line.values() for part in re.split("[;\n]", cell)]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]
    assert load(ws, write(path, read(path))).stored == 0
    book = openpyxl.load_workbook(export_file(ws, ws.root / "review.xlsx").path)
    assert {cell.data_type for line in book.active for cell in line} == {"s", "n"}


def test_all_faults_are_reported_by_line_and_nothing_is_stored(ws, ids, sheet):
    lines = read(sheet)
    typed = [{"decision": "1"}, {"decision": "maybe"}, {"decision": "Q902"}, {"decision": "5"}]
    lines = [line | cells for line, cells in zip(lines, typed, strict=True)]
    write(sheet, [*lines, lines[0] | {"id": "p0"}, lines[0] | {"id": ""}])
    with pytest.raises(InputError) as refusal:
        load(ws, sheet)
    assert re.findall(r"line (\d)", str(refusal.value)) == ["3", "4", "5", "6", "7"]
    assert log_size(ws) == 0
    assert len(load(ws, sheet, skip="faults").skipped) == 5
    assert log_size(ws) == 1


def test_an_old_file_does_not_undo_later_work(ws, ids, sheet):
    load(ws, fill(sheet, ids[0], decision="1"))
    say(ws, ids[0], "2")
    say(ws, ids[1], "2")
    store(
        ws,
        ADA,
        BO,
        CY,
        linker=lambda record: link(record, ("Q3", "Q2")) if record.row == 1 else link(record),
        relink=True,
    )
    assert load(ws, sheet).stored == 0
    assert load(ws, fill(sheet, ids[1], decision="1")).states == {"disputed": 1}
    assert [one.qid for one in approvals(ws)] == ["Q2"]


def test_a_file_does_not_replace_what_its_reviewer_has_decided_since(ws, ids, sheet):
    say(ws, ids[0], "2", reviewer="Ana")
    with pytest.raises(InputError, match="decided as Q2 after the export"):
        load(ws, fill(sheet, ids[0], decision="1", reviewer="Ana"))


def test_a_reviewer_may_change_a_file_and_change_it_back(ws, ids, sheet):
    for rank, approved in (("1", "gender"), ("2", "gender"), ("1", "")):
        load(ws, fill(sheet, ids[0], decision=rank, approve_sensitive=approved))
        assert (approval(ws, ids[0]).qid, approval(ws, ids[0]).sensitive) == (f"Q{rank}", set(approved.split()))


@pytest.mark.parametrize(
    "change",
    [
        lambda ws, id_: store(ws, ADA, linker=lambda record: link(record, ("Q2", "Q1")), relink=True),
        lambda ws, id_: store(ws, edited(ADA, gender="male")),
        lambda ws, id_: store(ws, BO),
        lambda ws, id_: send_back(ws, id_, "A clash."),
    ],
)
@pytest.mark.parametrize("columns", [None, ["id", "decision"]])
def test_a_stale_file_decides_nothing(ws, ids, sheet, change, columns):
    write(sheet, read(fill(sheet, ids[0], decision="1")), columns)
    change(ws, ids[0])
    with pytest.raises(InputError, match=r"line 3.*(changed|left the catalogue)"):
        load(ws, sheet)


def test_an_export_never_overwrites_work(ws, ids, sheet):
    export_file(ws, write(sheet, read(sheet), delimiter=";"))
    before = fill(sheet, ids[0], decision="1").read_bytes()
    with pytest.raises(InputError, match="not imported"):
        export_file(ws, sheet)
    assert sheet.read_bytes() == before
    load(ws, sheet)
    export_file(ws, sheet)
    assert [line["decision"] for line in read(sheet)] == ["", "", "", "Q1"]
    (ws.root / "people.csv").write_text("name\nAda\n", encoding="utf-8")
    with pytest.raises(InputError, match="another name"):
        export_file(ws, ws.root / "people.csv")


def test_a_decided_line_changes_only_where_it_was_edited(ws, ids, sheet):
    accept_confident(ws, sample=0)
    say(ws, ids[0], "1", "Ana")
    say(ws, ids[1], "1", "Ana")
    export_file(ws, sheet)
    write(sheet, [line | {"reviewer": "Bo"} for line in read(sheet)])
    fill(sheet, ids[0], source_url=PAGE)
    assert load(ws, fill(sheet, ids[1], decision="")).stored == 2
    assert [(one.id, one.reviewer, one.source_url) for one in approvals(ws)] == [(ids[0], "Ana", PAGE)]
    assert {one.reviewer for one in history(ws)} == {"", "Ana"}


def test_a_changed_row_is_approved_only_by_deciding_it_again(ws, ids, sheet):
    say(ws, ids[0], "1", sensitive="gender")
    store(ws, edited(ADA, gender="male"))
    [line] = read(export_file(ws, sheet).path)
    assert (line["decision"], line["approve_sensitive"]) == ("", "")
    assert "gender was 'female', is now 'male'" in line["status"]
    load(ws, fill(sheet, ids[0], decision="Q1"))
    assert (approval(ws, ids[0]).changed, approval(ws, ids[0]).sensitive) == (set(), set())


def test_volunteers_who_disagree_hold_the_row_until_a_new_export_settles_it(ws, ids, sheet):
    shares = export_shares(ws, sheet, Selection(only_waiting=True), ["Ana", "Bo Li"], overlap=1)
    assert [one.path.name for one in shares] == ["review-ana.csv", "review-bo-li.csv"]
    paths = [
        fill(fill(one.path, ids[0], decision=rank), ids[1], decision="3")
        for one, rank in zip(shares, "12", strict=True)
    ]
    assert load(ws, *paths).states == {State.DISPUTED: 1, State.LINKED: 1}
    assert [one.id for one in approvals(ws)] == [ids[1]]
    load(ws, fill(export_file(ws, sheet).path, ids[0], decision="2"))
    assert (load(ws, *paths).stored, approval(ws, ids[0]).qid) == (0, "Q2")


def test_unnamed_files_that_disagree_hold_the_row_too(ws, ids, sheet):
    first, second = (fill(sheet, ids[0], ws.root / f"{rank}.csv", decision=rank) for rank in "12")
    load(ws, first, second)
    assert entry(ws, ids[0]).state == State.DISPUTED
    load(ws, fill(first, ids[0], decision="Q2"))
    assert approval(ws, ids[0]).qid == "Q2"


def test_one_reviewer_cannot_say_two_things(ws, sheet):
    line = read(sheet)[1]
    with pytest.raises(InputError, match="decides it otherwise"):
        load(ws, write(sheet, [line | {"decision": "1"}, line | {"decision": "2"}]))
    load(ws, write(sheet, [line | {"decision": "1"}, line | {"decision": "Q1"}, line | {"decision": "1"}]))
    assert load(ws, sheet).stored == 0


def test_dealing_is_even_and_keeps_the_order():
    shares = deal(range(300), 3, 0.1)
    assert Counter(Counter(number for share in shares for number in share).values()) == {1: 270, 2: 30}
    assert all(share == sorted(share) and abs(len(share) - 110) <= 2 for share in shares)
    assert all(30 < sum(number % 2 for number in share) < 70 for share in deal(range(200), 2, 0))


def test_a_workbook_has_drop_downs_and_links_and_imports(ws, ids):
    path = export_file(ws, ws.root / "review.xlsx").path
    book = openpyxl.load_workbook(path)
    cells = dict(zip((cell.value for cell in book.active[1]), book.active[3], strict=True))
    assert (cells["item_2"].value, cells["item_2"].hyperlink.target) == ("Q2", "https://www.wikidata.org/wiki/Q2")
    assert book.active.freeze_panes == "D2" == f"{cells['decision'].offset(column=1).column_letter}2"
    assert book.active.row_dimensions[3].height > 15 * len(cells["candidate_2"].value.splitlines()) > 60
    [rule] = [one for one in book.active.data_validations.dataValidation if cells["decision"].coordinate in one]
    assert (rule.formula1, rule.showErrorMessage) == ('"1,2,3,4,5,new,skip"', False)
    cells["decision"].value = 2.0
    book.save(path)
    load(ws, path)
    assert approval(ws, ids[0]).qid == "Q2"


def test_rows_that_need_a_source_are_listed(ws):
    ada, *_ = store(ws, ADA, replace(BO, source_url=PAGE), CY, source=None)
    say(ws, ada, "1", source_url=PAGE)
    [line] = read(export_file(ws, ws.root / "sources.csv", Selection(only_unsourced=True)).path)
    assert (line["mention"], line["needs_source_for"]) == (CY.name, "every statement")


def test_volunteers_are_not_sent_people_who_must_not_be_published(ws):
    store(ws, ADA, replace(CY, do_not_publish=True))
    [share] = export_shares(ws, ws.root / "review.csv", Selection(only_waiting=True), ["Ana"])
    assert [line["mention"] for line in read(share.path)] == ["poet", ADA.name]
    assert CY.name not in share.path.read_text(encoding="utf-8")


def test_a_run_takes_edited_exports_and_the_inbox(ws, ids, sheet):
    assert import_waiting(ws, fetch).files == []
    (ws.root / "inbox").mkdir()
    (ws.root / "inbox/~$ana.xlsx").write_bytes(b"lock")
    fill(fill(sheet, ids[1], ws.root / "inbox/ana.csv", decision="2"), ids[2], decision="1")
    fill(sheet, ids[0], decision="1")
    store(ws, ADA, BO)
    imported = import_waiting(ws, fetch)
    assert (imported.stored, len(imported.skipped)) == (2, 1)
    assert import_waiting(ws, fetch).stored == 0


def test_an_import_sees_what_the_page_decides_meanwhile(ws, ids, sheet):
    def fetch_slowly(qids):
        with Workspace(ws.root) as other:
            say(other, ids[0], "1", "Bo")
        return fetch(qids)

    assert import_files(ws, [fill(sheet, ids[0], decision="Q900")], fetch_slowly).states == {State.DISPUTED: 1}


def test_the_commands(ws, ids, cli):
    assert "review.csv: 4 lines, 4 to decide" in cli("review", "export", "review.csv").stdout
    fill(ws.root / "review.csv", ids[0], decision="9")
    assert "line 3 (Ada Quenneville): There is no candidate 9" in cli("review", "import", "review.csv", status=2).stderr
    fill(ws.root / "review.csv", ids[0], decision="1")
    assert "Still to decide: 3 of 4" in cli("review", "import", "review.csv").stdout
    assert "occupation: 1 accepted" in cli("review", "accept", "--sample", "0").stdout
    assert "r-bo.xlsx" in cli("review", "export", "r.xlsx", "--reviewers", "Ana,Bo", "--balance", "gender").stdout


def test_no_probability_argues_against_an_item_that_the_bot_found(ws):
    [ada] = store(ws, ADA)
    send_back(ws, ada, "Q8 was created for row 9.", candidates("Q8"))
    export_file(ws, ws.root / "back.csv")
    (line,) = read(ws.root / "back.csv")
    assert "found by the bot" in line["candidate_1"]
    assert ("% likely" in line["candidate_1"], "% likely" in line["candidate_2"]) == (False, True)
