"""The entries under `statements` in a catalogue's YAML."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, StringConstraints, model_validator

from entities.identifiers import property_of_header
from entities.properties import BY_KIND, Datatype
from entities.qids import qid_in
from entities.values import UNITS
from workspace.yaml_file import Form

PLACEHOLDERS = ("nationality", "occupation", "years", "field")
_SEPARATOR_NAMES = {"tab": "\t", "newline": "\n", "space": " "}


def listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _language(text: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(?:-[a-z]+)*", text.lower()):
        raise ValueError("give a language code, such as en or pt-br")
    return text.lower()


def _property(text: str) -> str:
    if known := BY_KIND.get(text.lower()):
        return known.id
    if prop := property_of_header(text.upper()):
        return prop
    raise ValueError("give a property's id, such as P166, or a role, such as award")


def _separator(text: str) -> str:
    if not text:
        raise ValueError(f"give a mark in quotes, such as '|', or one of: {', '.join(_SEPARATOR_NAMES)}")
    return _SEPARATOR_NAMES.get(text.lower(), text)


def _unit(text: str) -> str:
    if qid := qid_in(text) or UNITS.get(text.lower()):
        return qid
    raise ValueError(f"give the unit's Q-id, or one of: {', '.join(UNITS)}")


def _as_constant(given: object) -> object:
    return {"value": given} if isinstance(given, str | list) else given


Texts = Annotated[tuple[str, ...], BeforeValidator(listed)]
Language = Annotated[str, AfterValidator(_language)]
PropertyId = Annotated[str, AfterValidator(_property)]
Separator = Annotated[str, StringConstraints(strip_whitespace=False), AfterValidator(_separator)]


class ValuesForm(Form):
    """Where the values of a statement or a qualifier come from, and how they are read."""

    column: Texts = ()
    value: Texts = ()
    separator: Separator = ""
    language: Language = ""
    unit: Annotated[str, AfterValidator(_unit)] = ""
    datatype: Datatype | None = None  # for an index that lacks the property
    sensitive: bool | None = None

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if any(self.column) == any(self.value):
            raise ValueError("give either 'column' with a header, or 'value' with what is true of everyone")
        return self


class ColumnForm(Form):
    column: str


def _template(text: str) -> str:
    if unknown := [name for name in re.findall(r"\{(.*?)\}", text) if name not in PLACEHOLDERS]:
        raise ValueError(f"{{{unknown[0]}}} is not known. Use {', '.join(f'{{{name}}}' for name in PLACEHOLDERS)}")
    return text


def _description(given: object) -> object:
    """Checks each of its two forms apart, so that a fault is told once."""
    if isinstance(given, dict) and given.keys() == {"column"} and isinstance(given["column"], str):
        return ColumnForm(column=given["column"])
    if not isinstance(given, str):
        raise ValueError("give a text in quotes, such as '{nationality} {occupation} ({years})', or {column: HEADER}")
    return _template(given)


Description = Annotated[str | ColumnForm, BeforeValidator(_description)]


class StatementForm(ValuesForm):
    property: PropertyId
    qualifiers: dict[PropertyId, Annotated[ValuesForm, BeforeValidator(_as_constant)]] = {}
    where: dict[str, Texts] = {}  # header -> the texts of which the row must have one
