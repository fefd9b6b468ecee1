"""An edit as data. The journal stores these by field name: add fields, never rename one."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.plan import properties
from entities.dates import Date
from entities.entity import Article
from entities.wikibase_json import CIRCA
from linker.results import Candidate
from review.model.approval import Held

PERSON = "person"
Value = str | Date


class Reference(Struct, frozen=True, omit_defaults=True):
    """Either a source (`url`, `stated_in`) or the Wikimedia page that a fact was copied from."""

    url: str = ""
    stated_in: str = ""
    imported_from: str = ""
    import_url: str = ""
    retrieved: Date | None = None

    @property
    def is_source(self) -> bool:
        return bool(self.url or self.stated_in)

    @property
    def cited(self) -> frozenset[str]:
        """What makes two references the same. The day of retrieval does not."""
        return frozenset(filter(None, (self.stated_in, same_page(self.url), same_page(self.import_url))))

    @property
    def parts(self) -> list[tuple[str, Value]]:
        pairs = (
            (properties.STATED_IN, self.stated_in),
            (properties.REFERENCE_URL, self.url),
            (properties.IMPORTED_FROM, self.imported_from),
            (properties.IMPORT_URL, self.import_url),
            (properties.RETRIEVED, self.retrieved),
        )
        return [(prop, value) for prop, value in pairs if value]


def same_page(url: str) -> str:
    """An address without the parts that vary between two citations of one page."""
    return url.partition("://")[2].removeprefix("www.").rstrip("/")


class Fact(Struct, frozen=True, omit_defaults=True):
    prop: str
    value: Value
    references: tuple[Reference, ...] = ()
    label: str = ""  # of an item value

    @property
    def name(self) -> str:
        return properties.FACT_NAMES.get(self.prop, self.prop)

    @property
    def key(self) -> str:
        """Dates go by year, so that a reverted date does not come back at another precision."""
        return f"{self.prop}={self.value.year if isinstance(self.value, Date) else self.value}"

    @property
    def qualifiers(self) -> list[tuple[str, Value]]:
        return [(properties.CIRCUMSTANCES, CIRCA)] if isinstance(self.value, Date) and self.value.circa else []

    @property
    def parts(self) -> list[tuple[str, Value]]:
        """Every property and value that writing this takes."""
        return [(self.prop, self.value), *self.qualifiers, *(part for one in self.references for part in one.parts)]

    def __str__(self) -> str:
        return f"{self.label} ({self.value})" if self.label else str(self.value)


class Doubt(Struct, frozen=True):
    """Something that a reviewer must see before the person is written."""

    key: str  # the same doubt is raised once for a row
    reason: str
    candidate: Candidate | None = None


class Plan(Struct, frozen=True, omit_defaults=True):
    """What one edit adds. It has no way to remove or replace anything."""

    qid: str = ""  # empty: a new item
    language: str = "en"
    labels: dict[str, str] = {}
    description: str = ""  # in English
    aliases: tuple[str, ...] = ()
    article: Article | None = None
    statements: tuple[Fact, ...] = ()
    sourced: tuple[Fact, ...] = ()  # statements that the item has, each with the references that it gains
    held: tuple[Held, ...] = ()

    @property
    def changes_something(self) -> bool:
        return bool(self.labels or self.aliases or self.article or self.statements or self.sourced)

    @property
    def holds_person(self) -> bool:
        return any(held.fact == PERSON for held in self.held)

    @property
    def reference_count(self) -> int:
        return sum(len(fact.references) for fact in (*self.statements, *self.sourced))

    def holding(self, fact: str, reason: str, remedy: str) -> Plan:
        return replace(self, held=(*self.held, Held(fact, reason, remedy)))

    def withheld(self, reason: str, remedy: str) -> Plan:
        """The whole edit waits."""
        return Plan(self.qid, held=(Held(PERSON, reason, remedy), *self.held))

    def keys(self) -> Iterator[str]:
        """A name for each thing added, by which a later plan knows that it has been written before."""
        yield from (f"label={language}" for language in self.labels)
        yield from (f"alias={alias}" for alias in self.aliases)
        if self.article:
            yield f"sitelink={self.article.site}"
        for fact in self.statements:
            yield fact.key
            if isinstance(fact.value, Date):
                yield f"{fact.key}/{fact.value.precision}"
        for fact in (*self.statements, *self.sourced):
            yield from (f"{fact.key}@{cited}" for reference in fact.references for cited in reference.cited)
