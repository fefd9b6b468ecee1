"""What review hands to the bot, and what the bot hands back."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from catalogues.names.naming import Corrections, Naming, answered
from catalogues.record import CatalogueInfo, Record
from entities.properties import OCCUPATION, Kind
from entities.statement import Snak, Statement
from entities.values import ItemValue, Value
from linker.terms.keys import term_key
from review.model.attestation import Attestation


class Term(Struct, frozen=True, omit_defaults=True):
    """A text in a row that stands for an item."""

    kind: Kind
    text: str
    qid: str = ""  # empty while it waits for a decision
    label: str = ""
    written: str = ""  # see `Ranking.written`


def linked_statements(record: Record, terms: Sequence[Term]) -> tuple[Statement, ...]:
    """The record's statements, with its terms in place of its texts. A text that has no term is left out."""
    items: dict[tuple[Kind, str], list[ItemValue]] = {}
    for term in terms:
        items.setdefault((term.kind, term.written or term.text), []).append(ItemValue(term.text, term.qid, term.label))

    def linked(kind: Kind, value: Value) -> Sequence[Value]:
        if not isinstance(value, ItemValue) or value.qid:
            return [value]
        if kind != OCCUPATION.kind:
            return items.get((kind, value.text), ())
        # A cell of occupations is split into terms whose texts need not stand in it.
        found = [one for (own_kind, _), own in items.items() if own_kind == kind for one in own]
        is_only_cell = len(record.texts(OCCUPATION.id)) == 1
        return found if is_only_cell else [one for one in found if term_key(one.text) in term_key(value.text)]

    statements: list[Statement] = []
    for statement in record.statements:
        if not (statement.qualifiers or isinstance(statement.value, ItemValue)):
            statements.append(statement)
            continue
        qualifiers = tuple([Snak(one.prop, new) for one in statement.qualifiers for new in linked(one.kind, one.value)])
        for value in linked(statement.kind, statement.value):
            statements.append(replace(statement, value=value, qualifiers=qualifiers))
    return tuple(statements)


class Approval(Struct, frozen=True):
    """A person's row with a standing decision to link or create."""

    id: str  # stable while the facts that identify the row stay the same
    catalogue: CatalogueInfo
    record: Record
    qid: str  # empty: approved as new
    statements: tuple[Statement, ...] = ()  # the record's, with their items; see `linked_statements`
    source_url: str = ""  # the newest reviewer's, else the row's own
    attestations: tuple[Attestation, ...] = ()  # of sensitive facts, with the values and sources that they have now
    changed: frozenset[str] = frozenset()  # the facts whose values changed after the decision
    rejected: frozenset[str] = frozenset()  # the candidates that the reviewer saw and did not choose
    reviewer: str = ""
    decision: int = 0  # the decision's number in the log; a later decision has a higher one
    decided: str = ""  # when, in ISO form
    label: str = ""  # the chosen item's, as the reviewer saw it; empty for a Q-id that was typed
    model_labelled: bool = False  # the choice, a term, the source or a sensitive fact rests on an example decision
    corrections: Corrections = Corrections()
    was_offered: bool = True  # False for a Q-id that the reviewer typed
    open_kinds: frozenset[Kind] = frozenset()  # those with a text that waits to be linked or decided
    skipped: frozenset[tuple[Kind, str]] = frozenset()  # the texts that a reviewer could not decide

    @property
    def sensitive(self) -> frozenset[str]:
        return frozenset(one.fact for one in self.attestations)

    @property
    def naming(self) -> Naming:
        return answered(self.record.name_cells, self.corrections)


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
    fate: str = "standing"  # or: reverted, undone, taken back, merged, deleted
