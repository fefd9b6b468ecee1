"""What an answer changes in a row's sources and approvals. It takes back only what its reviewer saw. Pure."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import msgspec

from review.model.attestation import cite, releases
from review.model.entry import Entry
from review.model.log import SOURCE, Decision


def with_support(decision: Decision, entry: Entry, seen: Entry, ticked: Collection[str] | None) -> Decision:
    """Adds to a decision the facts that it attests and what it withdraws.

    `seen` is the entry as the reviewer had it, and `ticked` the facts that they left approved; None if they said
    nothing of those.
    """
    if ticked is None and decision.source_url is None:
        return decision
    ticked = seen.sensitive & entry.sensitive if ticked is None else ticked
    decision = msgspec.structs.replace(decision, withdrawn=tuple(_withdrawn(decision, entry, seen, ticked)) or None)
    renewed = {fact for fact in _unsupported(decision, entry, seen) if fact in ticked}
    if not (attested := renewed.union(fact for fact in ticked if fact not in seen.sensitive)):
        return decision
    url = seen.source_url if decision.source_url is None else decision.source_url or entry.record.source_url
    return msgspec.structs.replace(
        decision, sensitive=" ".join(sorted(attested)), cited=cite(url, entry.shared_source), facts=entry.facts
    )


def _withdrawn(decision: Decision, entry: Entry, seen: Entry, ticked: Collection[str]) -> Iterator[tuple[str, str]]:
    for one in seen.attestations:
        if one.fact not in ticked and one in entry.attestations:
            yield one.reviewer, one.fact
    if decision.source_url == "":
        for reviewer, given in seen.standing.sources.items():
            if entry.standing.sources.get(reviewer) == given:
                yield reviewer, SOURCE


def _unsupported(decision: Decision, entry: Entry, seen: Entry) -> set[str]:
    """The approved facts that are to rest on the source as this reviewer leaves it, since they have no other."""
    if decision.source_url is None:
        return set()
    after = replace(entry, log=(*entry.log, decision))
    supported = {one.fact for one, _ in releases(entry.record, after.attestations)}
    # To take a source away is no word on what somebody else approved from it.
    facts = {one.fact for one in seen.attestations if decision.source_url or one.reviewer == decision.reviewer}
    return (facts & entry.sensitive) - supported
