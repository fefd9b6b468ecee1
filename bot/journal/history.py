"""What the journal says about a row, an item or a person, held in memory for one run."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator

from msgspec import Struct
from rapidfuzz.fuzz import token_sort_ratio

from bot.journal.edits import UNSETTLED, WITHOUT_EFFECT, Edit, EditState, Fate
from catalogues.identity import People
from catalogues.record import Record
from entities.names.folding import words
from review.model.approval import Approval

SIMILAR_NAME = 60


class Twin(Struct, frozen=True):
    """An earlier create that may be the same person."""

    edit: Edit
    is_sure: bool
    row_is_gone: bool


class History:
    def __init__(self, edits: Iterable[Edit], approved: Collection[str] | None = None) -> None:
        """`approved` has the ids of the rows that are approved now. A create for another id has lost its row."""
        self._approved = approved
        self._by_approval: dict[str, dict[str, Edit]] = defaultdict(dict)
        self._by_item: dict[str, dict[str, Edit]] = defaultdict(dict)
        self._creates: dict[str, Edit] = {}
        self._people: People[str] = People()
        self._orphans: dict[Hashable, list[Edit]] = defaultdict(list)
        for edit in edits:
            self.add(edit)

    def add(self, edit: Edit) -> None:
        """Call it again when a create has learnt its Q-id."""
        self._by_approval[edit.approval][edit.marker] = edit
        for qid in filter(None, (edit.qid, edit.merged_into)):
            self._by_item[qid][edit.marker] = edit
        if edit.is_create and edit.marker not in self._creates:
            self._creates[edit.marker] = edit
            self._people.add(edit.marker, edit.record)
            if self._has_lost_row(edit):
                for trace in _traces(edit.catalogue, edit.record):
                    self._orphans[trace].append(edit)

    def of_row(self, approval: Approval) -> list[Edit]:
        return _in_effect(self._by_approval.get(approval.id, {}).values())

    def of_items(self, *qids: str) -> list[Edit]:
        return _in_effect(
            {marker: edit for qid in qids for marker, edit in self._by_item.get(qid, {}).items()}.values()
        )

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

    def twins(self, approval: Approval) -> list[Twin]:
        """The surest first."""
        sure = {one.label: one.sure for one in self._people.like(approval.record)}
        for trace in _traces(approval.catalogue.name, approval.record):
            for edit in self._orphans.get(trace, ()):
                if _is_revision(approval.record, edit.record):
                    sure.setdefault(edit.marker, False)
        edits = _in_effect(self._creates[marker] for marker in sorted(sure, key=lambda marker: not sure[marker]))
        return [Twin(edit, sure[edit.marker], self._has_lost_row(edit)) for edit in edits]

    def _has_lost_row(self, edit: Edit) -> bool:
        return self._approved is not None and edit.approval not in self._approved and edit.state != EditState.PLANNED


def _in_effect(edits: Iterable[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.state not in WITHOUT_EFFECT]


def _traces(catalogue: str, record: Record) -> Iterator[Hashable]:
    """What may stay the same when a row's name or dates are corrected, which gives the row a new id."""
    name = sorted(words(record.name))
    yield "name", *name
    yield "row", catalogue, record.row
    if record.source_url:
        yield from (("source", record.source_url, word) for word in name)
    for date in filter(None, (record.birth, record.death)):
        yield from (("year", date.year, word) for word in name)
    if record.birth and record.death:
        yield "life", catalogue, record.birth, record.death


def _is_revision(new: Record, old: Record) -> bool:
    new_words, old_words = words(new.name), words(old.name)
    same_life = bool(new.birth or new.death) and (new.birth, new.death) == (old.birth, old.death)
    signs = (same_life, new.row == old.row, not set(new_words).isdisjoint(old_words))
    return sum(signs) > 1 or token_sort_ratio(" ".join(new_words), " ".join(old_words)) >= SIMILAR_NAME
