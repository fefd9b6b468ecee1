"""Which facts of a record are sensitive, and which sources can support them."""

import re
from datetime import date
from functools import cache, lru_cache
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from catalogues.record import CatalogueInfo, Provenance, Record
from entities.dates import PRESUMED_LIFE, Precision
from entities.properties import BIRTH
from entities.statement import Statement
from review.model.approval import Approval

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


def source_for_sensitive(approval: Approval, known_dead: bool = False) -> Provenance | None:
    """The source that can support this person's sensitive facts. For the living it must be the row's own."""
    if is_outside_source(approval.source_url):
        return Provenance(url=approval.source_url)
    shared = approval.catalogue.source
    return shared if is_outside_provenance(shared) and not may_be_alive(approval.record, known_dead) else None


def source_wanted(catalogue: CatalogueInfo, record: Record, source_url: str, is_new: bool) -> str:
    """What a `source_url` would release, as far as the row alone tells; empty if it needs none."""
    if is_outside_source(source_url):
        return ""
    shared = catalogue.source
    if not (is_public(source_url) or (shared and (shared.stated_in or is_public(shared.url)))):
        return "every statement"
    outside = is_outside_provenance(shared)
    if is_new and not (outside or record.wikipedia or record.identifiers):
        return "a new item"
    return "" if outside and not may_be_alive(record) else "; ".join(sensitive_facts(record))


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
