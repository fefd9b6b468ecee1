"""The commented YAML that `init` writes for a table."""

import json
import re
from pathlib import Path

from catalogues.opening import Opened, is_yaml, open_table, yaml_beside
from catalogues.proposals import Proposal, caution, propose
from catalogues.roles import Roles, guess_roles, has_subject, year_range_columns
from catalogues.rows import ignored_columns
from catalogues.spec import Columns
from catalogues.values.addresses import WEB_ADDRESS
from entities.identifiers import KNOWN
from workspace.errors import InputError
from workspace.output.files import replacing
from workspace.settings import SETTINGS_FILE

_ROLES = [role for role in Columns.model_fields if role != "identifiers"]


def write_draft(table: Path, sheet: str | None, encoding: str) -> tuple[Path, bool]:
    """The YAML's path, and whether it names a column to link. It never replaces one that a user may have edited."""
    if is_yaml(table):
        raise InputError(f"{table} is a YAML already. Give the table, or add --check to see how it is read.")
    opened = open_table(table, sheet, encoding)
    path = yaml_beside(table, sheet) or table.with_name(f"{opened.name}.yaml")
    if path.exists() or path.name == SETTINGS_FILE:
        raise InputError(
            f"{path} is taken, and was left as it is. Edit it, or delete it to start again, or rename the table."
        )
    roles = guess_roles(opened.table)
    with replacing(path) as draft:
        draft.write_text(_draft(opened, roles), encoding="utf-8")
    return path, has_subject(roles)


def _draft(opened: Opened, roles: Roles) -> str:
    grid = opened.grid
    proposals = list(propose(opened.table, ignored_columns(opened.table, roles)))
    lines = [
        "# How MinorityBot reads your table. Correct what is wrong. A line that starts with # is not read.",
        f"title: {_scalar(opened.name.replace('_', ' '))}",
        f"file: {_scalar(opened.spec.file)}",
    ]
    if grid and len(grid.sheets) > 1:
        lines.append(f"sheet: {_scalar(grid.sheet)}")
    if opened.spec.encoding:
        lines.append(f"encoding: {_scalar(opened.spec.encoding)}")
    address = grid.address if grid and WEB_ADDRESS.fullmatch(grid.address) else ""
    lines += [
        "# language: en            # of the names and occupations",
        "# date_order: day-first   # or month-first, for dates like 03/04/1950",
        "",
        "# Where the facts come from. A table without a source links, but nothing from it is written.",
        "source:",
        f"  url: {_scalar(address)}" if address else "  url:          # the address of the list",
        "  retrieved:    # the day you fetched it, like 2020-06-09",
        "",
        "# On the left a role, on the right the header of your column.",
        "columns:",
        *_column_lines(opened, roles, proposals),
        "",
        "# Any other property, from a column or true of everyone on the list.",
        "statements:",
        *map(_statement_line, proposals),
        *(
            []
            if "occupation" in roles
            else ["  # - {property: P106, value: botanist}   # a new item needs an occupation"]
        ),
        "",
        "# The description of an item, if the usual one does not serve.",
        '# description: {en: "{nationality} {occupation} ({years})"}',
        "",
        "# What is true of most rows. It helps to rank candidates, and is never written.",
        "hints:",
        "  citizenship:  # like Nigeria",
        "  occupation:   # like chemist",
    ]
    return "\n".join(lines) + "\n"


def _statement_line(proposal: Proposal) -> str:
    where = ", where: {{{}: {}}}".format(*map(_scalar, proposal.where)) if proposal.where else ""
    entry = f"- {{property: {proposal.prop}, column: {_scalar(proposal.column)}{where}}}"
    return f"  {'' if proposal.is_sure else '# '}{entry}   # {proposal.comment}"


def _column_lines(opened: Opened, roles: Roles, proposals: list[Proposal]) -> list[str]:
    lines = [] if has_subject(roles) else ["  name:         # fill in the header of the column of names"]
    for role in _ROLES:
        if headers := [_scalar(header) for header in roles.get(role, ())]:
            given = headers[0] if len(headers) == 1 else f"[{', '.join(headers)}]"
            comment = caution(role, roles)
            lines.append(f"  {role}: {given}{comment and f'   # {comment}'}")
    if props := [role for role in roles if role not in _ROLES]:
        lines.append("  identifiers:")
        lines += [f"    {p}: {_scalar(roles[p][0])}" + (f"  # {KNOWN[p].name}" if p in KNOWN else "") for p in props]
    proposed = {header for one in proposals if one.is_sure for header in (one.column, *(one.where or ())[:1])}
    ignored = [header for header in ignored_columns(opened.table, roles) if header not in proposed]
    for header in year_range_columns(opened.table, ignored):
        lines.append(f"  # lifespan: {_scalar(header)}   # if these are births and deaths; for careers, write active")
    if ignored:
        lines.append(f"  # Not used: {', '.join(ignored)}")
    spare = [role for role in _ROLES if role not in roles]
    return [*lines, *(f"  # Other roles: {', '.join(spare[at : at + 8])}" for at in range(0, len(spare), 8))]


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"\w(?:[\w ./()-]*[\w.)])?", text) else json.dumps(text, ensure_ascii=False)
