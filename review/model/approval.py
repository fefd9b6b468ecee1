"""What review hands to the bot, and what the bot hands back."""

from collections.abc import Callable

from msgspec import Struct

from catalogues.record import CatalogueInfo, Record
from entities.entity import Kind


class Term(Struct, frozen=True):
    kind: Kind
    text: str
    qid: str = ""  # empty while it waits for a decision
    label: str = ""


class Approval(Struct, frozen=True):
    """A person's row with a standing decision to link or create."""

    id: str  # stable while the facts that identify the row stay the same
    catalogue: CatalogueInfo
    record: Record
    qid: str  # empty: approved as new
    terms: tuple[Term, ...] = ()  # without those that a reviewer left out
    source_url: str = ""  # the reviewer's, else the row's own
    sensitive: frozenset[str] = frozenset()  # the facts approved by name, whose values have not changed since
    changed: frozenset[str] = frozenset()  # the record's fields whose values changed after the decision
    rejected: frozenset[str] = frozenset()  # the candidates that the reviewer saw and did not choose
    reviewer: str = ""
    decision: int = 0  # the decision's number in the log; a later decision has a higher one
    decided: str = ""  # when, in ISO form
    label: str = ""  # the chosen item's, as the reviewer saw it; empty for a Q-id that was typed
    model_labelled: bool = False  # the choice, a term, the source or a sensitive fact rests on an example decision


class Held(Struct, frozen=True):
    fact: str  # "person" when the whole edit waits
    reason: str
    remedy: str


class Preview(Struct, frozen=True):
    """An edit plan in words."""

    changes: tuple[str, ...] = ()
    held: tuple[Held, ...] = ()
    caveat: str = ""  # how the real edit may differ


Previewer = Callable[[Approval], Preview]


class Achievement(Struct, frozen=True):
    """One edit that reached the wiki."""

    date: str  # ISO, UTC
    catalogue: str
    name: str
    qid: str
    created: bool
    statements: int
    references: int
    reviewer: str
    fate: str = "standing"  # or: reverted, undone, merged, deleted
