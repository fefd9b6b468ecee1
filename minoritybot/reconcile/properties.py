"""The further columns that a query may carry, and how they become records."""

from collections.abc import Sequence

from catalogues.load import catalogue_from_rows
from catalogues.record import Record
from entities.identifiers import KNOWN
from entities.properties import COLUMN_ROLES
from minoritybot.reconcile.queries import Query

# Property -> its name, and its role in a catalogue. An identifier's role is its property.
PROPERTIES = {
    **{one.id: (one.label, role) for role, one in COLUMN_ROLES.items() if one.evidence},
    "P1317": ("floruit: a year at work", "active"),
    "lifespan": ("lifespan, such as 1918–2003", "lifespan"),
    "aliases": ("other names", "aliases"),
    "notes": ("notes or description", "notes"),
    "wikipedia": ("Wikipedia article", "wikipedia"),
    "qid": ("Wikidata item, to be checked", "qid"),
    **{prop: (f"{known.name} ID", prop) for prop, known in KNOWN.items()},
}
_ROLES = {name.lower(): role for pid, (label, role) in PROPERTIES.items() for name in (pid, label, role)}
_DATE_ORDER = "Of dates like 03/04/1921 only the year is used. Write them as 1921-04-03."
_TAKE_SEVERAL = frozenset({"aliases", "notes", *(role for role, one in COLUMN_ROLES.items() if not one.single)})


def suggest_properties(prefix: str) -> list[dict[str, str]]:
    typed = prefix.strip().lower()
    return [
        {"id": pid, "name": name} for pid, (name, role) in PROPERTIES.items() if typed in f"{pid} {name} {role}".lower()
    ]


def read_records(queries: Sequence[Query]) -> tuple[dict[int, Record], list[str]]:
    """The record of each query that names someone, by its place, and what the user should know about the rest."""
    rows = [_cells(query) for query in queries]
    header = list(dict.fromkeys(role for row in rows for role in row))
    columns: dict[str, object] = {role: role for role in header if role not in KNOWN}
    columns["identifiers"] = {role: role for role in header if role in KNOWN}
    catalogue = catalogue_from_rows(header, [[row.get(role) for role in header] for row in rows], columns)
    unknown = {one.pid for query in queries for one in query.properties if one.pid.lower() not in _ROLES}
    warnings = [f"The property '{pid[:40]}' is not used as evidence. Choose one that is suggested." for pid in unknown]
    warnings += [f"{fault.column} '{fault.value[:60]}' {fault.problem}. {fault.remedy}" for fault in catalogue.faults]
    warnings += [_DATE_ORDER if "date_order" in notice else notice for notice in catalogue.notices]
    return {record.row - 1: record for record in catalogue.records}, warnings


def _cells(query: Query) -> dict[str, str]:
    texts: dict[str, list[str]] = {"name": [query.query]}
    for one in query.properties:
        if (role := _ROLES.get(one.pid.lower())) and one.texts:
            texts.setdefault(role, []).extend(one.texts)
    return {role: "; ".join(own) if role in _TAKE_SEVERAL else own[0] for role, own in texts.items()}
