"""Which facts of a record are sensitive, and which sources can support them."""

import re
from datetime import date
from functools import cache, lru_cache
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from catalogues.record import Provenance, Record
from entities.dates import PRESUMED_LIFE, Precision
from entities.properties import BIRTH
from entities.statement import Statement

YOUNGEST_AT_WORK = 10

_ARCHIVED = re.compile(
    r"^https?://(?:web\.archive\.org|archive\.(?:today|ph|is))/(?:.*?https?://|web/\d\w*/)", re.IGNORECASE
)
_TRANSLATED = ".translate.goog"


def may_be_alive(record: Record, known_dead: bool = False) -> bool:
    """The row's own date of death is the claim in question, so it counts only as a bound on the birth.

    Pass `known_dead` when the item records a death, or the row's is approved and sourced.
    """
    at_work = [one.years[1] - YOUNGEST_AT_WORK for one in (record.flourished, record.active) if one]
    born_by = [one.years[1] for one in (record.birth, record.death) if one] + at_work
    return not known_dead and (not born_by or is_within_a_life(min(born_by)))


def is_within_a_life(year: int) -> bool:
    return date.today().year - year <= PRESUMED_LIFE


def sensitive_facts(record: Record, known_dead: bool = False) -> dict[str, str]:
    """Name -> value in words, for the facts that need a source and a reviewer's approval."""
    is_alive = may_be_alive(record, known_dead)
    values: dict[str, str] = {}
    for statement in record.statements:
        if is_sensitive(statement, is_alive):
            kind = statement.kind
            values[kind] = f"{values[kind]}; {statement}" if kind in values else str(statement)
    if is_alive and record.also_called:
        values["aliases"] = "; ".join(record.also_called)
    return values


def is_sensitive(statement: Statement, is_alive: bool) -> bool:
    if statement.prop == BIRTH.id and statement.date and statement.date.precision <= Precision.YEAR:
        return False
    return statement.definition.is_sensitive(is_alive)


def covered_facts(name: str) -> tuple[str, ...]:
    """The keys of `Facts` that a reviewer approves under this name."""
    return ("aliases", "nickname") if name == "aliases" else (name,)


def is_wikimedia(url: str) -> bool:
    return _is_among(_host(url), "wikimedia")


@lru_cache(maxsize=1024)
def is_public(url: str) -> bool:
    """Whether others can open it: not a local file or host, and not somebody's own sheet or drive."""
    host = _host(url)
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not _is_among(host, "private")


def is_outside_source(url: str) -> bool:
    return is_public(url) and not is_wikimedia(url)


def is_outside_provenance(source: Provenance | None) -> bool:
    if source is None:
        return False
    if source.url:
        return is_outside_source(source.url)
    return bool(source.stated_in) and source.stated_in not in _lists()["wikimedia items"]


@lru_cache(maxsize=1024)
def _host(url: str) -> str:
    """For an archived or translated copy, the host of the original."""
    try:
        parts = urlsplit(_ARCHIVED.sub("https://", url.strip()))
    except ValueError:
        return ""
    host = (parts.hostname or "").rstrip(".") if parts.scheme in ("http", "https") else ""
    return host.removesuffix(_TRANSLATED).replace("-", ".") if host.endswith(_TRANSLATED) else host


def _is_among(host: str, section: str) -> bool:
    labels = host.split(".")
    return any(".".join(labels[start:]) in _lists()[section] for start in range(len(labels)))


@cache
def _lists() -> dict[str, frozenset[str]]:
    text = re.sub(r"#.*", "", Path(__file__).with_name("sources.txt").read_text(encoding="utf-8"))
    return {name: frozenset(body.split()) for name, body in re.findall(r"\[(.+)\]([^\[]*)", text)}
