"""The bundled example, set up in a workspace, for `demo` and the app."""

from pathlib import Path

from catalogues.example import write_dump
from entities.index.build import build_index
from minoritybot.sources import linked_index, remember_source
from workspace.folder import Workspace

_INDEX = "example.index"


def build_example_index(workspace: Workspace) -> Path:
    dump, index = workspace.working_path("items.jsonl"), workspace.root / _INDEX
    write_dump(dump)
    build_index([str(dump)], index, jobs=1)
    remember_source(workspace, index)
    return index


def is_example(workspace: Workspace) -> bool:
    return workspace.database_file.exists() and linked_index(workspace) == workspace.root / _INDEX
