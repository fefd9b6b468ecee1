"""Lets a sensitive fact through only with a value in the table, a reviewer's approval and a source."""

from msgspec.structs import replace

from bot.plan.references import reference_to, source_at
from bot.plan.values import year_of
from entities.properties import BIRTH, GENDER
from entities.statement import Reference, Statement
from entities.values import TimeValue
from review.model.approval import Approval, Held
from review.model.attestation import VOUCHABLE, needing_approval, needs_own_source, releases
from review.model.sensitive import is_sensitive, may_be_alive, sensitive_facts


class Gate:
    def __init__(self, approval: Approval, item_is_dead: bool) -> None:
        self._approval = approval
        self._is_alive = may_be_alive(approval.record, item_is_dead)
        needed = needing_approval(approval.record, approval.attestations)
        self._references = {
            name: cited for name, cited in _references(approval, item_is_dead).items() if name in needed
        }
        self.released = tuple(self._references)
        self.closed = {
            name: self._held_back(name, value) for name, value in needed.items() if name not in self._references
        }

    def admit(self, fact: Statement) -> Statement | None:
        """Returns the statement as it may be written, if at all."""
        if fact.kind in self.closed:
            is_birth = fact.prop == BIRTH.id
            return replace(fact, value=TimeValue(year_of(fact.date))) if is_birth and fact.date else None
        if fact.kind in self._references:
            return replace(fact, references=self._references[fact.kind])
        # What has no value in the table was inferred from something.
        record = self._approval.record
        return None if is_sensitive(fact, self._is_alive) and not record.texts(fact.prop) else fact

    def _held_back(self, name: str, value: str) -> Held:
        approval = self._approval
        is_always = name in sensitive_facts(approval.record, known_dead=True)
        why = f"'{value}' is sensitive{'' if is_always else ', as the person may be alive,'}"
        if name not in approval.sensitive:
            remedy = f"In review, put '{name}' in approve_sensitive, with a source_url that states it."
            if name in VOUCHABLE:
                remedy = (
                    f"In review, put '{name}' in approve_sensitive. If the catalogue's source states it for every "
                    f"row: minoritybot review vouch {approval.catalogue.name} {name} --reviewer NAME"
                )
            return Held(name, f"{why} and lacks a reviewer's approval", remedy)
        source = "its own source" if needs_own_source(name, self._is_alive) else "a source"
        lack = "a source that others can open" if name == GENDER.kind else f"{source} outside Wikimedia"
        return Held(name, f"{why} and lacks {lack}", "In review, give the row a source_url that states it.")


def _references(approval: Approval, item_is_dead: bool) -> dict[str, tuple[Reference, ...]]:
    """By fact: the source of each reviewer who approved it, and no other."""
    references: dict[str, tuple[Reference, ...]] = {}
    for word, source in releases(approval.record, approval.attestations, item_is_dead):
        reference = reference_to(source if source is word.shared else source_at(approval, source.url, word.day))
        earlier = references.get(word.fact, ())
        if not reference or not (reference.is_source or word.fact == GENDER.kind):
            continue
        if not any(reference.cited & one.cited or reference == one for one in earlier):
            references[word.fact] = (*earlier, reference)
    return references
