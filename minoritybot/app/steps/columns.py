"""Step 2: what each column means, and what holds for the whole list. It is all kept in the catalogue's YAML."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct

from bot.plan.sample import sample_item
from catalogues.editing import DESCRIPTION, add_constant, remove_statement, set_role, set_value
from catalogues.mapping.definitions import search_properties
from catalogues.opening import Opened, open_catalogue
from catalogues.proposals import caution
from catalogues.record import Catalogue, Fault
from catalogues.roles import guess_roles
from catalogues.spec import Columns
from entities.identifiers import KNOWN
from entities.properties import BUILT_IN, COLUMN_ROLES
from minoritybot.app.place import choose_table, index_to_link, require_table, root
from minoritybot.app.steps.table import described
from minoritybot.app.tasks import without_commands
from minoritybot.linking import read_catalogue
from minoritybot.sources import open_source
from review.page.messages import asked, reply
from workspace.errors import InputError
from workspace.folder import Workspace

_FIRST_ROWS, _FAULTY_ROWS = 3, 3
_LONGEST_CELL = 120
_MOST_PROPERTIES = 12
_OWN_ROLES = {
    "aliases": "other names",
    "lifespan": "years of birth and death",
    "active": "years active (never written)",
    "notes": "notes (never written)",
    "wikipedia": "Wikipedia article",
    "qid": "Wikidata item",
    "source_url": "source of the row",
    DESCRIPTION: "description",
}

type Text = Annotated[str, Meta(max_length=2000)]

routes = Blueprint("columns", __name__, url_prefix="/columns")


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    header: Text
    role: Annotated[str, Meta(pattern=r"\A\w*\Z")]


class Setting(Struct, frozen=True, forbid_unknown_fields=True):
    key: Literal["source.url", "source.retrieved", "language", "description", "hints.citizenship"]
    value: Text


class Constant(Struct, frozen=True, forbid_unknown_fields=True):
    property: Text
    value: Text


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    place: int


class Search(Struct, frozen=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=200)]


@routes.post("/state")
def state() -> Response:
    with Workspace(root()) as workspace:
        path = require_table(workspace)
        opened, catalogue, problem = open_catalogue(path, None), None, ""
        try:
            catalogue = read_catalogue(workspace, path, None, index_to_link(workspace))
        except InputError as error:
            problem = without_commands(str(error).replace(f"{path}: ", ""))
        spec, roles = opened.spec, _roles(opened, catalogue)
        description = spec.description.get(spec.language, "")
        named = next((record for record in catalogue.records if record.name), None) if catalogue else None
        return reply(
            {
                "problem": problem,
                "notices": [without_commands(one) for one in catalogue.notices] if catalogue else [],
                "columns": [_column_json(header, roles.get(header, "")) for header in opened.table.header],
                "rows": _rows_json(opened, catalogue.faults if catalogue else ()),
                "faults": len(catalogue.faults) if catalogue else 0,
                "roles": [
                    (role, _label(role))
                    for role in (*Columns.model_fields, DESCRIPTION, *KNOWN)
                    if role != "identifiers"
                ],
                "constants": [
                    {"place": place, "label": _label(one.property), "value": "; ".join(one.value)}
                    for place, one in enumerate(spec.statements)
                    if one.value
                ],
                "settings": {
                    "source.url": spec.source.url,
                    "source.retrieved": spec.source.retrieved,
                    "language": spec.language,
                    "description": description if isinstance(description, str) else "",
                    "hints.citizenship": "; ".join(spec.hints.citizenship),
                },
                "sample": sample_item(catalogue.info, named) if catalogue and named else None,
                "needs_contact": not (workspace.settings.contact or index_to_link(workspace)),
            }
        )


@routes.post("/role")
def role() -> Response:
    given = asked(Role)
    set_role(_yaml(), given.header, given.role)
    return state()


@routes.post("/setting")
def setting() -> Response:
    given, path = asked(Setting), _yaml()
    keys = [DESCRIPTION, open_catalogue(path, None).spec.language] if given.key == DESCRIPTION else given.key.split(".")
    set_value(path, keys, given.value.strip())
    return state()


@routes.post("/constant")
def constant() -> Response:
    given = asked(Constant)
    add_constant(_yaml(), given.property, given.value.strip())
    return state()


@routes.post("/remove")
def remove() -> Response:
    remove_statement(_yaml(), asked(Place).place)
    return state()


@routes.post("/properties")
def properties() -> Response:
    text = asked(Search).text
    with Workspace(root()) as workspace:
        if (index := index_to_link(workspace)) or workspace.settings.contact:
            with closing(open_source(workspace, index)) as source:
                found = search_properties(text, source)
        else:
            found = search_properties(text)
    return reply({"found": [(one.id, one.label or one.id) for one in found[:_MOST_PROPERTIES]]})


def _yaml() -> Path:
    with Workspace(root()) as workspace:
        choose_table(workspace, path := described(require_table(workspace)))
        return path


def _roles(opened: Opened, catalogue: Catalogue | None) -> dict[str, str]:
    """By header. A mapping that is at fault is shown as it stands."""
    if catalogue:
        return catalogue.used_columns
    table, spec = opened.table, opened.spec
    guessed = [(role, header) for role, headers in guess_roles(table).items() for header in headers]
    given = spec.columns.pairs() if spec.columns else guessed
    given += [(one.property, header) for one in spec.statements for header in one.column]
    return {table.find(header): role for role, header in given}


def _column_json(header: str, role: str) -> dict[str, str]:
    return {"header": header, "role": role, "label": _label(role), "caution": caution(role, {role: [header]})}


def _label(role: str) -> str:
    if role in KNOWN:
        return f"{KNOWN[role].name} identifier"
    if known := COLUMN_ROLES.get(role) or BUILT_IN.get(role):
        return known.label
    return _OWN_ROLES.get(role, role.replace("_", " "))


def _rows_json(opened: Opened, faults: tuple[Fault, ...]) -> list[dict[str, object]]:
    """The first rows, and some that have a fault: first one for each column that has any."""
    by_row: dict[int, dict[str, str]] = defaultdict(dict)
    for fault in faults:
        by_row[fault.row][fault.column] = without_commands(f"This {fault.problem}. {fault.remedy}")
    first_of_column = {fault.column: fault.row for fault in reversed(faults)}
    faulty = list(dict.fromkeys([*first_of_column.values(), *by_row]))[:_FAULTY_ROWS]
    table = opened.table
    shown = sorted({*range(1, min(_FIRST_ROWS, len(table.lines)) + 1), *faulty})
    return [
        {
            "line": table.lines[row - 1].number,
            "cells": [
                {"text": text[:_LONGEST_CELL], "fault": by_row[row].get(header, "")}
                for header, text in zip(table.header, table.lines[row - 1].cells, strict=False)
            ],
        }
        for row in shown
    ]
