"""What the page may ask for, and what each request does to the workspace."""

from typing import Annotated

from msgspec import Meta, Struct

from review.approvals import hypothetical
from review.decisions import Fetch, decide
from review.model.answers import Answer, StaleError, reviewer_name
from review.model.approval import Approval, Held
from review.model.entry import Entry, term_id
from review.model.log import UNDO, not_undone, undo_target
from review.model.names import typed_aliases, typed_label
from review.page.cards import ItemUrl, Json, card, card_for_row, stamp
from review.page.filters import PageFilter, count_passing, rows_passing
from review.page.screens import Screens, Tab
from review.queue.pages import entry, progress
from review.store.counts import DECIDED, WAITING, State
from review.store.entries import entries_by_id
from workspace.database import transaction
from workspace.errors import InputError
from workspace.folder import Workspace

Place = Annotated[int, Meta(ge=-(1 << 53), le=1 << 53)]


class NextRequest(Struct, frozen=True, forbid_unknown_fields=True):
    filter: PageFilter = PageFilter()
    after: tuple[Place, Place] | None = None
    tab: Tab = Tab()


class CardRequest(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    for_row: str = ""  # a person's id, if `id` is a term that is to differ for them


class PreviewRequest(CardRequest, frozen=True, kw_only=True):
    """A choice, with the fields as they are on show."""

    choice: str
    reviewer: str = ""
    source_url: str = ""
    sensitive: frozenset[str] = frozenset()
    label: str | None = None
    aliases: str | None = None


class DecideRequest(PreviewRequest, frozen=True, kw_only=True):
    stamp: str
    note: str = ""


class UndoRequest(CardRequest, frozen=True, kw_only=True):
    number: int


class Actions:
    """For one request: the workspace's connection belongs to one thread."""

    def __init__(self, workspace: Workspace, item_url: ItemUrl, fetch: Fetch) -> None:
        self._workspace = workspace
        self._item_url = item_url
        self._fetch = fetch  # never waits on the wiki

    def next_row(self, asked: NextRequest, screens: Screens) -> Json:
        """Finds the next row that passes the filter now. An open one that another tab has on show is passed over."""
        found = None
        is_dealt = asked.filter.state in ("open", "sample") and not asked.filter.text
        if is_dealt:
            found = screens.deal(asked.tab, rows_passing(self._workspace, asked.filter, asked.after))
        # Whoever starts from the top gets a row even if all are on show, so that a forgotten tab bars nobody.
        if not found and not (is_dealt and asked.after):
            found = next(rows_passing(self._workspace, asked.filter, asked.after), None)
        return {"card": self._card(found), "cursor": found.cursor} if found else {"card": None, "cursor": None}

    def card(self, asked: CardRequest) -> Json:
        found = entry(self._workspace, asked.id)
        if asked.for_row:
            return card_for_row(found, entry(self._workspace, asked.for_row), self._item_url)
        return self._card(found)

    def progress(self, asked: PageFilter) -> Json:
        counts = progress(self._workspace)
        return {
            "total": counts.total() - counts[State.WITHHELD],
            "decided": sum(counts[state] for state in DECIDED),
            "open": sum(counts[state] for state in WAITING),
            "skipped": counts[State.SKIPPED],
            "disputed": counts[State.DISPUTED],
            "passing": count_passing(self._workspace, asked),
        }

    def outcome(self, asked: PreviewRequest) -> Approval | Held:
        """Returns what `decide` would approve, or why nothing."""
        person = entry(self._workspace, asked.id)
        if not person.is_person or person.retired:
            raise InputError("Only a person who is in a table has an edit.")
        return hypothetical(self._workspace, _answer(asked, person))

    def decide(self, asked: DecideRequest) -> Json:
        with transaction(self._workspace.db):
            current = entry(self._workspace, asked.for_row or asked.id)
            if current.state == State.RETIRED:
                raise StaleError("This row is no longer in its table, as it was. Go on to the next one.")
            if asked.stamp != stamp(current):
                raise StaleError("This row changed, or was decided elsewhere, while it was on show. Look at it again.")
            decided = decide(self._workspace, _answer(asked, current), self._fetch)
            if decided.state == State.ASKED and not asked.for_row:
                raise InputError(decided.question)  # and so nothing is stored
            return {"number": entry(self._workspace, current.id).log[-1].number, "card": self.card(asked)}

    def undo(self, asked: UndoRequest) -> Json:
        with transaction(self._workspace.db):
            current = entry(self._workspace, asked.for_row or asked.id)
            kept = not_undone(current.log)
            place = next((place for place, one in enumerate(kept) if one.number == asked.number), None)
            if place is None or undo_target(kept, kept[place].reviewer) != place:
                raise InputError("This row has been decided again or sent back since. Find it by name to change it.")
            decide(self._workspace, Answer(current.id, UNDO, kept[place].reviewer), self._fetch)
            return {"card": self.card(asked)}

    def _card(self, found: Entry) -> Json:
        terms = entries_by_id(self._workspace.db, {term_id(term.kind, term.text) for term in found.terms})
        return card(found, terms, self._item_url)


def _answer(asked: PreviewRequest, current: Entry) -> Answer:
    """Only a field that differs from what is stored says something."""
    if asked.for_row:
        return Answer(current.id, asked.choice, asked.reviewer, term=asked.id)
    own_note = current.standing.notes.get(reviewer_name(asked.reviewer, current))
    note = asked.note if isinstance(asked, DecideRequest) else None
    return Answer(
        current.id,
        asked.choice,
        asked.reviewer,
        source_url=None if asked.source_url == current.standing.source_url else asked.source_url,
        sensitive=None if asked.sensitive == current.sensitive else "; ".join(asked.sensitive),
        note=None if note == (own_note.note if own_note else "") else note,
        label=typed_label(asked.label, current.naming) if current.is_person else None,
        aliases=typed_aliases(asked.aliases, current.naming) if current.is_person else None,
    )
