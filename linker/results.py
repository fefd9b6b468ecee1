"""What the linker answers. The workspace stores these by field name: add fields, never rename one."""

from enum import StrEnum
from math import floor

from msgspec import Struct

from catalogues.record import Record
from entities.properties import Kind

CANDIDATES_SHOWN = 5


def rounded(probability: float) -> float:
    """Down, so that a mention's probabilities never add up to more than 1, and 1 itself is never claimed."""
    return min(floor(probability * 10_000), 9_999) / 10_000


class Verdict(StrEnum):
    AGREES = "agrees"
    CLOSE = "close"
    UNKNOWN = "unknown"
    CONFLICTS = "conflicts"


class Suggestion(StrEnum):
    MATCH = "match"
    NEW = "new"
    UNSURE = "unsure"
    NOT_SEARCHED = "not-searched"


class Evidence(Struct, frozen=True, array_like=True, gc=False):
    field: str
    verdict: Verdict
    ours: str = ""
    theirs: str = ""

    def __str__(self) -> str:
        values = self.ours if self.ours == self.theirs else f"{self.ours or '?'} / {self.theirs or '?'}"
        return f"{self.field} {self.verdict} ({values})"


class Candidate(Struct, frozen=True, omit_defaults=True, gc=False):
    qid: str
    label: str
    probability: float
    description: str = ""
    evidence: tuple[Evidence, ...] = ()
    dates: str = ""  # "1918–2003"
    occupations: tuple[str, ...] = ()  # labels
    duplicate_of: str = ""  # another candidate that looks like the same person
    blocks_new: bool = False  # someone must look at this candidate before an item is created


class Ranking(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    mention: str
    suggestion: Suggestion
    candidates: tuple[Candidate, ...] = ()  # best first; what their probabilities leave to 1 is "none of these"
    note: str = ""  # for the reviewer: why it was not searched, or what is wrong with a supplied id
    resolved: bool = False  # a country or gender found in the built-in lists, which needs no review
    written: str = ""  # the table's text, where the mention is a part of it or adds for whom it stands


class Link(Struct, frozen=True):
    record: Record
    person: Ranking | None  # None in a table of occupations alone
    terms: tuple[Ranking, ...] = ()

    @property
    def was_searched(self) -> bool:
        rankings = (self.person, *self.terms) if self.person else self.terms
        return all(ranking.suggestion != Suggestion.NOT_SEARCHED for ranking in rankings)
