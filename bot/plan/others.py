"""What other rows and other items say against an edit: a person who may be there already, a value that is taken."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.journal.edits import Edit, Journal
from bot.journal.history import History
from bot.plan.background import Background
from bot.plan.checks import as_candidate
from bot.plan.constraints import must_be_distinct
from bot.plan.edit import Doubt, Plan
from entities.item import Item, item_from_entity
from entities.statement import Statement
from entities.values import ExternalId
from linker.people.rows import Tie
from review.model.approval import Approval, Held
from review.store.lookalikes import Lookalike, lookalikes_of

_ROW, _SHARED = "row:", ":shared"


class Twins(NamedTuple):
    joined: Edit | None  # the create of a row that is this person
    doubts: list[Doubt]
    told_apart: set[str]  # items that a reviewer has said are other people's


def row_doubt(id_: str) -> str:
    """The key of the doubt that a row is the person of this one."""
    return f"{_ROW}{id_}"


def advice(doubt: Doubt) -> str:
    """How a reviewer answers a doubt that has no candidate to choose."""
    if doubt.key.endswith(_SHARED):
        return "If both rows are this person, choose the item again."
    if doubt.key.startswith(_ROW) and not doubt.candidate:
        return (
            "If they are two people, say new again for each. If they are one, say new for only one row: "
            "the other is offered its item once that exists."
        )
    return ""


class Others:
    def __init__(self, journal: Journal, history: History, read_item: Callable[[str], Item | None] | None) -> None:
        """`read_item` is None in a rehearsal, where an item of the wiki is no candidate for the review."""
        self._journal, self._history, self._read_item = journal, history, read_item

    def twins(self, approval: Approval) -> Twins:
        """For a row that was approved as new."""
        doubts, told_apart = [], set()
        for other in self._lookalikes(approval):
            theirs, edit = self._history.approved.get(other.id), self._history.create_of(other.id)
            if theirs and theirs.qid:
                if theirs.qid not in approval.rejected:
                    reason = f"{theirs.qid} was chosen for '{other.name}', {other.place} ({other.reason})"
                    doubts.append(self._doubt(f"{row_doubt(other.id)}:{theirs.qid}", reason, theirs.qid))
                continue
            # Whoever passed over that candidate could not know that it was made for this very row, before an edit.
            is_rejected = edit is not None and edit.qid_now in approval.rejected and other.tie is not Tie.CORRECTED
            if other.tie is Tie.JOINED and not is_rejected:
                if edit:
                    return Twins(edit, [], set())
            elif edit and (is_rejected or self._has_seen(approval, row_doubt(other.id), edit.marker)):
                told_apart.add(edit.qid_now)
            elif edit and edit.qid:
                reason = f"{edit.qid_now} was created for '{other.name}', {other.place} ({other.reason})"
                doubts.append(self._doubt(row_doubt(other.id), reason, edit.qid_now))
            elif edit or theirs:
                reason = f"this may be '{other.name}', {other.place}, who is also to be created ({other.reason})"
                doubts.append(Doubt(row_doubt(other.id), reason, is_about_rows=True))
        return Twins(None, doubts, told_apart)

    def sharing(self, approval: Approval) -> Iterator[Doubt]:
        """One list seldom has a person twice, and a father and a son are easily given one item."""
        rivals = [
            one
            for one in self._history.linked_to(approval.qid)
            if one.id != approval.id and one.catalogue.name == approval.catalogue.name
        ]
        joined = {one.id for one in self._lookalikes(approval) if one.tie is Tie.JOINED} if rivals else ()
        for one in rivals:
            if one.id not in joined and not self._has_seen(approval, f"{row_doubt(one.id)}:{approval.qid}"):
                reason = f"'{one.record.name}', row {one.record.row} of the same table, was given {approval.qid} too"
                yield Doubt(f"{approval.qid}{_SHARED}", reason, is_about_rows=True)

    def without_taken_values(self, plan: Plan, approval: Approval, background: Background) -> tuple[Plan, list[Doubt]]:
        """Holds an identifier, or another value that must be distinct, which some other item has."""
        pairs = [(one.prop, one.value.text) for one in plan.statements if isinstance(one.value, ExternalId)]
        holders = background.holders(pairs) if pairs else {}
        kept, held, doubts = [], [], []
        for fact in plan.statements:
            found = holders.get((fact.prop, fact.value.text), []) if isinstance(fact.value, ExternalId) else []
            people = [person for person in found if person.qid not in (plan.qid, approval.qid)]
            if not (holder := people[0].qid if people else self._given_before(fact, plan, background)):
                kept.append(fact)
                continue
            reason = f"{holder} already has the {fact.name} {fact}"
            held.append(Held(fact.name, reason, "Correct it in the table, or have the items merged."))
            if people and holder not in approval.rejected:
                doubts.append(Doubt(holder, reason, as_candidate(item_from_entity(people[0]))))
        return replace(plan, statements=tuple(kept), held=(*plan.held, *held)), doubts

    def _given_before(self, fact: Statement, plan: Plan, background: Background) -> str:
        edits = [edit for edit in self._history.giving(fact) if not plan.qid or edit.qid_now != plan.qid]
        if edits and (isinstance(fact.value, ExternalId) or must_be_distinct(fact, background)):
            return edits[0].qid_now or f"the new item for '{edits[0].name}'"
        return ""

    def _doubt(self, key: str, reason: str, qid: str) -> Doubt:
        item = self._read_item(qid) if self._read_item else None
        if self._read_item and not item:
            reason += ", but it has been deleted, or is not in the index"
        return Doubt(key, reason, as_candidate(item) if item else None, is_about_rows=True)

    def _has_seen(self, approval: Approval, *keys: str) -> bool:
        return any(self._journal.has_seen(approval, key) for key in keys)

    def _lookalikes(self, approval: Approval) -> list[Lookalike]:
        return lookalikes_of(self._journal.db, [approval.id])[approval.id]
