"""The parts of Wikibase's JSON that we read. Whatever is not named here is skipped without being decoded."""

from msgspec import Struct, field
from msgspec.json import Decoder

type Map[T] = dict[str, T] | tuple[()] | None  # PHP writes an empty map as []


class Value(Struct, gc=False):
    """The parts that we read of any structured value."""

    id: str = ""
    number: int = field(default=0, name="numeric-id")
    text: str = ""
    time: str = ""
    precision: float | str | None = None  # coordinates have one too
    calendarmodel: str = ""


class DataValue(Struct, gc=False):
    value: Value | str | float | bool | list[object] | None = None  # Wikibase keeps values that it calls bad


NO_VALUE = DataValue()


class Snak(Struct, gc=False):
    snaktype: str = "value"
    datatype: str | None = ""
    datavalue: DataValue | None = None


class Statement(Struct, gc=False):
    mainsnak: Snak
    rank: str = "normal"


class DatedStatement(Statement, gc=False):
    qualifiers: Map[list[Snak]] = None


class Term(Struct, gc=False):
    value: str = ""


class English(Struct, gc=False):
    en: Term | None = None


class Sitelink(Struct, gc=False):
    title: str


class EnglishSitelink(Struct, gc=False):
    enwiki: Sitelink | None = None


read_statements = Decoder(list[Statement]).decode
read_dated_statements = Decoder(list[DatedStatement]).decode
read_terms = Decoder(dict[str, Term] | tuple[()] | None).decode
read_english_term = Decoder(English | tuple[()] | None).decode
read_term_lists = Decoder(dict[str, list[Term]] | tuple[()] | None).decode
read_sitelinks = Decoder(dict[str, Sitelink] | tuple[()] | None).decode
read_english_sitelink = Decoder(EnglishSitelink | tuple[()] | None).decode
