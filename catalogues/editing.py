"""Changes a catalogue's YAML, and keeps the user's comments, order and other keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from catalogues.opening import open_catalogue
from catalogues.roles import guess_roles, is_property_role
from catalogues.spec import Columns, Spec
from catalogues.table import header_key
from entities.identifiers import KNOWN
from entities.properties import BUILT_IN, COLUMN_ROLES
from workspace.errors import InputError
from workspace.output.files import replacing
from workspace.yaml_file import read_form

type Document = Any  # nested mappings and lists that remember their comments

DESCRIPTION = "description"


def set_value(path: Path, keys: Sequence[str], value: str) -> None:
    """Sets `source.url`, say. An empty value takes it away."""
    with _editing(path) as document:
        parent = document
        for key in keys[:-1]:
            parent = _mapping(parent, key)
        if value or keys[-1] in parent:
            parent[keys[-1]] = value or None


def set_role(path: Path, header: str, role: str) -> None:
    """`role` is a role, a property's id, "description", or empty for a column that is not to be read."""
    opened = open_catalogue(path, None)
    header = opened.table.require(header)
    if role in BUILT_IN and BUILT_IN[role].role in COLUMN_ROLES:
        role = BUILT_IN[role].role
    with _editing(path) as document:
        if opened.spec.columns is None:  # so far the headers told, and the other columns keep their roles
            for guessed, headers in guess_roles(opened.table).items():
                for one in headers:
                    _add_role(document, one, guessed, opened.spec.language)
        _remove_column(document, header)
        if role:
            _add_role(document, header, role, opened.spec.language)


def add_constant(path: Path, prop: str, value: str) -> None:
    with _editing(path) as document:
        _add_statement(document, property=prop, value=value)


def remove_statement(path: Path, place: int) -> None:
    with _editing(path) as document:
        if not 0 <= place < len(statements := _statements(document)):
            raise InputError("That statement has been removed already.")
        del statements[place]


@contextmanager
def _editing(path: Path) -> Iterator[Document]:
    """Saves the document only if it is still a catalogue's YAML."""
    read_form(path, Spec)  # refuses what is too large or too deep
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1000
    yaml.indent(mapping=2, sequence=4, offset=2)
    document = yaml.load(path.read_text(encoding="utf-8-sig"))
    yield document
    with replacing(path) as draft:
        yaml.dump(document, draft)
        try:
            read_form(draft, Spec)
        except InputError as error:
            raise InputError(str(error).replace(f"{draft}: ", "")) from None


def _add_role(document: Document, header: str, role: str, language: str) -> None:
    if role == DESCRIPTION:
        _mapping(document, DESCRIPTION)[language] = _on_one_line(column=header)
    elif role in KNOWN:
        _mapping(_mapping(document, "columns"), "identifiers")[role] = header
    elif is_property_role(role):
        _add_statement(document, property=role, column=header)
    else:
        columns = _mapping(document, "columns")
        takes_several = role in Columns.model_fields and Columns.model_fields[role].default == ()
        others = _listed(columns.get(role)) if takes_several else []
        columns[role] = [*others, header] if others else header


def _remove_column(document: Document, header: str) -> None:
    def without(given: object) -> object:
        rest = [one for one in _listed(given) if header_key(one) != header_key(header) or not header_key(one)]
        rest = [one for one in rest if one != header]
        return given if len(rest) == len(_listed(given)) else rest[0] if len(rest) == 1 else rest or None

    columns = _mapping(document, "columns")
    for mapping in (columns, columns.get("identifiers") or {}):
        for role in [role for role in mapping if role != "identifiers"]:
            mapping[role] = without(mapping[role])  # an empty key stays, and with it the comments below it
    statements = _statements(document) if document.get("statements") else []
    for place in reversed(range(len(statements))):
        if statements[place].get("column"):
            statements[place]["column"] = without(statements[place]["column"])
            if statements[place]["column"] is None:
                del statements[place]
    for language, given in list((document.get(DESCRIPTION) or {}).items()):
        if isinstance(given, dict) and without(given.get("column")) is None:
            document[DESCRIPTION][language] = None


def _listed(given: object) -> list[str]:
    return [] if given is None else [str(one) for one in (given if isinstance(given, list) else [given])]


def _mapping(parent: Document, key: str) -> Document:
    if parent.get(key) is None:
        parent[key] = CommentedMap()
    return parent[key]


def _add_statement(document: Document, **pairs: str) -> None:
    # At the top, since the last entry carries the comments that lead to the next key.
    _statements(document).insert(0, _on_one_line(**pairs))


def _statements(document: Document) -> Document:
    given = document.get("statements")
    if not isinstance(given, list):
        document["statements"] = [given] if given else []
    return document["statements"]


def _on_one_line(**pairs: str) -> Document:
    mapping = CommentedMap(pairs)
    mapping.fa.set_flow_style()
    return mapping
