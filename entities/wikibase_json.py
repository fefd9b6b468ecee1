"""Reads Wikibase's JSON, from a dump or a reply of the API, as an `Entity` or value by value.

An item is first cut into parts, and a part is decoded only if it is needed: most of a dump is references,
qualifiers and items that are never kept.
"""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from entities.dates import Date, Precision
from entities.entity import DESCRIBED_IN, HUMAN, Entity
from entities.identifiers import comparable_form
from entities.properties import KEPT
from entities.statement import CIRCA, CIRCUMSTANCES
from entities.values import (
    STRING_TYPES,
    ItemValue,
    MonolingualValue,
    OtherValue,
    QuantityValue,
    StringValue,
    TimeValue,
    Value,
)
from entities.wikibase_shapes import (
    NO_VALUE,
    JsonSnak,
    JsonStatement,
    JsonValue,
    Map,
    read_dated_statements,
    read_english_sitelink,
    read_english_term,
    read_sitelinks,
    read_statements,
    read_term_lists,
    read_terms,
)

JULIAN = "Q1985786"

_KEPT_ITEMS = frozenset(prop for prop, one in KEPT.items() if one.datatype == "wikibase-item")
_KEPT_TEXTS = tuple(prop for prop in KEPT if prop not in _KEPT_ITEMS)
_OTHER_NAMES = ("P1477", "P1559", "P2562", "P742")  # birth name, native name, married name, pseudonym
_FIRST_LANGUAGES = ("en", "mul")
_WIKIPEDIA = re.compile(r"(?!test|beta)(?:[a-z]{2,3}(?:_[a-z_]+)?|simple)wiki")
_TIME = re.compile(r"([+-]?\d{1,16})-(\d\d)-(\d\d)")
_COUNT = re.compile(r"\+?[0-9]{1,11}")
_FORMS = {"female": "P2521", "male": "P3321"}
_EMPTY = Raw(b"{}")


class CutItem(Struct, gc=False):
    """An entity cut into parts. It points into the bytes that it was cut from."""

    id: str
    labels: Raw = _EMPTY
    descriptions: Raw = _EMPTY
    aliases: Raw = _EMPTY
    sitelinks: Raw = _EMPTY
    claims: Map[Raw] = None
    missing: str | bool | None = None
    modified: str = ""
    datatype: str = ""

    @property
    def is_property(self) -> bool:
        return self.missing is None and self.id[:1] in "Pp" and self.id[1:].isdecimal()

    @property
    def exists(self) -> bool:
        """False for a property, a lexeme, and the API's answer about an id that nothing has."""
        return self.missing is None and self.id[:1] in "Qq" and self.id[1:].isdecimal()

    @property
    def english_label(self) -> str:
        return _english(self.labels)

    @property
    def english_description(self) -> str:
        return _english(self.descriptions)

    def values(self, property_id: str) -> tuple[str, ...]:
        """The Q-ids of a property's best statements."""
        if not self.claims or property_id not in self.claims:
            return ()
        statements = read_statements(self.claims[property_id])
        if len(statements) == 1:  # by far the commonest case
            qid = statements[0].rank != "deprecated" and _qid(statements[0].mainsnak)
            return (qid,) if qid else ()
        return tuple({qid: None for statement in _best(statements) if (qid := _qid(statement.mainsnak))})


cut_item = Decoder(CutItem).decode


def parse_entity(entity: bytes | Mapping[str, Any]) -> Entity | None:
    """One entity's JSON, or the same already loaded. None unless it is an item that exists.

    Raises `msgspec.DecodeError` for anything that is not Wikibase's JSON.
    """
    item = cut_item(entity if isinstance(entity, bytes) else encode(entity))
    return to_entity(item, item.values("P31")) if item.exists else None


def value_of(snak: JsonSnak, our_id: Callable[[str], str], circa: bool = False) -> Value:
    """The value of one snak. `our_id` translates the wiki's ids."""
    value = (snak.datavalue or NO_VALUE).value
    if isinstance(value, str):
        return STRING_TYPES.get(snak.datatype or "", StringValue)(value)
    if not isinstance(value, JsonValue):
        return OtherValue()
    if qid := _qid(snak):
        return ItemValue(qid=our_id(qid))
    if date := _date(value, circa):
        return TimeValue(date)
    if value.amount:
        return QuantityValue(Decimal(value.amount), our_id(value.unit.rpartition("/")[2]) if "/" in value.unit else "")
    return MonolingualValue(value.text, value.language) if value.text else OtherValue()


def to_entity(item: CutItem, types: tuple[str, ...]) -> Entity:
    """Reduces an item. `types` is `item.values("P31")`, which a caller that chooses among items already has."""
    claims = item.claims or {}
    values = {prop: qids for prop in claims if prop in _KEPT_ITEMS and (qids := item.values(prop))}
    births, _ = _dates(claims["P569"]) if "P569" in claims else ((), False)
    deaths, is_dead = _dates(claims["P570"]) if "P570" in claims else ((), False)
    articles = _articles(item) if HUMAN in types else _english_article(item)
    other_names = [title.rpartition(" (")[0] or title if title[-1:] == ")" else title for _, title in articles]
    identifiers: tuple[tuple[str, str], ...] = ()
    if HUMAN in types:
        identifiers = _identifiers(claims)
        other_names[:0] = _texts(claims, _OTHER_NAMES)
    else:
        values |= {prop: tuple(_texts(claims, (prop,))) for prop in _KEPT_TEXTS if prop in claims}
    label, labels, aliases = names_of(item, other_names)
    qid, description = item.id.upper(), _description(item)
    entity = Entity(
        qid, label, description, labels, aliases, types, births, deaths, is_dead, values, articles, identifiers
    )
    if HUMAN in types:
        return entity
    is_class = "P279" in claims or _FORMS["female"] in claims or label.islower()
    return replace(
        entity,
        sitelinks=bytes(item.sitelinks).count(b'"title"'),
        population=_population(claims["P1082"]) if "P1082" in claims else 0,
        forms=_forms(item) if is_class else {},
        began=min((date.years[0] for date in _dates(claims["P571"])[0]), default=None) if "P571" in claims else None,
        ended=max((date.years[1] for date in _dates(claims["P576"])[0]), default=None) if "P576" in claims else None,
    )


def _population(statements: Raw) -> int:
    """The largest of the best figures."""
    values = [(one.mainsnak.datavalue or NO_VALUE).value for one in _best(read_statements(statements))]
    counts = [_COUNT.match(value.amount) for value in values if isinstance(value, JsonValue)]
    return max((int(count[0]) for count in counts if count), default=0)


def _forms(item: CutItem) -> dict[str, str]:
    labels, claims = _map(read_terms(item.labels)), item.claims or {}
    forms = {language: labels[language].value for language in DESCRIBED_IN if language in labels}
    for form, prop in _FORMS.items():
        for statement in _best(read_statements(claims[prop])) if prop in claims else ():
            value = (statement.mainsnak.datavalue or NO_VALUE).value
            if isinstance(value, JsonValue) and value.language in DESCRIBED_IN:
                forms.setdefault(f"{value.language} {form}", value.text)
    return forms


def _map[T](decoded: Map[T]) -> dict[str, T]:
    return decoded or {}


def _articles(item: CutItem) -> tuple[tuple[str, str], ...]:
    links = _map(read_sitelinks(item.sitelinks))
    return tuple([(site, links[site].title) for site in filter(_is_wikipedia, links)])


def _english_article(item: CutItem) -> tuple[tuple[str, str], ...]:
    """A thing's hundreds of other titles only repeat its labels."""
    found = read_english_sitelink(item.sitelinks)
    return (("enwiki", found.enwiki.title),) if found and found.enwiki else ()


@lru_cache(maxsize=2048)
def _is_wikipedia(site: str) -> bool:
    return bool(_WIKIPEDIA.fullmatch(site))


def names_of(item: CutItem, other_names: list[str]) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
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


def _description(item: CutItem) -> str:
    return _english(item.descriptions) or next(
        (term.value for term in _map(read_terms(item.descriptions)).values()), ""
    )


def _english(terms: Raw) -> str:
    found = read_english_term(terms)
    return found.en.value if found and found.en else ""


def _best[S: JsonStatement](statements: list[S]) -> list[S]:
    preferred = [statement for statement in statements if statement.rank == "preferred"]
    return preferred or [statement for statement in statements if statement.rank != "deprecated"]


def _qid(snak: JsonSnak) -> str:
    value = (snak.datavalue or NO_VALUE).value
    if not isinstance(value, JsonValue):
        return ""
    return value.id or (f"Q{value.number}" if value.number else "")


def _texts(claims: dict[str, Raw], property_ids: tuple[str, ...]) -> list[str]:
    return [
        value if isinstance(value, str) else value.text
        for property_id in property_ids
        if property_id in claims
        for statement in read_statements(claims[property_id])
        if statement.rank != "deprecated"
        and isinstance(value := (statement.mainsnak.datavalue or NO_VALUE).value, str | JsonValue)
    ]


def _identifiers(claims: dict[str, Raw]) -> tuple[tuple[str, str], ...]:
    """All but the deprecated: a second identifier names the same person, whichever is preferred."""
    return tuple(
        [
            (property_id, comparable_form(property_id, value))
            for property_id, statements in claims.items()
            if property_id not in _KEPT_ITEMS and property_id != "P31"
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
        circa = CIRCA in map(_qid, statement.qualifiers.get(CIRCUMSTANCES, ())) if statement.qualifiers else False
        if isinstance(value, JsonValue) and (date := _date(value, circa)):
            dates[date] = None
    return tuple(dates), happened


def _date(value: JsonValue, circa: bool) -> Date | None:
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
