"""The parts of Wikibase's JSON that we read. Whatever is not named here is skipped without being decoded."""

from typing import Any

from msgspec import Struct, field
from msgspec.json import Decoder

type Map[T] = dict[str, T] | tuple[()] | None  # PHP writes an empty map as []


class JsonValue(Struct, gc=False):
    """The parts that we read of any structured value."""

    id: str = ""
    number: int = field(default=0, name="numeric-id")
    text: str = ""
    language: str = ""
    amount: str = ""
    unit: str = ""
    time: str = ""
    precision: float | str | None = None  # coordinates have one too
    calendarmodel: str = ""


class DataValue(Struct, gc=False):
    value: JsonValue | str | float | bool | list[object] | None = None  # Wikibase keeps values that it calls bad


NO_VALUE = DataValue()


class JsonSnak(Struct, gc=False):
    snaktype: str = "value"
    datatype: str | None = ""
    datavalue: DataValue | None = None


class JsonStatement(Struct, gc=False):
    mainsnak: JsonSnak
    rank: str = "normal"


class QualifiedStatement(JsonStatement, gc=False):
    qualifiers: Map[list[JsonSnak]] = None


class JsonReference(Struct, gc=False):
    snaks: Map[list[JsonSnak]] = None


class WholeStatement(QualifiedStatement, gc=False):
    references: list[JsonReference] = []


class Text(Struct, gc=False):
    value: str = ""


class English(Struct, gc=False):
    en: Text | None = None


class Sitelink(Struct, gc=False):
    title: str


class EnglishSitelink(Struct, gc=False):
    enwiki: Sitelink | None = None


class WholeItem(Struct):
    id: str
    lastrevid: int = 0
    labels: Map[Text] = None
    descriptions: Map[Text] = None
    aliases: Map[list[Text]] = None
    sitelinks: Map[Sitelink] = None
    claims: Map[list[dict[str, Any]]] = None


read_statements = Decoder(list[JsonStatement]).decode
read_dated_statements = Decoder(list[QualifiedStatement]).decode
read_terms = Decoder(dict[str, Text] | tuple[()] | None).decode
read_english_term = Decoder(English | tuple[()] | None).decode
read_term_lists = Decoder(dict[str, list[Text]] | tuple[()] | None).decode
read_sitelinks = Decoder(dict[str, Sitelink] | tuple[()] | None).decode
read_english_sitelink = Decoder(EnglishSitelink | tuple[()] | None).decode
