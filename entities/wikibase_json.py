"""Reads Wikibase's JSON, from a dump or a reply of the API, as an `Entity`.

An item is first cut into parts, and a part is decoded only if it is needed: most of a dump is references,
qualifiers and items that are never kept.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Raw, Struct, convert
from msgspec.json import Decoder, encode

from entities.dates import Date, Precision
from entities.entity import HUMAN, Entity
from entities.wikibase_shapes import (
    NO_VALUE,
    Map,
    Snak,
    Statement,
    Value,
    read_dated_statements,
    read_english_sitelink,
    read_english_term,
    read_sitelinks,
    read_statements,
    read_term_lists,
    read_terms,
)

CIRCA = "Q5727902"
JULIAN = "Q1985786"

_ITEM_FIELDS = {
    "P106": "occupations",
    "P27": "citizenships",
    "P21": "genders",
    "P279": "subclass_of",
    "P101": "fields",
    "P425": "fields",
    "P108": "institutions",
    "P1416": "institutions",
    "P69": "institutions",
    "P172": "ethnic_groups",
    "P19": "birthplaces",
    "P1889": "different_from",
    "P3095": "practised_by",
    "P17": "countries",
    "P1366": "successors",
    "P30": "continents",
}
_OTHER_NAMES = ("P1477", "P1559", "P2562", "P742")  # birth name, native name, married name, pseudonym
_FIRST_LANGUAGES = ("en", "mul")
_WIKIPEDIA = re.compile(r"(?!test|beta)(?:[a-z]{2,3}(?:_[a-z_]+)?|simple)wiki")
_TIME = re.compile(r"([+-]?\d{1,16})-(\d\d)-(\d\d)")
_EMPTY = Raw(b"{}")


class Item(Struct, gc=False):
    """An entity cut into parts. It points into the bytes that it was cut from."""

    id: str
    labels: Raw = _EMPTY
    descriptions: Raw = _EMPTY
    aliases: Raw = _EMPTY
    sitelinks: Raw = _EMPTY
    claims: Map[Raw] = None
    missing: str | bool | None = None
    modified: str = ""

    @property
    def exists(self) -> bool:
        """False for a property, a lexeme, and the API's answer about an id that nothing has."""
        return self.missing is None and self.id[:1] in "Qq" and self.id[1:].isdecimal()

    @property
    def english_label(self) -> str:
        return _english(self.labels)

    def values(self, property_id: str) -> tuple[str, ...]:
        """The Q-ids of a property's best statements."""
        if not self.claims or property_id not in self.claims:
            return ()
        statements = read_statements(self.claims[property_id])
        if len(statements) == 1:  # by far the commonest case
            qid = statements[0].rank != "deprecated" and _qid(statements[0].mainsnak)
            return (qid,) if qid else ()
        return tuple({qid: None for statement in _best(statements) if (qid := _qid(statement.mainsnak))})


cut_item = Decoder(Item).decode


def parse_entity(entity: bytes | Mapping[str, Any]) -> Entity | None:
    """One entity's JSON, or the same already loaded. None unless it is an item that exists.

    Raises `msgspec.DecodeError` for anything that is not Wikibase's JSON.
    """
    item = cut_item(entity if isinstance(entity, bytes) else encode(entity))
    return to_entity(item, item.values("P31")) if item.exists else None


def parse_time(value: Mapping[str, Any], circa: bool = False) -> Date | None:
    """A time value (`time`, `precision`, `calendarmodel`). None if it is vaguer than a century."""
    return _date(convert(value, Value), circa)


def to_entity(item: Item, types: tuple[str, ...]) -> Entity:
    """`types` is `item.values("P31")`, which a caller that chooses among items already has."""
    claims = item.claims or {}
    facts: dict[str, Any] = {}
    for property_id in filter(claims.__contains__, _ITEM_FIELDS):
        name, values = _ITEM_FIELDS[property_id], item.values(property_id)
        facts[name] = tuple(dict.fromkeys(facts[name] + values)) if name in facts else values
    if "P569" in claims:
        facts["births"], _ = _dates(claims["P569"])
    if "P570" in claims:
        facts["deaths"], facts["is_dead"] = _dates(claims["P570"])
    articles = _articles(item) if HUMAN in types else _english_article(item)
    other_names = [title.rpartition(" (")[0] or title if title[-1:] == ")" else title for _, title in articles]
    if HUMAN in types:
        facts["identifiers"] = _identifiers(claims)
        other_names[:0] = _texts(claims, _OTHER_NAMES)
    elif codes := _texts(claims, ("P297", "P298")):
        facts["iso_codes"] = tuple(codes)
    label, labels, aliases = _names(item, other_names)
    return Entity(item.id.upper(), label, _description(item), labels, aliases, types, articles=articles, **facts)


def _map[T](decoded: Map[T]) -> dict[str, T]:
    return decoded or {}


def _articles(item: Item) -> tuple[tuple[str, str], ...]:
    links = _map(read_sitelinks(item.sitelinks))
    return tuple([(site, links[site].title) for site in filter(_is_wikipedia, links)])


def _english_article(item: Item) -> tuple[tuple[str, str], ...]:
    """A thing's hundreds of other titles only repeat its labels."""
    found = read_english_sitelink(item.sitelinks)
    return (("enwiki", found.enwiki.title),) if found and found.enwiki else ()


@lru_cache(maxsize=2048)
def _is_wikipedia(site: str) -> bool:
    return bool(_WIKIPEDIA.fullmatch(site))


def _names(item: Item, other_names: list[str]) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The label to show, the other labels, and the other names with the English ones first."""
    labels, aliases = _map(read_terms(item.labels)), _map(read_term_lists(item.aliases))
    names = {term.value: None for term in labels.values() if term.value}
    shown = labels.get("en") or labels.get("mul")
    label = (shown and shown.value) or next(filter(str.isascii, names), next(iter(names), ""))
    label_count = len(names)
    if aliases:
        lists = [aliases.pop(language, []) for language in _FIRST_LANGUAGES]
        for terms in (*lists, *aliases.values()):
            for term in terms:
                names[term.value] = None
    if other_names:
        names.update(dict.fromkeys(other_names))
    names.pop(label, None)
    names.pop("", None)
    rest, split = tuple(names), max(0, label_count - 1)
    return label, rest[:split], rest[split:]


def _description(item: Item) -> str:
    return _english(item.descriptions) or next(
        (term.value for term in _map(read_terms(item.descriptions)).values()), ""
    )


def _english(terms: Raw) -> str:
    found = read_english_term(terms)
    return found.en.value if found and found.en else ""


def _best[S: Statement](statements: list[S]) -> list[S]:
    preferred = [statement for statement in statements if statement.rank == "preferred"]
    return preferred or [statement for statement in statements if statement.rank != "deprecated"]


def _qid(snak: Snak) -> str:
    value = (snak.datavalue or NO_VALUE).value
    if not isinstance(value, Value):
        return ""
    return value.id or (f"Q{value.number}" if value.number else "")


def _texts(claims: dict[str, Raw], property_ids: tuple[str, ...]) -> list[str]:
    return [
        value if isinstance(value, str) else value.text
        for property_id in property_ids
        if property_id in claims
        for statement in read_statements(claims[property_id])
        if statement.rank != "deprecated"
        and isinstance(value := (statement.mainsnak.datavalue or NO_VALUE).value, str | Value)
    ]


def _identifiers(claims: dict[str, Raw]) -> tuple[tuple[str, str], ...]:
    """All but the deprecated: a second identifier names the same person, whichever is preferred."""
    return tuple(
        [
            (property_id, value)
            for property_id, statements in claims.items()
            if property_id not in _ITEM_FIELDS and property_id != "P31"
            for statement in read_statements(statements)
            if (snak := statement.mainsnak).datatype == "external-id"
            and statement.rank != "deprecated"
            and isinstance(value := (snak.datavalue or NO_VALUE).value, str)
        ]
    )


def _dates(statements: Raw) -> tuple[tuple[Date, ...], bool]:
    """The dates, and whether the event happened: it did also if its date is unknown or too vague to hold."""
    dates: dict[Date, None] = {}
    happened = False
    for statement in _best(read_dated_statements(statements)):
        happened |= statement.mainsnak.snaktype != "novalue"
        value = (statement.mainsnak.datavalue or NO_VALUE).value
        circa = CIRCA in map(_qid, statement.qualifiers.get("P1480", ())) if statement.qualifiers else False
        if isinstance(value, Value) and (date := _date(value, circa)):
            dates[date] = None
    return tuple(dates), happened


def _date(value: Value, circa: bool) -> Date | None:
    parts = _TIME.match(value.time)
    if not parts or not isinstance(value.precision, float) or value.precision < Precision.CENTURY:
        return None
    year, month, day = map(int, parts.groups())
    # A value can claim more precision than it has: "1950-00-00" to the day.
    known = Precision.YEAR if not month else Precision.DAY if day else Precision.MONTH
    precision = known if known <= value.precision else Precision(int(value.precision))
    return Date(
        year,
        month if precision >= Precision.MONTH else 0,
        day if precision == Precision.DAY else 0,
        precision,
        circa,
        value.calendarmodel.endswith(JULIAN),
    )
