"""Lets a sensitive fact through only with a value in the table, a reviewer's approval and a source."""

from msgspec.structs import replace

from bot.plan.references import reference_to, row_source
from bot.plan.values import date_fault, year_of
from entities.dates import is_lifetime
from entities.properties import BIRTH
from entities.statement import Reference, Statement
from entities.values import TimeValue
from review.model.approval import Approval, Held
from review.model.sensitive import is_sensitive, may_be_alive, sensitive_facts, source_for_sensitive


class Gate:
    def __init__(self, approval: Approval, item_is_dead: bool) -> None:
        record = approval.record
        is_dead = item_is_dead or _has_approved_death(approval)
        self._is_alive = may_be_alive(record, is_dead)
        values = sensitive_facts(record, is_dead)
        self._reference = _outside_reference(approval, is_dead) if values or record.death else None
        self._always = sensitive_facts(record, known_dead=True).keys() if values else ()
        self.closed = {
            name: self._held_back(name, value, name in approval.sensitive)
            for name, value in values.items()
            if not (self._reference and name in approval.sensitive)
        }
        # An approved death releases the other facts, but itself rests on the row's own source alone.
        self._opened = (values.keys() - self.closed.keys()) | ({"death"} & sensitive_facts(record, item_is_dead).keys())

    def admit(self, fact: Statement) -> Statement | None:
        """The statement as it may be written, if at all."""
        if fact.kind in self.closed:
            is_birth = fact.prop == BIRTH.id
            return replace(fact, value=TimeValue(year_of(fact.date))) if is_birth and fact.date else None
        if fact.kind in self._opened and self._reference:
            return replace(fact, references=(self._reference,))
        # What has no value in the table was inferred from something.
        return None if is_sensitive(fact, self._is_alive) else fact

    def _held_back(self, name: str, value: str, is_approved: bool) -> Held:
        lacks, steps = [], []
        if not self._reference:
            lacks.append(f"{'its own' if self._is_alive else 'a'} source outside Wikimedia")
            steps.append("give the row a source_url that states it")
        if not is_approved:
            lacks.append("a reviewer's approval")
            steps.append(f"put '{name}' in approve_sensitive")
        why = "is sensitive" if name in self._always else "is sensitive, as the person may be alive,"
        return Held(name, f"'{value}' {why} and lacks {' and '.join(lacks)}", f"In review, {' and '.join(steps)}.")


def _has_approved_death(approval: Approval) -> bool:
    birth, death = approval.record.birth, approval.record.death
    if death is None or date_fault(death) or (birth and not is_lifetime(birth, death)):
        return False
    return "death" in approval.sensitive and _outside_reference(approval, is_dead=False) is not None


def _outside_reference(approval: Approval, is_dead: bool) -> Reference | None:
    source = source_for_sensitive(approval, is_dead)
    if source is None:
        return None
    reference = reference_to(row_source(approval) if source.url and source.url == approval.source_url else source)
    return reference if reference and reference.is_source else None
