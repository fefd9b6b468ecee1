"""Reads a baseline that the user made: a column of places, of genders or both, and a column of figures."""

import re
from collections.abc import Sequence
from pathlib import Path

from bias.baselines import Baseline, Cell
from bias.dimensions import DIMENSIONS
from bias.places import LEVELS, Place, find_place
from catalogues.grid import read_grid
from entities.countries import all_countries
from entities.genders import OTHER_GENDERS, find_gender
from entities.names.folding import words
from workspace.errors import InputError

_COUNTS = ("count", "people", "population")
_SHARES = ("share", "percent")
_SYNONYMS = {"sex": "gender", "iso": "country", "iso2": "country", "iso3": "country", "continent": "region"}
_TOTALS = ("total", "world", "all")
_WHOLE_NUMBER = re.compile(r"\d+|[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}", re.ASCII)
_DECIMALS = [re.compile(rf"(\d*{mark})?\d+([eE][-+]?\d\d?)?", re.ASCII) for mark in (r"\.", ",")]
_ROUNDING = 0.02
_FAULTS_SHOWN = 10


def read_baseline(path: Path) -> Baseline:
    header, rows = _table(path)
    level, figure = _roles(header)
    faults: list[str] = []
    groups = _groups(rows, level, "gender" in header, faults)
    sizes = _numbers({number: row.get(figure, "") for number, row in rows.items()}, figure in _COUNTS, faults)
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
        raise InputError("\n".join(f"{path}, {fault}" for fault in faults[:_FAULTS_SHOWN] + more))
    if figure in _SHARES and all(abs(sum(sizes) / whole - 1) > _ROUNDING for whole in (1, 100)):
        raise InputError(
            f"{path}: the shares add up to {sum(sizes):g}, not to 1 or 100. Add the groups that are missing."
        )
    cells = [Cell(place, gender, size) for (place, gender), size in zip(groups, sizes, strict=True) if size]
    baseline = Baseline(path.name, "Your own file.", cells, figure in _COUNTS, is_local=bool(level))
    if not any(baseline.sizes(one) for one in DIMENSIONS.values()):
        raise InputError(f"{path} needs at least two groups with figures above 0.")
    return baseline


def _table(path: Path) -> tuple[list[str], dict[int, dict[str, str]]]:
    """The header, and the rows by line number. Titles above the header and rows of totals are passed over."""
    lines = iter(read_grid(path).lines)
    for line in lines:
        header = [_column_name(cell) for cell in line.cells]
        level, figure = _roles(header)
        if figure and (level or "gender" in header):
            rows = {line.number: dict(zip(header, line.cells, strict=False)) for line in lines}
            return header, {n: row for n, row in rows.items() if not _is_total(row, level)}
    raise InputError(
        f"{path} needs a row with a heading for the groups ({', '.join(LEVELS)} or gender) and one for the "
        f"figures ({', '.join(_COUNTS + _SHARES)})."
    )


def _roles(header: list[str]) -> tuple[str, str]:
    """The columns of the finest places and of the figures."""
    level = next((name for name in reversed(LEVELS) if name in header), "")
    return level, next((name for name in (*_COUNTS, *_SHARES) if name in header), "")


def _is_total(row: dict[str, str], level: str) -> bool:
    return any(row.get(column, "").lower() in _TOTALS for column in (level, "gender") if column)


def _column_name(heading: str) -> str:
    name = "_".join(words(heading))
    return _SYNONYMS.get(name, name)


def _groups(
    rows: dict[int, dict[str, str]], level: str, has_gender: bool, faults: list[str]
) -> list[tuple[Place | None, str]]:
    genders = {row.get("gender", "") for row in rows.values()}
    first_seen: dict[tuple[Place | None, str], int] = {}
    for number, row in rows.items():
        place = find_place(row.get(level, ""), level) if level else None
        gender = _gender(row.get("gender", ""), genders) if has_gender else ""
        if level and not place:
            faults.append(f"line {number}: '{row.get(level, '')}' is no {level}. Use {_choices(level)}.")
        elif has_gender and not gender:
            faults.append(f"line {number}: '{row.get('gender', '')}' is no gender. Use women, men or other genders.")
        elif (first := first_seen.setdefault((place, gender), number)) != number:
            faults.append(f"line {number} repeats the group of line {first}. Keep one line for each group.")
    return list(first_seen)


def _choices(level: str) -> str:
    if level == "country":
        return "the name, ISO code or Q-id of one of today's countries"
    return "; ".join(sorted({getattr(one, LEVELS[level]) for one in all_countries()}))


def _gender(text: str, column: set[str]) -> str:
    if text.lower() in ("other", OTHER_GENDERS):
        return OTHER_GENDERS
    found = find_gender(text, column)
    return found.group if found else ""


def _numbers(cells: dict[int, str], are_people: bool, faults: list[str]) -> Sequence[float]:
    """The column as a whole settles what its commas and points mean."""
    texts = {number: re.sub(r"[\s%'’]", "", cell) for number, cell in cells.items()}
    marks = {mark for text in texts.values() for mark in ".," if mark in text}
    if are_people and len(marks) < 2 and all(map(_WHOLE_NUMBER.fullmatch, texts.values())):
        return [float(re.sub(r"\D", "", text)) for text in texts.values()]
    if any(all(map(form.fullmatch, texts.values())) for form in _DECIMALS):
        return [float(text.replace(",", ".")) for text in texts.values()]
    odd = [n for n, text in texts.items() if not any(form.fullmatch(text) for form in (_WHOLE_NUMBER, *_DECIMALS))]
    faults += [f"line {n}: '{cells[n]}' is no number of 0 or more. Correct it, or delete the line." for n in odd]
    if not odd:
        faults.append("the figures mix decimal marks and thousands separators. Leave the separators out.")
    return []
