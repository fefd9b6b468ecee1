"""Records decisions: a reviewer's, from the page or a file, and the bot's reasons to look again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from entities.entity import Entity
from linker.results import Candidate, Ranking, Suggestion
from review.model.answers import Answer, StaleError, decision_for, typed_item
from review.model.entry import Entry, term_id
from review.model.log import REOPEN, Decision, How
from review.queue.pages import entry
from review.store.entries import append, entries_by_id, refresh, step
from workspace.database import now, transaction
from workspace.folder import Workspace

# `Source.fetch`. It is called only for a Q-id that is not among the candidates.
Fetch = Callable[[Collection[str]], Mapping[str, Entity]]


def decide(workspace: Workspace, answer: Answer, fetch: Fetch) -> Entry:
    """Returns the entry as it now is. Raises `InputError`, or its kind `StaleError`, and then stores nothing."""
    qid = typed_item(answer.decision, _subject(workspace, answer, entry(workspace, answer.id)))
    items = fetch([qid]) if qid else {}
    with transaction(workspace.db):
        current = entry(workspace, answer.id)
        decision = decision_for(answer, current, _subject(workspace, answer, current), items)
        append(workspace.db, [step(current, decision)[1]])
        return entry(workspace, answer.id)


def send_back(workspace: Workspace, id_: str, reason: str, candidates: Sequence[Candidate] = ()) -> None:
    """Opens a row again. Its source and sensitive facts stay approved, and the candidates outlast any new link."""
    with transaction(workspace.db):
        current = entry(workspace, id_)
        last = current.log[-1] if current.log else None
        if last and (last.how, last.note, last.added or ()) == (How.BOT, reason, tuple(candidates)):
            return
        decision = Decision(0, current.number, now(), "", How.BOT, REOPEN, added=tuple(candidates), note=reason)
        append(workspace.db, [step(current, decision)[1]])


def set_problem(workspace: Workspace, id_: str, text: str) -> None:
    """Shows on the row why its edit was refused, until it is decided again or the text is cleared."""
    workspace.db.execute("UPDATE mentions SET problem = ?2 WHERE id = ?1 AND problem != ?2", (id_, text))


def note_created(workspace: Workspace, id_: str, qid: str) -> None:
    """Keeps the row from opening again when a later link finds the item that was made for it."""
    with transaction(workspace.db):
        workspace.db.execute("UPDATE mentions SET created = ? WHERE id = ?", (qid, id_))
        refresh(workspace.db, [id_])


def _subject(workspace: Workspace, answer: Answer, person: Entry) -> Entry:
    """What the candidates and the kind of item are those of."""
    if not answer.term:
        return person
    if shared := entries_by_id(workspace.db, [answer.term]).get(answer.term):
        return shared
    for term in person.terms:
        if term_id(term.kind, term.text) == answer.term:
            listed = Ranking(term.kind, term.text, Suggestion.MATCH, (Candidate(term.qid, term.label, 1.0),))
            return replace(person, linked=listed, log=())
    raise StaleError("This person no longer has that term. Look at the row again.")
