"""The user's own table, with what has become of each row."""

from pathlib import Path

from bot.journal.edits import EditState, Fate, Journal
from bot.journal.outcomes import RowState, load_outcomes
from catalogues.load import build_catalogue
from catalogues.opening import open_catalogue
from entities.properties import PERSON
from review.model.entry import Entry
from review.queue.pages import Filter, entries
from review.store.catalogues import catalogue_called
from review.store.counts import PRESENT, State
from review.store.intake import sync_catalogue
from review.store.merges import survivors
from review.store.properties import stored_properties
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.output.files import write_csv
lazy from review.sheet.importing import file_digest
lazy from workspace.output.workbook import write_sheet

_ADDED = ("qid", "status")


def export_table(workspace: Workspace, catalogue: str, path: Path) -> tuple[int, int]:
    """Returns how many rows were written, and how many of them have a Q-id."""
    info = catalogue_called(workspace, catalogue)
    _require_replaceable(workspace, path)
    opened = open_catalogue(Path(info.path), info.sheet or None)
    sync_catalogue(workspace, build_catalogue(opened, fetch=stored_properties(workspace)))
    table, results = opened.table, _results(workspace, info.name)
    width = max([len(table.header), *(len(line.cells) for line in table.lines)])
    # The user's own `qid` stays as it is, beside ours.
    taken = {header.casefold() for header in table.header}
    added = [f"{name} (MinorityBot)" if name in taken else name for name in _ADDED]
    header = [*table.header, *[""] * (width - len(table.header)), *added]
    rows = [
        [*line.cells, *[""] * (width - len(line.cells)), *results.get(row, ("", "not linked"))]
        for row, line in enumerate(table.lines, 1)
    ]
    (write_sheet if path.suffix.lower() == ".xlsx" else write_csv)(path, header, rows)
    workspace.remember(f"export {path.resolve()}", file_digest(path))
    return len(rows), sum(bool(qid) for qid, _ in results.values())


def _require_replaceable(workspace: Workspace, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{path}: give a name that ends in .csv or .xlsx.")
    if path.exists() and workspace.recall(f"export {path.resolve()}") != file_digest(path):
        raise InputError(f"{path} exists, and is not an untouched export. Give another name.")


def _results(workspace: Workspace, catalogue: str) -> dict[int, tuple[str, str]]:
    """The Q-id and the status, by row."""
    api_url = workspace.settings.api_url
    outcomes, merged = load_outcomes(workspace.db, api_url), survivors(workspace.db)
    saved = Journal(workspace.db, api_url).edits(EditState.SAVED)
    created = {edit.approval: edit for edit in saved if edit.is_create}

    def result(entry: Entry) -> tuple[str, str]:
        if entry.state not in (State.LINKED, State.NEW) or not entry.decision:
            return "", str(entry.state)
        outcome = outcomes.get(entry.id)
        if entry.decision.qid:
            is_written = outcome is not None and outcome.state == RowState.WRITTEN
            return merged.get(entry.decision.number, entry.decision.qid), "written" if is_written else "linked"
        if edit := created.get(entry.id):
            return ("", "deleted") if edit.fate == Fate.DELETED else (edit.qid_now, "created")
        if outcome and outcome.qid:
            return outcome.qid, "written"
        return "", "handed over" if outcome and outcome.state == RowState.HANDED_OVER else "new"

    people = entries(workspace, Filter(PRESENT, frozenset({PERSON}), catalogue=catalogue))
    return {entry.row: result(entry) for entry in people}
