"""One thing to decide, a person or a distinct text of a term, with all that is known of it. Pure."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b

import msgspec

from catalogues.names.naming import Corrections, Naming, answered
from catalogues.record import Provenance, Record
from entities.properties import PERSON, Kind
from linker.results import CANDIDATES_SHOWN, Candidate, Ranking, Suggestion
from linker.terms.keys import term_key
from review.model.approval import Term
from review.model.attestation import Attestation, attestations_in, cite, needing_approval
from review.model.facts import Facts, changed_fields, describe_change, facts_of, refined_dates
from review.model.log import NEW, Decision, How, Standing, added_candidates, not_undone, standing_of
from review.model.names import corrections_in
from review.store.counts import State

HELD = ("own", "carried")
# Review files that are out with reviewers hold stamps made with these spellings.
_IN_STAMPS = {
    "field": "fields",
    "institution": "institutions",
    "citizenship": "citizenships",
    "ethnic_group": "ethnic_groups",
}


def digest(*parts: object, size: int = 8) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=size).hexdigest()


# An id starts with a letter, so that no spreadsheet takes it for a number.
def record_id(catalogue: str, key: str) -> str:
    return f"p{digest(catalogue, key)}"


@lru_cache(maxsize=1 << 16)
def term_id(kind: Kind, text: str) -> str:
    return f"t{digest(kind, term_key(text))}"


def shown_candidates(ranking: Ranking, added: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """What the bot found comes first. Where the linker has the same item, its evidence is kept."""
    if not added:
        return ranking.candidates
    ranked = {candidate.qid: candidate for candidate in ranking.candidates}
    return tuple(({candidate.qid: candidate for candidate in added} | ranked).values())[:CANDIDATES_SHOWN]


@dataclass(frozen=True)
class Entry:
    number: int
    id: str
    catalogue: str  # for a term, the catalogue and record are those of one row that has it
    record: Record
    terms: tuple[Term, ...]  # as linked; `review.approvals` applies the decisions
    linked: Ranking  # the linker's own
    ranking_number: int
    log: tuple[Decision, ...]
    seen: dict[int, Ranking]  # the rankings that the log refers to
    position: int
    retired: bool
    hold: str
    revised: bool
    lot: int | None
    sampled: bool
    problem: str
    created: str  # the item that the bot made for this person
    shared_source: Provenance | None  # the catalogue's

    @property
    def kind(self) -> Kind:
        return self.linked.kind

    @property
    def mention(self) -> str:
        return self.linked.mention

    @property
    def row(self) -> int:
        return self.record.row

    @property
    def is_person(self) -> bool:
        return self.linked.kind == PERSON

    @property
    def uses(self) -> int:
        """How many rows the decision is for."""
        return 1 if self.is_person else -self.position

    @property
    def cursor(self) -> tuple[int, int]:
        return self.position, self.number

    @cached_property
    def ranking(self) -> Ranking:
        """As reviewers see it: with the candidates that the bot sent back."""
        if not (added := added_candidates(self.log)):
            return self.linked
        searched = self.linked.suggestion != Suggestion.NOT_SEARCHED
        suggestion = Suggestion.UNSURE if searched else Suggestion.NOT_SEARCHED
        return msgspec.structs.replace(
            self.linked, candidates=shown_candidates(self.linked, added), suggestion=suggestion
        )

    @cached_property
    def found_by_bot(self) -> frozenset[str]:
        """The candidates that it sent back. The linker's probabilities know nothing of its reasons."""
        return frozenset(candidate.qid for candidate in added_candidates(self.log))

    @cached_property
    def standing(self) -> Standing:
        return standing_of(self.log)

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.record) if self.is_person else {}

    @cached_property
    def stamp(self) -> str:
        """Differs once the candidates or the facts do, or the bot sends the row back."""
        sent_back = sum(one.how == How.BOT for one in self.log)
        searched = self.linked.suggestion != Suggestion.NOT_SEARCHED
        facts = {_IN_STAMPS.get(name, name): texts for name, texts in self.facts.items()}
        return digest([one.qid for one in self.ranking.candidates], facts, searched, sent_back, size=5)

    @cached_property
    def decision(self) -> Decision | None:
        """The choice that stands, unless it has lapsed."""
        return None if self.lapse else self.standing.decision

    @cached_property
    def lapse(self) -> str:
        """Why the standing decision on who this is no longer holds."""
        decision, suggestion = self.standing.decision, self.linked.suggestion
        first = self.linked.candidates[0].qid if self.linked.candidates else ""
        if decision and decision.choice == NEW and self.created and self.record.qid in ("", self.created):
            return ""  # it was carried out, and later searches find that very item
        if decision and self._points_elsewhere(decision, first if suggestion == Suggestion.MATCH else ""):
            return (
                f"Decided as {decision.choice}, but the row has since been given another Q-id, article or identifier."
            )
        if decision and decision.how == How.BULK and decision.qid:
            is_sure = suggestion == Suggestion.MATCH and first == decision.qid
            doubted = not is_sure and suggestion != Suggestion.NOT_SEARCHED
            return f"Accepted in bulk as {decision.qid}, but the linker is no longer sure of that." if doubted else ""
        if not (decision and decision.choice == NEW and self.is_person):
            return ""
        if decision.how == How.BULK and suggestion in (Suggestion.MATCH, Suggestion.UNSURE):
            return "Accepted in bulk as new, but the linker is no longer sure of that."
        if suggestion == Suggestion.NOT_SEARCHED:
            return "Approved as new, but the latest search failed. Run 'minoritybot link' again."
        if first and suggestion != Suggestion.NEW and first not in self._seen_at_new:
            return f"Approved as new, but {first} has been found since."
        return ""

    @cached_property
    def changed(self) -> frozenset[str]:
        """The record's fields that took a new value after the decision."""
        return self._changed_since(self.decision) if self.decision else frozenset()

    @property
    def changes(self) -> list[str]:
        before = (self.decision.facts if self.decision else None) or {}
        return [describe_change(field, before, self.facts) for field in self.facts if field in self.changed]

    @cached_property
    def attestations(self) -> tuple[Attestation, ...]:
        standing = self.standing
        return attestations_in(standing, self.record, self.facts, self.shared_source) if standing.ticks else ()

    @property
    def to_approve(self) -> dict[str, str]:
        """The facts that are written only on a reviewer's word, with their values."""
        return needing_approval(self.record, self.attestations) if self.is_person else {}

    @cached_property
    def sensitive(self) -> frozenset[str]:
        """The facts that have that word."""
        return frozenset(one.fact for one in self.attestations)

    @property
    def sources_stamp(self) -> str:
        """Differs once the table or its YAML gives another source."""
        return digest(cite(self.record.source_url, self.shared_source), size=2) if self.is_person else "0000"

    @cached_property
    def corrections(self) -> Corrections:
        return corrections_in(self.log, self.facts)

    @cached_property
    def naming(self) -> Naming:
        return answered(self.record.name_cells, self.corrections)

    @cached_property
    def question(self) -> str:
        """What must be answered before the standing decision is carried out."""
        is_to_create = self.is_person and self.decision and not (self.decision.qid or self.created)
        if is_to_create and self.naming.doubts:
            return f"Decided as new, but {self.naming.doubt}. Correct the label, or take its (?) away."
        return ""

    @property
    def source_url(self) -> str:
        return (self.standing.source_url or self.record.source_url) if self.is_person else ""

    @property
    def rejected(self) -> frozenset[str]:
        if not self.decision or self.decision.how == How.BULK:
            return frozenset()
        return (self._seen_at_new | {one.qid for one in self.shown_at(self.decision)}) - {self.decision.qid}

    @cached_property
    def state(self) -> State:
        if self.retired:
            return State.RETIRED
        if self.hold in HELD:
            return State.WITHHELD
        if self.question and not self.changed:
            return State.ASKED
        if self.decision:
            return State.CHANGED if self.changed else State.LINKED if self.decision.qid else State.NEW
        if self.standing.is_disputed:
            return State.DISPUTED
        return State.SKIPPED if self.standing.votes and not self.lapse else State.OPEN

    @property
    def reason(self) -> str:
        """What a reviewer should know first, if anything."""
        return " ".join(filter(None, (self._why_this_state(), self.problem, self.linked.note)))

    def shown_at(self, decision: Decision) -> tuple[Candidate, ...]:
        earlier = [one for one in self.log if one.number < decision.number]
        return shown_candidates(self.seen[decision.ranking or 0], added_candidates(earlier))

    @cached_property
    def _seen_at_new(self) -> frozenset[str]:
        said_new = (one for one in not_undone(self.log) if one.is_vote and one.choice == NEW)
        return frozenset(candidate.qid for one in said_new for candidate in self.shown_at(one))

    def _changed_since(self, decision: Decision) -> frozenset[str]:
        if decision.facts == self.facts:
            return frozenset()
        before = decision.facts or {}
        changed = changed_fields(before, self.facts) - refined_dates(before, self.facts)
        return changed - {"qid"} if self.record.qid in (decision.qid, self.created) else changed

    def _points_elsewhere(self, decision: Decision, match: str) -> bool:
        if self._changed_since(decision).isdisjoint(("qid", "wikipedia", "identifiers")):
            return False
        return not decision.qid or bool({self.record.qid, match} - {"", decision.qid})

    def _why_this_state(self) -> str:
        if self.state == State.WITHHELD:
            if self.record.do_not_publish:
                return "The table says do_not_publish."
            return "This person was marked do_not_publish, here or in another row. The decision 'publish' lifts that."
        if self.state == State.DISPUTED:
            votes = ", ".join(f"{one.reviewer or 'unnamed'}: {one.choice}" for one in self.standing.choices)
            return f"Reviewers disagree ({votes}). A decision made now settles it."
        if self.state == State.CHANGED and self.decision:
            return f"Decided as {self.decision.choice}, but {'; '.join(self.changes)}. Decide again to approve that."
        if self.state == State.ASKED:
            return self.question
        if self.state != State.OPEN or self.lapse:
            return self.lapse
        if (reopened := self.standing.reopened) and reopened.how == How.BOT:
            return f"Sent back: {reopened.note}"
        return "Kept back from 'review accept' as a check on it." if self.sampled else ""
