"""An edit as data. The journal stores these by field name: add fields, never rename one."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from entities.entity import Article
from entities.item import Claim, Item
from entities.properties import PERSON
from entities.statement import Statement
from linker.results import Candidate
from review.model.approval import Held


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
    statements: tuple[Statement, ...] = ()
    sourced: tuple[Statement, ...] = ()  # statements that the item has, each with the references that it gains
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

    def applied_to(self, item: Item) -> Item:
        """The item as it will be after the edit."""
        statements = {prop: list(group) for prop, group in item.statements.items()}
        for one in (*self.statements, *self.sourced):
            statements.setdefault(one.prop, []).append(Claim(one.prop, one.value, one.qualifiers, one.references))
        return replace(
            item,
            names=(*item.names, *self.labels.values(), *self.aliases),
            statements=statements,
            sitelinks={**item.sitelinks, **({self.article.site: self.article.title} if self.article else {})},
            labels={**item.labels, **self.labels},
        )

    def keys(self) -> Iterator[str]:
        """A name for each thing added, by which a later plan knows that it has been written before."""
        yield from (f"label={language}" for language in self.labels)
        yield from (f"alias={alias}" for alias in self.aliases)
        if self.article:
            yield f"sitelink={self.article.site}"
        for fact in self.statements:
            yield fact.key
            if fact.date:
                yield f"{fact.key}/{fact.date.precision}"
        for fact in (*self.statements, *self.sourced):
            yield from (f"{fact.key}@{cited}" for reference in fact.references for cited in reference.cited)
