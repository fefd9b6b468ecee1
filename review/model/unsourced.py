"""Which rows of the queue still need a source. Pure."""

from review.model.attestation import Attestation, is_public_source, releases
from review.model.entry import Entry
from review.model.sensitive import is_outside_provenance, is_outside_source, is_public
from review.store.counts import State


def needs_source_for(entry: Entry) -> str:
    """Says what a `source_url` would release, as far as the row alone tells; empty if it needs none."""
    url, shared, record = entry.source_url, entry.shared_source, entry.record
    if not entry.is_person or entry.state in (State.WITHHELD, State.SKIPPED) or is_outside_source(url):
        return ""
    if not (is_public(url) or is_public_source(shared)):
        return "every statement"
    is_new = not entry.decision.qid if entry.decision else entry.ranking.suggestion != "match"
    if is_new and not (is_outside_provenance(shared) or record.wikipedia or record.identifiers):
        return "a new item"
    facts = entry.to_approve

    def is_released_if_ticked(fact: str) -> bool:
        ticked = [*entry.attestations, Attestation(fact, url=url, shared=shared)]
        return any(one.fact == fact for one, _ in releases(record, ticked))

    return "; ".join(fact for fact in facts if not is_released_if_ticked(fact))
