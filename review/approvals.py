"""What reviewers have approved, for the bot and the linker."""

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import batched

import msgspec

from catalogues.record import CatalogueInfo
from entities.entity import HUMAN, Entity
from entities.properties import PERSON, Kind
from entities.values import ItemValue
from linker.terms.keys import term_key
from review.model.answers import Answer, decision_for, typed_item
from review.model.approval import Approval, Held, Term, linked_statements
from review.model.attestation import Attestation
from review.model.entry import Entry, term_id
from review.model.log import Decision
from review.queue.pages import Filter, entries, entry, kinds_present
from review.store.catalogues import known_catalogues
from review.store.counts import DECIDED, State
from review.store.entries import CHUNK, entries_by_id, entries_by_number, step
from workspace.folder import Workspace

_APPROVED = DECIDED | {State.CHANGED, State.ASKED}


def approvals(workspace: Workspace) -> Iterator[Approval]:
    """In queue order. A row whose values changed is among them, with those fields in `changed`."""
    catalogues = {info.name: info for info in known_catalogues(workspace)}
    withheld = _withheld_items(workspace)
    for chunk in batched(entries(workspace, Filter(_APPROVED, frozenset({PERSON}))), CHUNK):
        yield from _approvals(workspace, chunk, catalogues, withheld)


def approval(workspace: Workspace, id_: str) -> Approval | None:
    """As it stands now: ask just before writing, as a reviewer may have changed their mind."""
    found = [one for one in entries_by_id(workspace.db, [id_]).values() if one.is_person]
    return next(approvals_of(workspace, found), None)


def hypothetical(workspace: Workspace, answer: Answer) -> Approval | Held:
    """Returns what would be approved after this answer, or why nothing would. Nothing is stored.

    A Q-id is taken on trust, and so may have no label.
    """
    person = entry(workspace, answer.id)
    typed = typed_item(answer.decision, person)
    after, _ = step(person, decision_for(answer, person, person, {typed: Entity(typed, instance_of=(HUMAN,))}))
    if after.state == State.DISPUTED:
        return Held(PERSON, "another reviewer has chosen otherwise", "Your choice is kept, and the row is disputed.")
    if found := next(approvals_of(workspace, [after]), None):
        # It comes after every doubt that was raised. Without the hour, asking twice gives an equal approval.
        return msgspec.structs.replace(found, decision=sys.maxsize, decided=found.decided[:10])
    return Held(PERSON, after.reason or "another row on this item is marked do_not_publish", "")


def approvals_of(workspace: Workspace, people: Sequence[Entry]) -> Iterator[Approval]:
    """Of these few rows, those that are approved."""
    catalogues = {info.name: info for info in known_catalogues(workspace)}
    qids = {one.decision.qid for one in people if one.decision and one.decision.qid}
    withheld = _withheld_items(workspace, qids.pop() if len(qids) == 1 else "Q*") if qids else ()
    return _approvals(workspace, people, catalogues, withheld)


def term_decisions(workspace: Workspace) -> Mapping[tuple[Kind, str], str]:
    """Kind and `term_key` -> Q-id, or "" for a term that is left out. Also for terms that no table has any more."""
    kinds = kinds_present(workspace) - {PERSON}
    terms = entries(workspace, Filter(DECIDED | {State.RETIRED}, kinds)) if kinds else ()
    return {(term.kind, term_key(term.mention)): term.decision.qid for term in terms if term.decision}


def _approvals(
    workspace: Workspace, people: Sequence[Entry], catalogues: Mapping[str, CatalogueInfo], withheld: Collection[str]
) -> Iterator[Approval]:
    shared = _term_entries(workspace, people)
    decided = {id_: term.decision for id_, term in shared.items() if term.decision}
    skipped = {id_ for id_, term in shared.items() if term.state == State.SKIPPED}
    for person in people:
        if person.state in _APPROVED and (decision := person.decision) and decision.qid not in withheld:
            terms = _resolve(person, decided)
            undecided = [term for term in terms if not term.qid]
            yield Approval(
                id=person.id,
                catalogue=catalogues[person.catalogue],
                record=person.record,
                qid=decision.qid,
                statements=linked_statements(person.record, terms),
                source_url=person.source_url,
                attestations=person.attestations,
                changed=person.changed,
                rejected=person.rejected,
                reviewer=decision.reviewer,
                decision=decision.number,
                decided=decision.time,
                label=decision.label or "",
                corrections=person.corrections,
                was_offered=not decision.qid or any(one.qid == decision.qid for one in person.shown_at(decision)),
                open_kinds=_unlinked_kinds(person).union(term.kind for term in undecided),
                skipped=frozenset((one.kind, one.text) for one in undecided if term_id(one.kind, one.text) in skipped),
                model_labelled=_rests_on_examples(person, decided),
            )


def _withheld_items(workspace: Workspace, pattern: str = "Q*") -> set[str]:
    """Another row that is linked to the item of a withheld person is that person too."""
    found = workspace.db.execute(
        "SELECT m.number FROM records r CROSS JOIN mentions m ON m.id = r.id "
        "WHERE r.hold != '' AND r.hold != 'released' "
        "AND EXISTS (SELECT 1 FROM decisions WHERE mention = m.number AND choice GLOB ?)",
        (pattern,),
    )
    held = entries_by_number(workspace.db, [number for (number,) in found])
    return {one.decision.qid for one in held if one.decision and one.decision.qid}


def _term_entries(workspace: Workspace, people: Sequence[Entry]) -> dict[str, Entry]:
    return entries_by_id(workspace.db, {term_id(term.kind, term.text) for person in people for term in person.terms})


def _unlinked_kinds(person: Entry) -> frozenset[Kind]:
    """Those of cells that were edited since the last link."""
    named = (one.kind for one in person.record.statements if isinstance(one.value, ItemValue) and not one.value.qid)
    return frozenset(named).difference(term.kind for term in person.terms)


def _rests_on_examples(person: Entry, decided: Mapping[str, Decision]) -> bool:
    terms = (_term_decision(term, person, decided) for term in person.terms)
    parts: list[Decision | Attestation | None] = [
        person.decision,
        *person.attestations,
        next(reversed(person.standing.sources.values()), None),
        *(one for one in terms if one and one.qid),
    ]
    return any(one and one.is_example for one in parts)


def _term_decision(term: Term, person: Entry, decided: Mapping[str, Decision]) -> Decision | None:
    id_ = term_id(term.kind, term.text)
    # What the built-in lists resolved is not reviewed, so a decision on the bare text does not count.
    return person.standing.overrides.get(id_) or (None if term.qid else decided.get(id_))


def _resolve(person: Entry, decided: Mapping[str, Decision]) -> tuple[Term, ...]:
    terms = []
    for term in person.terms:
        if not (decision := _term_decision(term, person, decided)):
            terms.append(term)
        elif decision.qid:
            terms.append(msgspec.structs.replace(term, qid=decision.qid, label=decision.label or ""))
    return tuple(terms)
