"""Decides what to do with one approved row. Every way of showing or making an edit starts here."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.journal.edits import Edit, EditState, Fate, Journal
from bot.journal.history import History
from bot.journal.outcomes import RowState
from bot.plan.checks import as_candidate
from bot.plan.compare import compare
from bot.plan.constraints import within_constraints
from bot.plan.description.describe import with_descriptions
from bot.plan.edit import Doubt, Plan
from bot.plan.name_items import with_name_items
from bot.plan.others import Others
from bot.plan.planned import Planned, stopped, waiting_for
from bot.plan.take_back import own_descriptions
from bot.plan.view import View
from bot.plan.wanted import as_new_item, wanted, why_not_at_all
from catalogues.record import Record
from entities.item import Item
from entities.properties import BIRTH
from entities.source import SourceUnavailableError
from linker.people.rows import bears_a_name
from review.model.approval import Approval
from review.model.sensitive import is_within_a_life, may_be_alive


class Planner:
    def __init__(
        self,
        journal: Journal,
        history: History,
        view: View,
        read_item: Callable[[str], Item | None],
        is_rehearsal: bool,
    ) -> None:
        self.history = history
        self._journal = journal
        self._read_item = read_item
        self._live, self._background = view.live, view.background
        self._is_rehearsal = is_rehearsal
        self._others = Others(journal, history, None if is_rehearsal else read_item)

    def plan(self, approval: Approval) -> Planned:
        """Raises `SourceUnavailableError` if a check could not be made."""
        if waiting := waiting_for(approval, self.history.of_row(approval.id)):
            return waiting
        if obstacle := why_not_at_all(approval) or (self._live and self._live.why_not_here(approval)):
            return stopped(approval, RowState.HELD, *obstacle)
        if approval.qid:
            qid = self._live.reader.ids.to_wiki(approval.qid) if self._live else approval.qid
            return self._update(approval, qid, is_linked=True)
        created = self.history.create_of(approval.id)
        return self._update(approval, created.qid_now) if created else self._create_once(approval)

    def with_doubts(self, planned: Planned, doubts: list[Doubt]) -> Planned:
        """Sends the row back, unless the reviewer has seen all of these."""
        approval = planned.approval
        unseen = {doubt.key: doubt for doubt in doubts if not self._journal.has_seen(approval, doubt.key)}
        if not unseen:
            return planned
        reason = "; ".join(doubt.reason for doubt in unseen.values())
        if self._is_rehearsal and not all(doubt.is_about_rows for doubt in unseen.values()):
            return stopped(approval, RowState.HELD, reason, "Nothing is sent back to review from a rehearsal.")
        back = stopped(approval, RowState.SENT_BACK, reason, "Review gets the row back once, to confirm or change.")
        return replace(back, doubts=tuple(unseen.values()))

    def _create_once(self, approval: Approval) -> Planned:
        twins = self._others.twins(approval)
        if edit := twins.joined:
            return self._update(approval, edit.qid_now) if edit.qid else _waiting_for_twin(approval, edit)
        plan, doubts = wanted(approval), list[Doubt]()
        held_before = len(plan.held)
        if not as_new_item(plan, approval).holds_person:
            if self._live:
                plan, doubts = self._live.with_verified_article(self._live.with_current_values(plan), approval)
            plan, more = self._checked(with_name_items(plan, approval, None, self._background), approval, None)
            doubts += more
        look_again = len(plan.held) > held_before
        plan = as_new_item(plan, approval)
        if plan.holds_person:
            return self.with_doubts(Planned(approval, RowState.HELD, plan, look_again=look_again), doubts)
        plan = with_descriptions(plan, approval, None, {}, self._background.things)
        planned = self.with_doubts(
            Planned(approval, RowState.READY, plan, look_again=look_again), twins.doubts + doubts
        )
        if self._live and planned.state == RowState.READY:
            newcomers = [one for one in self._live.newcomers(approval) if one.key not in twins.told_apart]
            return self.with_doubts(planned, newcomers)
        return planned

    def _checked(self, plan: Plan, approval: Approval, item: Item | None) -> tuple[Plan, list[Doubt]]:
        plan, doubts = self._others.without_taken_values(plan, approval, self._background)
        return within_constraints(plan, item, self._background), doubts

    def _update(self, approval: Approval, qid: str, is_linked: bool = False) -> Planned:
        item = self._read_item(qid)
        if item is None:
            return self._missing(approval, qid, is_linked)
        earlier = self.history.of_items(qid, item.qid)
        if waiting := waiting_for(approval, earlier):
            return waiting
        if item.is_whole and any(edit.qid == item.qid and edit.revision > item.revision for edit in earlier):
            raise SourceUnavailableError(f"the wiki still shows {item.qid} as it was before the bot's last edit")
        for edit in earlier:
            # Neither an index nor a dry run shows the bot's own edits.
            if edit.state == EditState.PLANNED or (not item.is_whole and edit.fate == Fate.STANDING):
                item = edit.plan.applied_to(item)
        is_other = not item.may_be_a_person or (is_linked and not _bears_name(approval, item))
        if is_other and (mismatch := self._mismatch(approval, item)).state != RowState.READY:
            return mismatch
        return self._additions(approval, item, earlier, qid)

    def _additions(self, approval: Approval, item: Item, earlier: list[Edit], qid: str) -> Planned:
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
        wish = with_name_items(wish, approval, item, self._background)
        if not any(edit.is_create and edit.approval == approval.id for edit in earlier) and not self._is_heir(earlier):
            wish = replace(wish, labels={code: text for code, text in wish.labels.items() if code not in item.labels})
        written = self.history.written(approval, qid, item.qid)
        own = [edit.plan for edit in earlier if edit.fate != Fate.UNDONE]
        plan, doubts = compare(wish, item, written, own)
        adds_more_than_references = plan.statements or plan.aliases or plan.article
        if self._live and adds_more_than_references and (removed := self._live.reader.removed(item.qid)):
            plan, doubts = compare(wish, item, written | (removed - self.history.taken_back(qid, item.qid)), own)
        held_before = len(plan.held)
        if self._live:
            plan, more = self._live.with_verified_article(plan, approval)
            doubts += more
        plan, more = self._checked(plan, approval, item)
        look_again = len(wish.held) > len(offline.held) or len(plan.held) > held_before
        described = own_descriptions(earlier)
        undone = {key.partition("=")[2]: "" for key in written if key.startswith("description=")}
        plan = with_descriptions(plan, approval, item, undone | described, self._background.things)
        if not plan.changes_something:
            return self.with_doubts(
                Planned(approval, RowState.COMPLETE, plan, item, look_again=look_again), doubts + more
            )
        doubts += [*more, *self._others.sharing(approval)]
        return self.with_doubts(Planned(approval, RowState.READY, plan, item, look_again=look_again), doubts)

    def _is_heir(self, earlier: list[Edit]) -> bool:
        """Whether the item was made for a row that no longer stands. Two rows must not take turns at its label."""
        return any(edit.is_create and edit.approval not in self.history.approved for edit in earlier)

    def _missing(self, approval: Approval, qid: str, is_linked: bool) -> Planned:
        if not self._live:
            return stopped(approval, RowState.HELD, f"{qid} is not in the index", "Plan without --index.")
        if is_linked:
            remedy = "Check 'wiki' in the settings. If the item was deleted, decide the row again."
            return stopped(approval, RowState.HELD, f"{qid} does not exist on this wiki", remedy)
        reason = f"{qid} was created for this person and has been deleted, so it is not created again"
        return stopped(approval, RowState.HELD, reason, "Read the deletion log. An administrator can restore it.")

    def _mismatch(self, approval: Approval, item: Item) -> Planned:
        """A Q-id may have been mistyped, and on another wiki the same one is something else."""
        what = "whose name is not the row's" if item.may_be_a_person else "which is not a person"
        reason = f"on this wiki {item.qid} is '{item.label}', {what}"
        if not item.may_be_a_person or (approval.label and approval.label not in item.names):
            remedy = "Check 'wiki' in the settings. If it is right, link and decide the row again."
            return stopped(approval, RowState.HELD, reason, remedy)
        doubt = Doubt(f"{item.qid}:name", reason, as_candidate(item))
        return self.with_doubts(Planned(approval, RowState.READY, Plan()), [doubt])


def _bears_name(approval: Approval, item: Item) -> bool:
    """The reviewer may have chosen an item under a maiden name or a pseudonym, so the label they saw counts."""
    seen = approval.label if approval.was_offered else ""
    if (seen and seen in item.names) or bears_a_name(approval.record, item.names):
        return True
    return bool(seen) and bears_a_name(Record(0, name=seen), item.names)


def _waiting_for_twin(approval: Approval, edit: Edit) -> Planned:
    reason = f"this is '{edit.name}' (row {edit.record.row} of {edit.catalogue}), whose item is not there yet"
    return stopped(approval, RowState.WAITING, reason, "The row is looked at again once that item exists.")
