"""Which rows of the queue still need a source. Pure."""

from catalogues.record import CatalogueInfo
from review.model.entry import Entry
from review.model.sensitive import source_wanted
from review.store.counts import State


def needs_source_for(entry: Entry, catalogue: CatalogueInfo) -> str:
    if not entry.is_person or entry.state in (State.WITHHELD, State.SKIPPED):
        return ""
    is_new = not entry.decision.qid if entry.decision else entry.ranking.suggestion != "match"
    return source_wanted(catalogue, entry.record, entry.source_url, is_new)
