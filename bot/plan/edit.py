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

# Two of the reasons that a `Leftover` gives.
TO_REMOVE = "the next write takes it back"
BUILT_ON = "another editor has built on it"


class Doubt(Struct, frozen=True):
    """Something that a reviewer must see before the person is written."""

    key: str  # the same doubt is raised once for a row
    reason: str
    candidate: Candidate | None = None
    is_about_rows: bool = False  # it lies in the workspace, and so holds on any wiki


class Leftover(Struct, frozen=True):
    """Something of the bot's that should no longer stand on an item."""

    qid: str
    what: str  # in words; empty for the whole item
    reason: str


class Plan(Struct, frozen=True, omit_defaults=True):
    """What one edit does. It can remove or replace only what the bot has written."""

    qid: str = ""  # empty: a new item
    language: str = "en"
    labels: dict[str, str] = {}
    descriptions: dict[str, str] = {}
    aliases: tuple[str, ...] = ()
    article: Article | None = None
    statements: tuple[Statement, ...] = ()
    sourced: tuple[Statement, ...] = ()  # statements that the item has, each with the references that it gains
    held: tuple[Held, ...] = ()
    preferred: tuple[str, ...] = ()  # the properties whose statement outranks a coarser date of the item's
    released: tuple[str, ...] = ()  # the facts that are written on a reviewer's word
    replaced: Plan | None = None  # the bot's own label, descriptions and coarser dates, which give way to these
    removal: Plan | None = None  # what is taken back. Such an edit adds nothing.

    @property
    def changes_something(self) -> bool:
        terms = self.labels or self.descriptions or self.aliases
        return bool(terms or self.article or self.statements or self.sourced or self.removal)

    def rank_of(self, fact: Statement) -> str:
        return "preferred" if fact.prop in self.preferred else "normal"

    def without(self, gone: Plan) -> Plan:
        """What is left of an edit once these parts have been taken back. A date goes with its coarser forms."""
        facts, cited = {one.identity for one in gone.statements}, {one.identity for one in gone.sourced}
        years = {one.key for one in gone.statements if one.date}
        return replace(
            self,
            labels={language: text for language, text in self.labels.items() if language not in gone.labels},
            descriptions={code: text for code, text in self.descriptions.items() if code not in gone.descriptions},
            aliases=tuple(alias for alias in self.aliases if alias not in gone.aliases),
            article=None if self.article == gone.article else self.article,
            statements=tuple(one for one in self.statements if one.identity not in facts and one.key not in years),
            sourced=tuple(one for one in self.sourced if one.identity not in facts | cited),
        )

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
        gone = self.removal or self.replaced or Plan()
        removed = {one.identity for one in gone.statements}
        statements = {
            prop: [one for one in group if one.identity not in removed] for prop, group in item.statements.items()
        }
        sitelinks = {
            site: title for site, title in item.sitelinks.items() if not gone.article or site != gone.article.site
        }
        descriptions = {code: text for code, text in item.descriptions.items() if code not in gone.descriptions}
        for one in (*self.statements, *self.sourced):
            statements.setdefault(one.prop, []).append(Claim(one.prop, one.value, one.qualifiers, one.references))
        return replace(
            item,
            names=(*(name for name in item.names if name not in gone.aliases), *self.labels.values(), *self.aliases),
            descriptions=descriptions | self.descriptions,
            statements=statements,
            sitelinks={**sitelinks, **({self.article.site: self.article.title} if self.article else {})},
            labels={**item.labels, **self.labels},
        )

    def keys(self) -> Iterator[str]:
        """A name for each thing added, by which a later plan knows that it has been written before."""
        yield from (f"label={language}" for language in self.labels)
        yield from (f"description={language}" for language in self.descriptions)
        yield from (f"alias={alias}" for alias in self.aliases)
        if self.article:
            yield f"sitelink={self.article.site}"
        for fact in self.statements:
            yield fact.key
            if fact.date:
                yield f"{fact.key}/{fact.date.precision}"
        for fact in (*self.statements, *self.sourced):
            yield from (f"{fact.key}@{cited}" for reference in fact.references for cited in reference.cited)
