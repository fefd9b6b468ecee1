"""What a statement can say: one type for each of Wikibase's datatypes, tagged with that datatype's name.

Workspaces store these as lists, so add a field only at the end.
"""

from decimal import Decimal

from msgspec import Struct

from entities.dates import Date

LONGEST_TEXT = 1500  # Wikidata's limit
UNITS = {
    **{"m": "Q11573", "cm": "Q174728", "km": "Q828224", "ft": "Q3710", "in": "Q218593"},
    **{"kg": "Q11570", "g": "Q41803", "lb": "Q100995", "years": "Q577", "usd": "Q4917", "eur": "Q4916"},
}


class _Tagged(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    @property
    def datatype(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def plain(self) -> str | Date | None:
        """What makes two values of a property the same. A label, or the text that was linked, does not."""
        return None

    def __str__(self) -> str:
        return str(self.plain)


class ItemValue(_Tagged, frozen=True, tag="wikibase-item"):
    text: str = ""  # as the table has it
    qid: str = ""  # empty while the text waits to be linked
    label: str = ""

    @property
    def plain(self) -> str:
        return self.qid

    def __str__(self) -> str:
        return f"{self.label} ({self.qid})" if self.label else self.qid or self.text


class TimeValue(_Tagged, frozen=True, tag="time"):
    date: Date

    @property
    def plain(self) -> Date:
        return self.date


class QuantityValue(_Tagged, frozen=True, tag="quantity"):
    amount: Decimal
    unit: str = ""  # a Q-id

    @property
    def plain(self) -> str:
        return f"{self.amount.normalize():f} {self.unit}".rstrip()


class StringValue(_Tagged, frozen=True, tag="string"):
    text: str

    @property
    def plain(self) -> str:
        return self.text


class MonolingualValue(StringValue, frozen=True, tag="monolingualtext"):
    language: str = "und"  # undetermined


class UrlValue(StringValue, frozen=True, tag="url"):
    pass


class ExternalId(StringValue, frozen=True, tag="external-id"):
    pass


class CommonsFile(StringValue, frozen=True, tag="commonsMedia"):
    pass


class OtherValue(_Tagged, frozen=True, tag="other"):
    """Only read from a wiki: "unknown value", "no value", or something that the bot does not write."""


Value = (
    ItemValue | TimeValue | QuantityValue | StringValue | MonolingualValue | UrlValue | ExternalId | CommonsFile
) | OtherValue
STRING_TYPES = {kind("").datatype: kind for kind in (StringValue, MonolingualValue, UrlValue, ExternalId, CommonsFile)}


def text_fault(text: str) -> str:
    """Says why a wiki would not take a text, reading on from it. Empty if it would."""
    if len(text) > LONGEST_TEXT:
        return f"has more than {LONGEST_TEXT:,} characters"
    is_plain = text.replace("\u200c", "").replace("\u200d", "").isprintable()  # joiners belong to some spellings
    return "" if text and is_plain else "has a character that cannot be sent"
