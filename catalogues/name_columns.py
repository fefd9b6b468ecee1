"""Reads a table's columns of names together: their conventions, and cells that a program has garbled."""

from collections.abc import Sequence

from msgspec.structs import replace

from catalogues.files.lines import Line
from catalogues.names.column import settle
from catalogues.names.repair import repaired
from catalogues.names.style import Style
from catalogues.record import Record
from catalogues.roles import Roles
from catalogues.rows import read_records
from catalogues.spec import Spec
from catalogues.table import Table
from entities.countries import find_country

_ROLES = ("name", "given_name", "middle_name", "family_name", "suffix", "nickname", "aliases")


def with_names_settled(records: Sequence[Record], table: Table, roles: Roles, spec: Spec) -> tuple[Record, ...]:
    """Repairs the names, and gives each record its column's style.

    The records have their keys already: those come from the cells as they stand, and must never change.
    """
    records = _repaired(records, table, {role: roles[role] for role in _ROLES if role in roles}, spec)
    countries = sorted({found.iso2 for text in spec.hints.citizenship if (found := find_country(text))})
    declared = Style(spec.language, tuple(countries), spec.name_order)
    style = settle([record.name for record in records], declared) if "name" in roles else declared
    if style.seems_family_first:
        table.notices.append(
            f"The names in column '{roles['name'][0]}' seem to start with the family name, so a reviewer is asked "
            "about each new label. Put 'name_order: family-first' or 'name_order: given-first' in the YAML."
        )
    return tuple([replace(record, name_style=style) for record in records])


def _repaired(records: Sequence[Record], table: Table, roles: Roles, spec: Spec) -> Sequence[Record]:
    headers = list(dict.fromkeys(header for listed in roles.values() for header in listed))
    columns = [table.column(header) for header in headers]
    mended = [list(map(repaired, column)) for column in columns]
    if mended == columns:
        return records
    names = Table(headers, [Line(0, list(cells)) for cells in zip(*mended, strict=True)])
    by_row = {record.row: record for record in read_records(names, roles, spec.model_copy(update={"description": {}}))}
    return [
        replace(record, **{role: getattr(by_row.get(record.row, record), role) for role in _ROLES})
        for record in records
    ]
