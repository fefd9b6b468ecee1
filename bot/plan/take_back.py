"""Finds what the bot has written and the review no longer says, and plans its removal.

Only a person's word is a cause: another decision, an edited cell, an approval that has ended, `do_not_publish`.
A row that has vanished, or is open or disputed, keeps what was written for it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.journal.edits import Edit, EditState, Fate
from bot.journal.history import History
from bot.journal.outcomes import RowState
from bot.plan.edit import BUILT_ON, TO_REMOVE, Leftover, Plan
from bot.plan.planned import Planned, TakeBack, stopped, waiting_for
from bot.plan.stale import stale_parts
from bot.plan.traces import removable
from bot.plan.view import Fetch
from bot.plan.wording import removals
from catalogues.record import CatalogueInfo
from entities.item import Item
from entities.live.id_map import IdMap
from entities.properties import INSTANCE_OF
from entities.statement import Reference, Statement
from linker.people.rows import Tie
from review.model.approval import Approval
from review.model.entry import Entry
from review.store.counts import State
from review.store.entries import entries_by_id
from review.store.lookalikes import lookalikes_of
from workspace.folder import Workspace

_WITHHELD = "the row is marked do_not_publish"
_MARKED = "SELECT id FROM records WHERE hold != '' AND hold = 'own'"  # the first test lets SQLite use its index
_ON_THE_WIKI = (Fate.STANDING, Fate.REVERTED, Fate.MERGED)


def take_backs(workspace: Workspace, history: History, fetch: Fetch) -> list[TakeBack]:
    return list(_Finder(workspace, history, fetch).all())


def plan_take_back(order: TakeBack, item: Item | None, history: History) -> Planned:
    """From an index, which shows no references, it is assumed that nobody has built on anything."""
    if waiting := waiting_for(order.row, history.of_items(order.qid)):
        return replace(waiting, take_back=order)
    if item is None:
        return Planned(order.row, RowState.COMPLETE, Plan(order.qid), take_back=order)
    removal, built_on = removable(order.stale, item) if item.is_whole else (order.stale, [])
    leftovers = [Leftover(item.qid, f"{fact.name} ({fact.prop}): {fact}", BUILT_ON) for fact in built_on]
    if order.is_unwanted_item and item.qid == order.qid:
        leftovers.append(Leftover(item.qid, "", order.reason))
    plan = Plan(item.qid, order.stale.language, removal=removal if removal.changes_something else None)
    state = RowState.READY if plan.removal else RowState.COMPLETE
    return Planned(order.row, state, plan, item, take_back=order, leftovers=tuple(leftovers))


def still_to_remove(plan: Plan) -> list[Leftover]:
    return [Leftover(plan.qid, part, TO_REMOVE) for part in removals(plan)]


def after_take_back(approval: Approval) -> Planned:
    return stopped(
        approval, RowState.WAITING, "something that was written for it must be taken back first", "See above."
    )


class _Finder:
    def __init__(self, workspace: Workspace, history: History, fetch: Fetch) -> None:
        self._db, self._history, self._fetch = workspace.db, history, fetch
        self._ids = IdMap(workspace.settings.id_map)
        self._unapproved = entries_by_id(self._db, [id_ for id_ in history.rows if id_ not in history.approved])
        marked = entries_by_id(self._db, [id_ for (id_,) in self._db.execute(_MARKED)])
        self._marked = marked.keys()
        self._marked_items = {self._ids.to_wiki(one.decision.qid) for one in marked.values() if one.decision}

    def all(self) -> Iterator[TakeBack]:
        for id_ in self._history.rows:
            by_item = defaultdict(list)
            for edit in self._history.of_row(id_):
                if edit.state == EditState.SAVED and edit.fate in _ON_THE_WIKI and not edit.plan.removal:
                    by_item[edit.qid_now].append(edit)
            for qid, edits in by_item.items():
                order = self._for(id_, qid, edits)
                if order and (order.stale.changes_something or order.is_unwanted_item):
                    yield order

    def _for(self, id_: str, qid: str, edits: list[Edit]) -> TakeBack | None:
        if approval := self._history.approved.get(id_):
            if self._is_about(approval, qid, edits):
                return self._partly(approval, qid, edits)
            return self._wholly(approval, qid, edits, f"the row is now {approval.qid or 'a new person'}")
        entry = self._unapproved[id_]
        heirs = [one.id for one in lookalikes_of(self._db, [id_])[id_] if _inherits(entry, one.tie)]
        if qid in self._marked_items or not self._marked.isdisjoint([id_, *heirs]):
            return self._wholly(_who(entry), qid, edits, _WITHHELD)
        if entry.state == State.SKIPPED:
            return self._wholly(_who(entry), qid, edits, "its reviewer has withdrawn the decision")
        for heir in filter(None, map(self._history.approved.get, heirs)) if entry.retired else ():
            if heir.qid and self._ids.to_wiki(heir.qid) == qid:
                return self._partly(heir, qid, edits)
        return None

    def _is_about(self, approval: Approval, qid: str, edits: list[Edit]) -> bool:
        if any(edit.decision == approval.decision for edit in edits):
            return True
        if not approval.qid:
            joined = [one.id for one in lookalikes_of(self._db, [approval.id])[approval.id] if one.tie is Tie.JOINED]
            creates = map(self._history.create_of, (approval.id, *joined))
            return any(edit and edit.qid_now == qid for edit in creates)
        chosen = self._ids.to_wiki(approval.qid)
        if chosen in (qid, *(edit.qid for edit in edits)):
            return True
        items = self._fetch([chosen, qid])  # one may have been merged into the other
        return len(items) == 2 and items[chosen].qid == items[qid].qid

    def _partly(self, approval: Approval, qid: str, edits: list[Edit]) -> TakeBack:
        rows = [approval, *(one for one in self._rows_on(qid) if one.id != approval.id)]
        stale = self._joined([stale_parts(edit, rows) for edit in edits], qid)
        return TakeBack(approval, qid, stale, "the row or its review no longer says so")

    def _wholly(self, row: Approval, qid: str, edits: list[Edit], reason: str) -> TakeBack:
        others = [] if reason == _WITHHELD else [one for one in self._rows_on(qid) if one.id != row.id]
        stale = self._joined([stale_parts(edit, others) for edit in edits], qid)
        is_unwanted = not others and any(edit.is_create and not edit.merged_into for edit in edits)
        if any(edit.is_create for edit in edits):
            # An item keeps its name and "human" until it is deleted, or nobody could tell what is to go.
            facts = tuple(fact for fact in stale.statements if fact.prop != INSTANCE_OF.id)
            stale = replace(stale, labels={}, statements=facts)
        return TakeBack(row, qid, stale, reason, is_unwanted)

    def _rows_on(self, qid: str) -> list[Approval]:
        """The approved rows whose person this item is."""
        history = self._history
        rows = {one.id: one for one in history.linked_to(self._ids.from_wiki(qid))}
        for edit in history.of_items(qid):
            approval = history.approved.get(edit.approval)
            if approval and not approval.qid and (edit.is_create or edit.decision == approval.decision):
                rows[approval.id] = approval
        return list(rows.values())

    def _joined(self, plans: Sequence[Plan], qid: str) -> Plan:
        """As one plan. A statement has every reference that the bot gave it, so that none passes for another's."""
        if not any(plan.changes_something for plan in plans):
            return Plan()
        edits = self._history.of_items(qid)
        added: dict[object, tuple[Reference, ...]] = defaultdict(tuple)
        for fact in (fact for edit in edits for fact in edit.plan.sourced):
            added[fact.prop, fact.value.plain] += fact.references
        statements = tuple(_citing(fact, added) for plan in plans for fact in plan.statements)
        own = {(fact.prop, fact.value.plain) for fact in statements}
        is_described = any(plan.descriptions for plan in plans) or any(map(_is_described, statements))
        return Plan(
            qid,
            plans[-1].language,
            labels={code: text for plan in plans for code, text in plan.labels.items()},
            # The next edit describes the person anew, from what is left.
            descriptions=own_descriptions(edits) if is_described else {},
            aliases=tuple(alias for plan in plans for alias in plan.aliases),
            article=next((plan.article for plan in plans if plan.article), None),
            statements=statements,
            sourced=tuple(one for plan in plans for one in plan.sourced if (one.prop, one.value.plain) not in own),
            preferred=tuple(prop for plan in plans for prop in plan.preferred),
        )


def own_descriptions(edits: Sequence[Edit]) -> dict[str, str]:
    """The last that the bot gave an item, by language."""
    standing = (edit for edit in edits if edit.fate != Fate.UNDONE)
    return {code: text for edit in standing for code, text in edit.plan.descriptions.items()}


def _is_described(fact: Statement) -> bool:
    return fact.kind in ("birth", "death", "flourished", "occupation", "position", "field", "citizenship", "gender")


def _citing(fact: Statement, added: Mapping[object, tuple[Reference, ...]]) -> Statement:
    return replace(fact, references=(*fact.references, *added.get((fact.prop, fact.value.plain), ())))


def _inherits(entry: Entry, tie: Tie) -> bool:
    """Whether what is decided of a row with this tie is decided of this one."""
    return tie is Tie.JOINED or (tie is Tie.CORRECTED and entry.retired)


def _who(entry: Entry) -> Approval:
    last = entry.log[-1]
    return Approval(
        entry.id, CatalogueInfo(entry.catalogue), entry.record, "", reviewer=last.reviewer, decision=last.number
    )
