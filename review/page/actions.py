"""What the page may ask for, and what each request does to the workspace."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from entities.entity import Kind
from linker.results import Suggestion
from review.decisions import Fetch, decide
from review.model.answers import Answer, StaleError
from review.model.entry import Entry, term_id
from review.model.log import UNDO, How, not_undone, undo_target
from review.model.unsourced import needs_source_for
from review.page.cards import ItemUrl, Json, card, card_for_row, stamp
from review.queue.pages import Filter, entry, page, progress
from review.store.catalogues import known_catalogues
from review.store.counts import DECIDED, PRESENT, WAITING, State
from review.store.entries import entries_by_id
from workspace.database import transaction
from workspace.errors import InputError
from workspace.folder import Workspace

Place = Annotated[int, Meta(ge=-(1 << 53), le=1 << 53)]

PAGE_SIZE = 12
MOST_SIFTED = 500  # for one request; the page asks on until it has a row
STATES = {
    "open": WAITING,
    "disputed": frozenset({State.DISPUTED}),
    "skipped": frozenset({State.SKIPPED}),
    "decided": DECIDED,
    "unsourced": WAITING | DECIDED,
    "withheld": frozenset({State.WITHHELD}),
    "": PRESENT,
}


class QueueRequest(Struct, frozen=True, forbid_unknown_fields=True):
    state: Literal["open", "disputed", "skipped", "decided", "unsourced", "withheld", ""] = "open"
    kind: Kind | None = None
    suggestion: Suggestion | None = None
    catalogue: str = ""
    evidence: str = ""
    text: str = ""
    after: tuple[Place, Place] | None = None


class CardRequest(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    for_row: str = ""  # a person's id, if `id` is a term that is to differ for them


class DecideRequest(CardRequest, frozen=True, kw_only=True):
    stamp: str
    choice: str
    reviewer: str = ""
    source_url: str = ""
    sensitive: frozenset[str] = frozenset()
    note: str = ""


class UndoRequest(CardRequest, frozen=True, kw_only=True):
    number: int


class Actions:
    """For one request: the workspace's connection belongs to one thread."""

    def __init__(self, workspace: Workspace, item_url: ItemUrl, fetch: Fetch) -> None:
        self._workspace = workspace
        self._item_url = item_url
        self._fetch = fetch  # never waits on the wiki

    def queue(self, asked: QueueRequest) -> Json:
        kinds = frozenset({asked.kind} if asked.kind else ())
        wanted = Filter(STATES[asked.state], kinds, asked.suggestion, asked.catalogue, asked.text, asked.evidence)
        size = MOST_SIFTED if asked.state == "unsourced" else PAGE_SIZE
        found = page(self._workspace, wanted, asked.after, size)
        after = found[-1].cursor if len(found) == size else None
        if asked.state == "unsourced":
            catalogues = {info.name: info for info in known_catalogues(self._workspace)}
            found = [one for one in found if one.is_person and needs_source_for(one, catalogues[one.catalogue])]
            after = found[PAGE_SIZE - 1].cursor if len(found) > PAGE_SIZE else after
        return {"cards": self._cards(found[:PAGE_SIZE]), "after": after}

    def card(self, asked: CardRequest) -> Json:
        found = entry(self._workspace, asked.id)
        if asked.for_row:
            return card_for_row(found, entry(self._workspace, asked.for_row), self._item_url)
        return self._cards([found])[0]

    def progress(self) -> Json:
        counts = progress(self._workspace)
        return {
            "total": counts.total() - counts[State.WITHHELD],
            "decided": sum(counts[state] for state in DECIDED),
            "skipped": counts[State.SKIPPED],
            "disputed": counts[State.DISPUTED],
        }

    def decide(self, asked: DecideRequest) -> Json:
        with transaction(self._workspace.db):
            current = entry(self._workspace, asked.for_row or asked.id)
            if current.state == State.RETIRED:
                raise StaleError("This row is no longer in its table, as it was. Go on to the next one.")
            if asked.stamp != stamp(current):
                raise StaleError("This row changed, or was decided elsewhere, while it was on show. Look at it again.")
            decide(self._workspace, _answer(asked, current), self._fetch)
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

    def _cards(self, found: list[Entry]) -> list[Json]:
        ids = {term_id(term.kind, term.text) for person in found for term in person.terms}
        terms = entries_by_id(self._workspace.db, ids)
        return [card(one, terms, self._item_url) for one in found]


def _answer(asked: DecideRequest, current: Entry) -> Answer:
    if asked.for_row:
        return Answer(current.id, asked.choice, asked.reviewer, term=asked.id)
    standing, name = current.standing, " ".join(asked.reviewer.split()).casefold()
    return Answer(
        current.id,
        asked.choice,
        asked.reviewer,
        source_url=None if asked.source_url == standing.source_url else asked.source_url,
        sensitive=None if asked.sensitive == current.sensitive else "; ".join(asked.sensitive),
        note=None if asked.note == standing.note else asked.note,
        # The stamp proves that the others' decisions were on show.
        settles=any(vote.how == How.PERSON and vote.reviewer.casefold() != name for vote in standing.choices),
    )
