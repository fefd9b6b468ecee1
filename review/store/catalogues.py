"""Which catalogues a workspace knows, and which of them a file is."""

from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from catalogues.opening import is_yaml
from catalogues.record import Catalogue, CatalogueInfo
from catalogues.roles import role_in_format_1
from review.store.entries import as_json
from review.store.properties import stored_properties
from workspace.errors import InputError
from workspace.folder import Workspace
lazy from catalogues.load import load_catalogue


def known_catalogues(workspace: Workspace, with_set_aside: bool = False) -> list[CatalogueInfo]:
    query = "SELECT path, info FROM catalogues WHERE ? OR NOT set_aside ORDER BY rowid"
    return [
        replace(msgspec.json.decode(info, type=CatalogueInfo), path=path and str(workspace.root / path))
        for path, info in workspace.db.execute(query, (with_set_aside,)).fetchall()
    ]


def catalogue_called(workspace: Workspace, name: str) -> CatalogueInfo:
    """Finds a catalogue by its name, or by the path of its table or YAML. Raises `InputError` if there is none."""
    known, path = known_catalogues(workspace), Path(name)
    found = [info for info in known if info.name == name]
    found += [info for info in known if info.path and Path(info.path) == path.resolve()]
    found += [info for info in known if info.path and Path(info.path).stem == path.stem]
    if not found:
        raise InputError(f"No catalogue is called '{name}' here. Use: {', '.join(info.name for info in known)}.")
    return found[0]


def portable_path(workspace: Workspace, path: Path) -> str:
    """Relative where it can be, so that the folder can be moved whole."""
    path = path.resolve()
    return (path.relative_to(workspace.root) if path.is_relative_to(workspace.root) else path).as_posix()


def save_info(workspace: Workspace, info: CatalogueInfo) -> None:
    workspace.db.execute(
        "INSERT INTO catalogues (name, path, info) VALUES (?, ?, ?) "
        "ON CONFLICT (name) DO UPDATE SET path = excluded.path, info = excluded.info",
        (
            info.name,
            info.path and portable_path(workspace, Path(info.path)),
            as_json(replace(info, path="")),
        ),
    )


def name_for(workspace: Workspace, catalogue: Catalogue) -> str:
    """The name that this file has had here, also before it was moved or renamed; else one that is free."""
    known, info = known_catalogues(workspace, with_set_aside=True), catalogue.info
    path = Path(info.path).resolve()
    for old in known:
        if Path(old.path).resolve() == path and (info.path or old.name == info.name):
            return old.name
    for old in sorted(known, key=lambda old: old.name != info.name):
        if old.path and info.path and _continues(workspace, old, catalogue):
            return old.name
    taken = {old.name for old in known}
    return next(name for n in count(1) if (name := info.name if n == 1 else f"{info.name}-{n}") not in taken)


def as_first_read(workspace: Workspace, catalogue: Catalogue) -> Catalogue:
    """Reads a table again if it was linked in format 1, and a header has since gained a role that it did not have."""
    info = catalogue.info
    kept = {
        old.name: old.unread_in_format_1 for old in known_catalogues(workspace) if old.unread_in_format_1 is not None
    }
    if not kept or info.unread_in_format_1 is not None or (unread := kept.get(name_for(workspace, catalogue))) is None:
        return catalogue
    if info.path and any(
        role_in_format_1(header, role, unread) != role for header, role in catalogue.used_columns.items()
    ):
        return load_catalogue(Path(info.path), info.sheet or None, unread, stored_properties(workspace))
    return replace(catalogue, info=replace(info, unread_in_format_1=unread))


def _continues(workspace: Workspace, old: CatalogueInfo, catalogue: Catalogue) -> bool:
    before, now = Path(old.path), Path(catalogue.info.path).resolve()
    gained_or_lost_yaml = is_yaml(before) != is_yaml(now)
    beside = before.with_suffix("") == now.with_suffix("")
    if gained_or_lost_yaml and beside:
        return True
    if before.exists() and not (beside or (gained_or_lost_yaml and before.stem == now.stem)):
        return False
    found = workspace.db.execute("SELECT key FROM records WHERE catalogue = ? AND NOT retired", (old.name,))
    keys = {key for (key,) in found}
    return 2 * sum(record.key in keys for record in catalogue.records) > len(keys)
