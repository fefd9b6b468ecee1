"""Step 1: choose a table, and settle how it is read."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from flask import Blueprint, Response, current_app
from msgspec import Struct

from catalogues.choices import Choice, date_order_choice, encoding_choice, sheet_choice
from catalogues.draft import write_draft
from catalogues.editing import set_value
from catalogues.example import copy_catalogue
from catalogues.grid import read_grid
from catalogues.opening import is_yaml, open_catalogue, table_path, yaml_beside
from catalogues.spec import Spec
from minoritybot.app.place import choose_table, current_table, receive_file, require_table, root, tasks, work_in
from minoritybot.example_index import build_example_index, is_example
from review.page.messages import asked, reply
from review.store.catalogues import catalogue_called, known_catalogues
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.yaml_file import read_form

TABLES = "tables"

routes = Blueprint("table", __name__, url_prefix="/table")


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    key: Literal["encoding", "sheet", "date_order"]
    value: str


class Named(Struct, frozen=True, forbid_unknown_fields=True):
    name: str


def begin_with(workspace: Workspace, table: Path) -> None:
    """Makes it the current table. One that can be read gets its YAML, as from `init`."""
    choose_table(workspace, table)
    with suppress(InputError):  # the page then shows what is wrong, or asks for the encoding
        choose_table(workspace, described(table))


def described(path: Path, sheet: str | None = None, encoding: str = "") -> Path:
    """The table's YAML, which is written if it has none."""
    return path if is_yaml(path) else yaml_beside(path, sheet) or write_draft(path, sheet, encoding)[0]


@routes.post("/state")
def state() -> Response:
    with Workspace(root()) as workspace:
        path = current_table(workspace)
        linked = known_catalogues(workspace) if workspace.database_file.exists() else []
        return reply(
            {
                "folder": str(workspace.root),
                "is_example": is_example(workspace),
                "can_leave_example": root() != current_app.config["HOME"],
                "table": _table_json(path) if path else None,
                "others": [info.name for info in linked if path and Path(info.path) != path],
            }
        )


@routes.post("/upload")
def upload() -> Response:
    _go_home()
    with Workspace(root()) as workspace:
        if is_example(workspace):
            raise InputError("This folder holds the example. Start MinorityBot in another for a table of your own.")
        begin_with(workspace, receive_file(workspace, TABLES, lambda path: read_grid(path, errors="replace")))
    return state()


@routes.post("/continue")
def continue_with() -> Response:
    with Workspace(root()) as workspace:
        choose_table(workspace, Path(catalogue_called(workspace, asked(Named).name).path))
    return state()


@routes.post("/answer")
def answer() -> Response:
    given = asked(Answer)
    with Workspace(root()) as workspace:
        path = require_table(workspace)
        file, spec = _file_and_spec(path)
        if given.key == "sheet":  # each sheet is a catalogue with columns of its own
            choose_table(workspace, described(file, given.value, spec.encoding))
        else:
            path = described(path, encoding=given.value if given.key == "encoding" else "")
            set_value(path, [given.key], given.value)
            choose_table(workspace, path)
    return state()


@routes.post("/example")
def example() -> Response:
    """In a workspace of its own, so that invented people never lie beside real ones."""
    _require_idle()
    with Workspace(Workspace(current_app.config["HOME"]).working_path("example")) as workspace:
        if not is_example(workspace):
            choose_table(workspace, copy_catalogue(workspace.root))
            build_example_index(workspace)
    work_in(current_app, workspace.root)
    return state()


@routes.post("/leave-example")
def leave_example() -> Response:
    _go_home()
    return state()


def _go_home() -> None:
    if root() != current_app.config["HOME"]:
        _require_idle()
        work_in(current_app, current_app.config["HOME"])


def _require_idle() -> None:
    if tasks().is_busy:
        raise InputError("Linking or writing is under way. Stop it first, or wait for it to end.")


def _file_and_spec(path: Path) -> tuple[Path, Spec]:
    if not is_yaml(path):
        return path, Spec(file=path.name)
    spec = read_form(path, Spec)
    return table_path(path, spec), spec


def _table_json(path: Path) -> dict[str, object]:
    choices: list[Choice | None] = []
    name, rows, columns, problem = path.name, 0, 0, ""
    try:
        file, spec = _file_and_spec(path)
        name = file.name
        choices.append(encoding := encoding_choice(file, spec.encoding) if file.is_file() else None)
        if not encoding or encoding.chosen:
            opened = open_catalogue(path, None)
            rows, columns = len(opened.table.lines), len(opened.table.header)
            choices += [sheet_choice(file, opened), date_order_choice(opened)]
    except InputError as error:
        problem = str(error)
    return {"name": name, "rows": rows, "columns": columns, "problem": problem, "choices": list(filter(None, choices))}
