"""What planning a row comes to."""

from msgspec import Struct

from bot.journal.edits import UNSETTLED, Edit, EditState
from bot.journal.outcomes import RowState
from bot.plan.edit import Doubt, Leftover, Plan
from entities.item import Item
from review.model.approval import Approval


class TakeBack(Struct, frozen=True):
    """What the bot wrote on one item for a row, and the review no longer says."""

    row: Approval  # for a row that is not approved, only who it is
    qid: str
    stale: Plan
    reason: str
    is_unwanted_item: bool = False  # the bot made the item, and it should not exist


class Planned(Struct, frozen=True):
    approval: Approval
    state: RowState
    plan: Plan
    item: Item | None = None
    doubts: tuple[Doubt, ...] = ()  # why it goes back to review
    look_again: bool = False  # a fact is held for a reason that lies on the wiki, and may pass
    take_back: TakeBack | None = None
    leftovers: tuple[Leftover, ...] = ()  # of a take-back: what the bot may not remove


def stopped(approval: Approval, state: RowState, reason: str, remedy: str) -> Planned:
    return Planned(approval, state, Plan(approval.qid).withheld(reason, remedy))


def waiting_for(approval: Approval, edits: list[Edit]) -> Planned | None:
    """Nothing is planned beside an edit whose outcome is open."""
    for edit in edits:
        if edit.state in UNSETTLED:
            reason = f"it is not yet known what became of the edit {edit.marker}"
            return stopped(approval, RowState.WAITING, reason, "The next run looks for it, and sends nothing twice.")
        if edit.state == EditState.HANDED_OVER:
            reason = f"an edit for this person was handed over to QuickStatements in batch {edit.batch}"
            remedy = f"Run those commands, or take them back with 'minoritybot plan --release {edit.batch}'."
            return stopped(approval, RowState.HANDED_OVER, reason, remedy)
    return None
