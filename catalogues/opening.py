"""Finds a catalogue's files: the table that a YAML names, the YAML beside a table, and the sheet to read."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from catalogues.files.lines import HEADER_REACH, Grid
from catalogues.grid import read_grid
from catalogues.roles import header_likeness
from catalogues.spec import Spec
from catalogues.table import Table, find_table, header_key
from workspace.errors import InputError
from workspace.settings import SETTINGS_FILE
from workspace.yaml_file import read_form

_YAML_ENDINGS = (".yaml", ".yml")
_YEAR = re.compile(r"(?:\d\d?[./-]\d\d?[./-])?[12]\d{3}\b")
_OWN_COLUMNS = {"row", "kind", "mention", "suggestion"}


@dataclass(frozen=True)
class Opened:
    name: str
    path: Path | None
    spec: Spec
    table: Table
    sheet: str = ""  # of a bare table, where it is not the one that is read without a choice
    grid: Grid | None = None


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in _YAML_ENDINGS


def open_catalogue(path: Path, sheet: str | None) -> Opened:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the name and the folder.")
    described = path if is_yaml(path) else yaml_beside(path, sheet)
    if described is None:
        return open_table(path, sheet)
    spec = read_form(described, Spec)
    if sheet and is_yaml(path) and sheet != spec.sheet:
        raise InputError(f"{path} decides which sheet is read. Put 'sheet: {sheet}' in it, or in a copy of it.")
    file = table_path(described, spec)
    if not file.is_file():
        raise InputError(f"{described}: there is no file {file}. Correct 'file', which starts from the YAML's folder.")
    grid, table = _read_table(file, spec)
    return Opened(described.stem, described, spec, table, grid=grid)


def open_table(path: Path, sheet: str | None, encoding: str = "") -> Opened:
    """Each sheet of a workbook is a catalogue of its own, and all but the usual one bear the sheet's name."""
    spec = Spec(file=path.name, sheet=sheet or "", encoding=encoding)
    grid, table = _read_table(path, spec)
    if not sheet or grid.sheet == _read_table(path, Spec(file=path.name, encoding=encoding))[0].sheet:
        return Opened(path.stem, path, spec, table, grid=grid)
    ending = re.sub(r"\W+", "-", grid.sheet).strip("-")
    return Opened(f"{path.stem}-{ending}", path, spec, table, grid.sheet, grid)


def yaml_beside(table: Path, sheet: str | None) -> Path | None:
    """The YAML in the table's folder that names it. A faulty one is reported: to pass over it would drop its rules."""
    name = re.escape(table.name.encode("utf-8", "replace"))
    mention = re.compile(rb"(?mi)^(?:\xef\xbb\xbf)?file *:.*" + name)
    found = {}
    for path in sorted(filter(is_yaml, table.parent.iterdir())):
        if (
            path.is_file()
            and path.name != SETTINGS_FILE
            and (path.stem == table.stem or mention.search(path.read_bytes()))
        ):
            spec = read_form(path, Spec)
            if (named := table_path(path, spec)).is_file() and named.samefile(table):
                found[path] = spec
    if sheet:
        wanted = read_grid(table, sheet).sheet
        found = {path: spec for path, spec in found.items() if _read_table(table, spec)[0].sheet == wanted}
    if len(found) > 1:
        found = {path: spec for path, spec in found.items() if path.stem == table.stem} or found
    if len(found) > 1:
        raise InputError(f"{table} is named by {' and '.join(path.name for path in found)}. Give the YAML you mean.")
    return next(iter(found), None)


def table_path(described: Path, spec: Spec) -> Path:
    return described.parent / Path(spec.file.replace("\\", "/")).expanduser()


def _read_table(path: Path, spec: Spec) -> tuple[Grid, Table]:
    likeness = _likeness(spec)

    def best(grid: Grid) -> float:
        return max((likeness(line.cells) for line in grid.lines[:HEADER_REACH]), default=0)

    grid = read_grid(path, spec.sheet, spec.encoding)
    if not spec.sheet and best(grid) < 1:
        # Workbooks often open with a sheet of instructions.
        others = (read_grid(path, name, spec.encoding) for name in grid.sheets if name != grid.sheet)
        grid = next((other for other in others if best(other) >= 1), grid)
    if not grid.lines:
        raise InputError(f"{path} is empty. It needs a header, and a row for each person.")
    if set(grid.lines[0].cells) >= _OWN_COLUMNS:
        raise InputError(
            f"{path} is a review or candidates file, not a catalogue. Link the table that it was made from, or "
            "store its decisions with 'minoritybot review import'."
        )
    table = find_table(grid, likeness)
    if likeness(table.header) < 1 and _has_years_for_headers(table.header, grid):
        raise InputError(f"{path} seems to have no header. Add a first row that names the columns: name, birth, ...")
    if not spec.sheet and len(grid.sheets) > 1:
        others_named = ", ".join(f"'{name}'" for name in grid.sheets if name != grid.sheet)
        table.notices.append(
            f"Sheet '{grid.sheet}' was read. Choose {others_named} with --sheet, or 'sheet' in a YAML."
        )
    return grid, table


def _has_years_for_headers(header: Sequence[str], grid: Grid) -> bool:
    """Then it is a person's row, and an occupation such as "artist" in it is no header."""
    top = grid.lines[:HEADER_REACH]
    years = Counter(place for line in top for place, cell in enumerate(line.cells) if _YEAR.match(cell))
    return any(_YEAR.match(cell) and years[place] > 1 for place, cell in enumerate(header))


def _likeness(spec: Spec) -> Callable[[Sequence[str]], float]:
    wanted = {header_key(header) for _, header in spec.columns.pairs()} if spec.columns else set()
    return lambda cells: 10 * len(wanted.intersection(map(header_key, cells))) + header_likeness(cells)
