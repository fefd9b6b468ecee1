"""What the rest of the product may ask of Wikidata, whether from a local index or the live wiki."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from entities.dates import Date
from entities.entity import Article, Entity
from entities.properties import Kind
from entities.things.name_items import NameSort
from entities.wiki_property import WikiProperty
from workspace.errors import MinorityBotError


class SourceUnavailableError(MinorityBotError):
    """The source could not be asked. This says nothing about what it holds."""


class NotSearched(Struct, frozen=True):
    """One question of a batch could not be asked. It is never "not found"."""

    reason: str


class PersonQuery(Struct, frozen=True):
    names: tuple[str, ...]  # free of titles and stray text; the main name first
    variants: tuple[str, ...] = ()  # guesses for later rounds, likeliest first: shorter forms, nicknames, joined words
    birth: Date | None = None
    death: Date | None = None
    countries: tuple[str, ...] = ()  # Q-ids: they may order namesakes, but never exclude one
    occupations: tuple[str, ...] = ()  # Q-ids, likewise
    identifiers: tuple[tuple[str, str], ...] = ()
    article: Article | None = None
    qid: str = ""
    respelling: float = 0.0  # the logarithm of how much more often than usual such a name is spelled another way


class ThingQuery(Struct, frozen=True):
    """Asks for one particular place, organisation or award."""

    names: tuple[str, ...]  # the likeliest first
    titles: tuple[str, ...] = ()  # that its article in the English Wikipedia may have
    region: str = ""  # in which the text says that it lies
    classes: tuple[str, ...] = ()


class Found(Struct, frozen=True):
    people: tuple[Entity, ...] = ()  # humans only, each once, under the id that a merge left
    by_article: str = ""  # the item that the query's article belongs to, human or not
    by_qid: str = ""  # the item that the query's Q-id leads to, human or not; empty if there is none
    namesakes: int = 0  # how many people bear every word of one of the names, returned or not
    is_partial: bool = False  # a search was cut short or likely hits were left unread, so "nobody" is not proven


class Source(Protocol):
    @property
    def description(self) -> str:
        """For the user: which source this is, and how old."""

    @property
    def rounds(self) -> int:
        """How many rounds `find_people` has. Each is wider and dearer than the one before."""

    @property
    def batch_size(self) -> int:
        """How many rows to ask about at once. Work is saved and progress shown between batches."""

    def find_people(self, queries: Sequence[PersonQuery], round_number: int) -> Sequence[Found | NotSearched]:
        """Candidates per query. Rounds count from 0; the caller asks a later one only for rows still open."""

    def find_things(self, texts: Sequence[str], kind: Kind) -> Sequence[tuple[Entity, ...] | NotSearched]:
        """Items that are not people, per text: all that bear it as a name, then some that share its words."""

    @property
    def named_rounds(self) -> int:
        """How many rounds `find_named` has."""

    def find_named(
        self, queries: Sequence[ThingQuery], round_number: int
    ) -> Sequence[tuple[Entity, ...] | NotSearched]:
        """Candidates per query. As with people, a later round is asked only for texts that are still open."""

    def find_names(self, spellings: Sequence[str], sort: NameSort) -> Sequence[tuple[Entity, ...] | NotSearched]:
        """Per spelling, the given or family names that are spelled exactly so, in case, accents and script."""

    def find_properties(self, texts: Sequence[str]) -> Sequence[tuple[WikiProperty, ...] | NotSearched]:
        """Per text, the properties that bear its words as a name in any language: by label first, then by alias."""

    def fetch_properties(self, ids: Collection[str]) -> Mapping[str, WikiProperty]:
        """Like `fetch`. An index has only the properties that were in its dumps."""

    def fetch(self, qids: Collection[str]) -> Mapping[str, Entity]:
        """Items under the id asked for; after a merge `Entity.qid` differs. An id that does not exist is left out.

        Raises `SourceUnavailableError` if the source could not be asked.
        """

    def count_people(self) -> int:
        """How many people the source holds."""

    def count_bearers(self, word: str) -> float:
        """How many people have a word of `entities.names.folding.words` in a name. It may be an estimate."""

    def count_citizens(self, country: str, word: str = "") -> int | None:
        """How many people have this citizenship, and the word if one is given. None where that is dear to tell."""

    def count_holders(self, qid: str) -> int | None:
        """How many people have this occupation, or None where the source cannot tell cheaply."""

    def close(self) -> None: ...


# Told how much of some work is done, and the total if known.
Progress = Callable[[int, int | None], None]
