"""Decides what to do with one approved row. Every way of showing or making an edit starts here."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.journal.edits import UNSETTLED, Edit, EditState, Fate, Journal
from bot.journal.history import History, Twin
from bot.journal.outcomes import RowState
from bot.plan.checks import LiveChecks, as_candidate
from bot.plan.compare import compare
from bot.plan.edit import Doubt, Plan
from bot.plan.names import share_a_name
from bot.plan.wanted import as_new_item, wanted, why_not_at_all
from entities.item import Item
from entities.properties import BIRTH
from entities.source import SourceUnavailableError
from review.model.approval import Approval
from review.model.sensitive import is_within_a_life, may_be_alive


class Planned(Struct, frozen=True):
    approval: Approval
    state: RowState
    plan: Plan
    item: Item | None = None
    doubts: tuple[Doubt, ...] = ()  # why it goes back to review
    look_again: bool = False  # a fact is held for a reason that lies on the wiki, and may pass


class Planner:
    def __init__(
        self,
        journal: Journal,
        history: History,
        read_item: Callable[[str], Item | None],
        live: LiveChecks | None = None,
        is_rehearsal: bool = False,
    ) -> None:
        """Without `live`, nothing is searched or verified."""
        self.history = history
        self._journal = journal
        self._read_item = read_item
        self._live = live
        self._is_rehearsal = is_rehearsal

    def plan(self, approval: Approval) -> Planned:
        """Raises `SourceUnavailableError` if a check could not be made."""
        own = self.history.of_row(approval)
        if waiting := next(filter(None, (_waiting_for(approval, edit) for edit in own)), None):
            return waiting
        if obstacle := why_not_at_all(approval) or (self._live and self._live.why_not_here(approval)):
            return stopped(approval, RowState.HELD, *obstacle)
        if approval.qid:
            qid = self._live.reader.ids.to_wiki(approval.qid) if self._live else approval.qid
            return self._update(approval, qid, is_linked=True)
        created = next((edit for edit in own if edit.is_create), None)
        return self._update(approval, created.qid_now) if created else self._create_once(approval)

    def with_doubts(self, planned: Planned, doubts: list[Doubt]) -> Planned:
        """Sends the row back, unless the reviewer has seen all of these."""
        approval = planned.approval
        unseen = {doubt.key: doubt for doubt in doubts if not self._journal.has_seen(approval, doubt.key)}
        if not unseen:
            return planned
        reason = "; ".join(doubt.reason for doubt in unseen.values())
        if self._is_rehearsal:
            return stopped(approval, RowState.HELD, reason, "Nothing is sent back to review from a rehearsal.")
        back = stopped(approval, RowState.SENT_BACK, reason, "Review gets the row back once, to confirm or change.")
        return replace(back, doubts=tuple(unseen.values()))

    def _create_once(self, approval: Approval) -> Planned:
        doubts = []
        for twin in self.history.twins(approval):
            edit = twin.edit
            is_rejected = edit.qid_now in approval.rejected
            if self._journal.has_seen(approval, edit.marker) or (is_rejected and not twin.row_is_gone):
                continue
            if not edit.qid:
                return _waiting_for_twin(approval, edit)
            if twin.is_sure and not is_rejected:
                return self._update(approval, edit.qid_now)
            doubts.append(self._doubt_about(twin))
        planned = self._create(approval, search=not doubts)
        return planned if planned.state == RowState.HELD else self.with_doubts(planned, doubts)

    def _doubt_about(self, twin: Twin) -> Doubt:
        edit, item = twin.edit, self._read_item(twin.edit.qid_now)
        row = "an earlier row" if twin.row_is_gone else f"row {edit.record.row}"
        reason = f"{edit.qid_now} was created for '{edit.name}', {row} of {edit.catalogue}"
        if item is None and self._live:
            reason += ", and has been deleted"
        return Doubt(edit.marker, reason, as_candidate(item) if item else None)

    def _create(self, approval: Approval, search: bool) -> Planned:
        plan, doubts = wanted(approval), list[Doubt]()
        held_before = len(plan.held)
        if self._live and not as_new_item(plan, approval).holds_person:
            plan, doubts = self._live.with_verified_article(self._live.with_current_values(plan), approval)
        look_again = len(plan.held) > held_before
        plan = as_new_item(plan, approval)
        if self._live and search and not plan.holds_person:
            doubts += self._live.newcomers(approval)
        state = RowState.HELD if plan.holds_person else RowState.READY
        return self.with_doubts(Planned(approval, state, plan, look_again=look_again), doubts)

    def _update(self, approval: Approval, qid: str, is_linked: bool = False) -> Planned:
        item = self._read_item(qid)
        if item is None:
            return self._missing(approval, qid, is_linked)
        earlier = self.history.of_items(qid, item.qid)
        if waiting := next(filter(None, (_waiting_for(approval, edit) for edit in earlier)), None):
            return waiting
        if item.is_whole and any(edit.qid == item.qid and edit.revision > item.revision for edit in earlier):
            raise SourceUnavailableError(f"the wiki still shows {item.qid} as it was before the bot's last edit")
        for edit in earlier:
            # Neither an index nor a dry run shows the bot's own additions.
            if edit.state == EditState.PLANNED or (not item.is_whole and edit.fate == Fate.STANDING):
                item = edit.plan.applied_to(item)
        is_other = not item.is_person or (is_linked and not _bears_name(approval, item))
        if is_other and (mismatch := self._mismatch(approval, item)).state != RowState.READY:
            return mismatch
        return self._additions(approval, item, self.history.written(approval, qid, item.qid))

    def _additions(self, approval: Approval, item: Item, written: set[str]) -> Planned:
        births = item.dates(BIRTH.id)
        is_young = any(not item.is_dead and is_within_a_life(birth.years[1]) for birth in births)
        if is_young and not may_be_alive(approval.record):
            # Without this, the row's dates would lift the care that a living person is owed.
            reason = f"the row is about someone long dead, but {item.qid} was born in {births[0]} and may be alive"
            doubt = Doubt(f"{item.qid}:alive", reason)
            return self.with_doubts(stopped(approval, RowState.HELD, reason, "Correct the link or the dates."), [doubt])
        wish = offline = wanted(approval, item.is_dead or bool(births and not is_young))
        if self._live:
            wish = self._live.with_current_values(wish)
        plan, doubts = compare(wish, item, written)
        adds_more_than_references = plan.statements or plan.aliases or plan.article
        if self._live and adds_more_than_references and (removed := self._live.reader.removed(item.qid)):
            plan, doubts = compare(wish, item, written | removed)
        held_before = len(plan.held)
        if self._live:
            plan, more = self._live.with_verified_article(plan, approval)
            doubts += more
        look_again = len(wish.held) > len(offline.held) or len(plan.held) > held_before
        state = RowState.READY if plan.changes_something else RowState.COMPLETE
        return self.with_doubts(Planned(approval, state, plan, item, look_again=look_again), doubts)

    def _missing(self, approval: Approval, qid: str, is_linked: bool) -> Planned:
        if not self._live:
            return stopped(approval, RowState.HELD, f"{qid} is not in the index", "Plan without --index.")
        if is_linked:
            remedy = "Check 'wiki' in the settings. If the item was deleted, decide the row again."
            return stopped(approval, RowState.HELD, f"{qid} does not exist on this wiki", remedy)
        reason = f"{qid} was created for this person and has been deleted, so it is not created again"
        return stopped(approval, RowState.HELD, reason, "Read the deletion log. An administrator can restore it.")

    def _mismatch(self, approval: Approval, item: Item) -> Planned:
        """On another wiki, the same Q-id is something else."""
        what = "whose name is not the row's" if item.is_person else "which is not a person"
        reason = f"on this wiki {item.qid} is '{item.label}', {what}"
        if approval.label or not item.is_person:
            remedy = "Check 'wiki' in the settings. If it is right, link and decide the row again."
            return stopped(approval, RowState.HELD, reason, remedy)
        doubt = Doubt(f"{item.qid}:name", reason, as_candidate(item))
        return self.with_doubts(Planned(approval, RowState.READY, Plan()), [doubt])


def _bears_name(approval: Approval, item: Item) -> bool:
    """The reviewer may have chosen a maiden name or a pseudonym, so the label that they saw counts too."""
    record = approval.record
    if approval.label and approval.label in item.names:
        return True
    return share_a_name((record.name, *record.other_names, approval.label), item.names)


def stopped(approval: Approval, state: RowState, reason: str, remedy: str) -> Planned:
    return Planned(approval, state, Plan(approval.qid).withheld(reason, remedy))


def _waiting_for(approval: Approval, edit: Edit) -> Planned | None:
    if edit.state in UNSETTLED:
        reason = f"it is not yet known what became of the edit {edit.marker}"
        return stopped(approval, RowState.WAITING, reason, "The next run looks for it, and sends nothing twice.")
    if edit.state == EditState.HANDED_OVER:
        reason = f"an edit for this person was handed over to QuickStatements in batch {edit.batch}"
        remedy = f"Run those commands, or take them back with 'minoritybot plan --release {edit.batch}'."
        return stopped(approval, RowState.HANDED_OVER, reason, remedy)
    return None


def _waiting_for_twin(approval: Approval, edit: Edit) -> Planned:
    reason = f"this may be '{edit.name}' (row {edit.record.row} of {edit.catalogue}), whose item is not there yet"
    return stopped(approval, RowState.WAITING, reason, "The row is looked at again once that item exists.")
