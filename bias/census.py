"""What a measurement asks of Wikidata. A local index and a SPARQL endpoint give the same answers."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from entities.dates import Date, Precision
from entities.entity import Entity
from entities.properties import BIRTHPLACE, ETHNIC_GROUP

# The Q-ids that one person has for one facet, sorted. "Unknown value" and "no value" are no Q-ids.
Values = tuple[str, ...]
# People by their values, one `Values` for each facet that was asked for. Everybody is under exactly one key.
Counts = Counter[tuple[Values, ...]]

BEFORE_THE_ERA = "BCE"


class Facet(StrEnum):
    CITIZENSHIP = "citizenship"
    GENDER = "gender"
    ETHNIC_GROUP = "ethnic_group"
    BIRTH_COUNTRY = "birth_country"
    BIRTHPLACE = "birthplace"
    OCCUPATION = "occupation"
    BIRTH = "birth"  # its values are decades, such as "1980s"


BASIC_FACTS = (Facet.CITIZENSHIP, Facet.GENDER, Facet.BIRTH)
LISTED_FACTS = (*BASIC_FACTS, Facet.OCCUPATION, Facet.BIRTHPLACE)


class Selection(Struct, frozen=True):
    """Which humans to count. Of a set of Q-ids, a person needs any one; None is everybody."""

    occupations: frozenset[str] | None = None
    with_article: bool = False
    living: bool = False  # no date of death, not even an unknown one
    born: tuple[int, int] | None = None  # first and last year
    citizenships: frozenset[str] | None = None
    genders: frozenset[str] | None = None
    having: tuple[Facet, ...] = ()  # a value of each of these
    lacking: tuple[Facet, ...] = ()  # no value of at least one of these
    or_undated: bool = False  # `born` lets those pass whose year of birth is not known
    without_article: str = ""  # none in the Wikipedia of this language

    @property
    def wanted(self) -> dict[Facet, frozenset[str]]:
        sets = {Facet.CITIZENSHIP: self.citizenships, Facet.OCCUPATION: self.occupations, Facet.GENDER: self.genders}
        return {facet: qids for facet, qids in sets.items() if qids is not None}


class Listed(Struct, frozen=True):
    """One person of a worklist."""

    qid: str
    name: str
    description: str
    born: int | None
    died: int | None
    is_dead: bool
    lacks: tuple[Facet, ...]  # of `LISTED_FACTS`
    articles: int  # in how many Wikipedias


class Counting(Protocol):
    """The answers that an edit can change."""

    def size(self, selection: Selection) -> int: ...

    def count(self, selection: Selection, facets: tuple[Facet, ...]) -> Counts: ...

    def holders(self, selection: Selection, facet: Facet) -> Mapping[str, int]:
        """How many of the selection have each value. Where it names occupations, only those are counted."""

    def values(self, facet: Facet) -> Collection[str]:
        """Every citizenship, or every gender, that is in use."""


class Census(Counting, Protocol):
    """It works out each answer once. Any question may raise `SourceUnavailableError`."""

    @property
    def description(self) -> str:
        """For the user: which source this is."""

    @property
    def as_of(self) -> str:
        """The ISO date of its data."""

    @property
    def queries(self) -> Sequence[str]:
        """What the counts were asked with at an endpoint, to be saved with the result."""

    @property
    def remembered(self) -> int:
        """How many answers came from an earlier run."""

    def subclasses(self, roots: Collection[str]) -> Mapping[str, Collection[str]]:
        """The direct subclasses of each root and of everything below it."""

    def items_named(self, text: str) -> Collection[str]:
        """Items with exactly this English label."""

    def describe(self, qids: Collection[str]) -> Mapping[str, Entity]:
        """Each item that exists, with its label and description at least."""

    def locate(self, qids: Collection[str]) -> Mapping[str, Entity]:
        """Items with their ISO codes, countries, successors and continents at least."""

    def most_covered(self, selection: Selection, limit: int) -> Collection[Listed]:
        """Up to `limit` people of the selection: those with the most articles, in any order."""


def earliest_year(dates: Collection[Date]) -> int | None:
    """The earliest that is known to the year."""
    return min([date.year for date in dates if date.precision >= Precision.YEAR], default=None)


def decade_of(year: int) -> str:
    return f"{year // 10 * 10}s" if year > 0 else BEFORE_THE_ERA


def stated_values(person: Entity, facet: Facet) -> Collection[str]:
    """What the person's own item says. It names the place of birth, but not its country."""
    match facet:
        case Facet.CITIZENSHIP:
            return person.citizenships
        case Facet.GENDER:
            return person.genders
        case Facet.ETHNIC_GROUP:
            return person.of(ETHNIC_GROUP.id)
        case Facet.OCCUPATION:
            return person.occupations
        case Facet.BIRTHPLACE | Facet.BIRTH_COUNTRY:
            return person.of(BIRTHPLACE.id)
        case Facet.BIRTH:
            year = earliest_year(person.births)
            return () if year is None else (decade_of(year),)
