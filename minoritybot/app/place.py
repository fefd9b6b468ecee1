"""Where the app works: the workspace, its current table, and the folders for files that come and go."""

import re
import shutil
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from filecmp import cmp
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask, current_app, request

from bot.plan.preview import previewer
from catalogues.files.lines import MAX_BYTES, refuse_large
from entities.source import Source
from minoritybot.app.tasks import Tasks
from minoritybot.example_index import is_example
from minoritybot.sources import chosen_index, linked_index, open_source
from review.page.wiki import Wiki
from review.store.catalogues import known_catalogues, portable_path
from workspace.errors import InputError
from workspace.folder import Workspace

EXPORTS = "exports"
_CURRENT = "open_table"
_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".html", ".htm")
_UNSAFE_IN_A_NAME = re.compile(r'[<>:"|?*\x00-\x1f\u202a-\u202e\u2066-\u2069]')
_LONGEST_STEM = 60


def root() -> Path:
    folder: Path = current_app.config["ROOT"]
    return folder


def tasks() -> Tasks:
    running: Tasks = current_app.config["TASKS"]
    return running


def work_in(app: Flask, folder: Path) -> None:
    """Moves the app to another workspace."""
    with Workspace(folder) as workspace:
        app.config.update(ROOT=workspace.root, ITEM_URL=workspace.settings.item_url, TASKS=Tasks())
    reopen_wiki(app)


def reopen_wiki(app: Flask) -> None:
    earlier, app.config["WIKI"] = app.config["WIKI"], open_wiki(app.config["ROOT"])
    earlier.close()


def open_wiki(folder: Path) -> Wiki:
    """The review's source is opened on first need, when the contact and the index are known."""

    def open_linked_source() -> Source:
        with Workspace(folder) as workspace:
            if not (index := linked_index(workspace)):
                workspace.settings.user_agent()  # refuses without a contact, where `open_source` would ask for one
            return open_source(workspace, index)

    return Wiki(open_linked_source, lambda source: previewer(Workspace(folder), source))


def index_to_link(workspace: Workspace) -> Path | None:
    """The index of the settings. Without a contact, also the one that was last linked with."""
    may_go_live = workspace.settings.contact and not is_example(workspace)
    earlier = None if may_go_live or not workspace.database_file.exists() else linked_index(workspace)
    return chosen_index(workspace, None) or earlier


def current_table(workspace: Workspace) -> Path | None:
    """A YAML or a bare table: the one chosen last, else one that a command has linked."""
    if not workspace.database_file.exists():
        return None
    chosen = [workspace.root / name for name in filter(None, [workspace.recall(_CURRENT)])]
    linked = [Path(info.path) for info in reversed(known_catalogues(workspace)) if info.path]
    return next((path for path in (*chosen, *linked) if path.is_file()), None)


def require_table(workspace: Workspace) -> Path:
    if path := current_table(workspace):
        return path
    raise InputError("Choose a table first, in step 1.")


def choose_table(workspace: Workspace, path: Path) -> None:
    workspace.remember(_CURRENT, portable_path(workspace, path))


def receive_file(workspace: Workspace, folder: str, check: Callable[[Path], object]) -> Path:
    """Stores the request's file in a folder of the workspace. One that it replaces is kept in `earlier`."""
    name = _safe_name(request.args.get("name", ""))
    refuse_large(name, request.content_length or 0)
    request.max_content_length = MAX_BYTES
    path = workspace.root / folder / name
    with TemporaryDirectory(dir=workspace.working_path("")) as temporary:
        arrived = Path(temporary, name)
        with arrived.open("wb") as file:
            shutil.copyfileobj(request.stream, file)
        try:
            check(arrived)
        except InputError as error:
            raise InputError(str(error).replace(str(arrived), name)) from None
        path.parent.mkdir(exist_ok=True)
        if path.exists() and not cmp(path, arrived, shallow=False):
            (path.parent / "earlier").mkdir(exist_ok=True)
            shutil.copy2(path, path.parent / "earlier" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f} {name}")
        arrived.replace(path)
    return path


def _safe_name(given: str) -> str:
    name = Path(_UNSAFE_IN_A_NAME.sub("_", unicodedata.normalize("NFC", re.split(r"[/\\]", given)[-1])).strip(". "))
    if name.suffix.lower() not in _ENDINGS:
        raise InputError(f"'{given}' is not a table. Choose a file that ends in {', '.join(_ENDINGS)}.")
    return name.stem[:_LONGEST_STEM] + name.suffix
