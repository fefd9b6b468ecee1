"""What the journal and the review say about a row or an item, held in memory for one run."""

from collections import defaultdict
from collections.abc import Iterable

from bot.journal.edits import UNSETTLED, WITHOUT_EFFECT, Edit, EditState, Fate
from entities.statement import Statement
from review.model.approval import Approval

_DISTINCT_DATATYPES = ("external-id", "commonsMedia", "url")


class History:
    def __init__(self, edits: Iterable[Edit], approvals: Iterable[Approval]) -> None:
        """`approvals` are those that stand now."""
        self.approved = {approval.id: approval for approval in approvals}
        self._linked_to: dict[str, list[Approval]] = defaultdict(list)
        for approval in self.approved.values():
            self._linked_to[approval.qid].append(approval)
        self._by_approval: dict[str, dict[str, Edit]] = defaultdict(dict)
        self._by_item: dict[str, dict[str, Edit]] = defaultdict(dict)
        self._by_value: dict[str, dict[str, Edit]] = defaultdict(dict)
        for edit in edits:
            self._file(edit)

    def add(self, edit: Edit) -> None:
        """Call it again when an edit has landed."""
        if edit.plan.removal and edit.state in (EditState.PLANNED, EditState.SAVED):
            for earlier in self.of_items(edit.qid):
                if not earlier.plan.removal:
                    earlier.lose(edit.plan.removal)
        self._file(edit)

    @property
    def rows(self) -> list[str]:
        """The ids of all rows that have an edit."""
        return list(self._by_approval)

    def of_row(self, id_: str) -> list[Edit]:
        return _in_effect(self._by_approval.get(id_, {}).values())

    def create_of(self, id_: str) -> Edit | None:
        return next((edit for edit in self.of_row(id_) if edit.is_create), None)

    def of_items(self, *qids: str) -> list[Edit]:
        return _in_effect(
            {marker: edit for qid in qids for marker, edit in self._by_item.get(qid, {}).items()}.values()
        )

    def linked_to(self, qid: str) -> list[Approval]:
        return self._linked_to.get(qid, []) if qid else []

    def giving(self, fact: Statement) -> list[Edit]:
        """The edits that add this identifier, file or address. Search may not show them yet."""
        edits = _in_effect(self._by_value.get(fact.key, {}).values())
        standing = (edit for edit in edits if edit.fate == Fate.STANDING)
        return [edit for edit in standing if any(one.key == fact.key for one in edit.plan.statements)]

    def unsettled(self, *qids: str) -> bool:
        return any(edit.state in UNSETTLED for edit in self.of_items(*qids))

    def written(self, approval: Approval, *qids: str) -> set[str]:
        """The keys of all that the bot has added to these items. A new decision may repeat what `undo` took back."""
        return {
            key
            for edit in self.of_items(*qids)
            if not (edit.fate == Fate.UNDONE and approval.decision > edit.decision and edit.approval == approval.id)
            for key in edit.plan.keys()  # noqa: SIM118
        }

    def taken_back(self, *qids: str) -> set[str]:
        """The keys of what the bot has itself removed from these items."""
        return {key for edit in self.of_items(*qids) if edit.plan.removal for key in edit.plan.removal.keys()}  # noqa: SIM118

    def _file(self, edit: Edit) -> None:
        self._by_approval[edit.approval][edit.marker] = edit
        for qid in filter(None, (edit.qid, edit.merged_into)):
            self._by_item[qid][edit.marker] = edit
        for fact in edit.plan.statements:
            if fact.value.datatype in _DISTINCT_DATATYPES:
                self._by_value[fact.key][edit.marker] = edit


def _in_effect(edits: Iterable[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.state not in WITHOUT_EFFECT]
