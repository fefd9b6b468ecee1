"""What each reviewer has said of a row, in words, for the page and the file. Pure."""

from review.model.attestation import Attestation
from review.model.entry import Entry
from review.model.log import NEW, SKIP, Decision, How


def reviews_in_words(entry: Entry) -> list[str]:
    """One line for each reviewer: their choice, source, approvals and note."""
    if not entry.log:
        return []
    standing, lines = entry.standing, []
    approvers = [one.reviewer for one in entry.attestations]
    for name in dict.fromkeys([*standing.votes, *standing.sources, *approvers, *standing.notes]):
        vote, source, note = (said.get(name) for said in (standing.votes, standing.sources, standing.notes))
        parts = [vote_in_words(vote, entry) if vote and vote.how != How.BULK else f"{_who(name)}:"]
        parts += [f"Source: {source.source_url}"] if source else []
        parts += [_approved(one, source) for one in entry.attestations if one.reviewer == name]
        parts += [f"Note: {note.note}"] if note else []
        if vote and vote.how == How.BULK:
            lines.append(vote_in_words(vote, entry))
        if len(parts) > 1 or (vote and vote.how != How.BULK):
            lines.append(" ".join(parts))
    return lines


def vote_in_words(vote: Decision, entry: Entry) -> str:
    who = {How.BULK: "'review accept'", How.EXAMPLE: "A model-labelled example"}.get(vote.how, _who(vote.reviewer))
    did = {SKIP: "skipped it", NEW: "chose a new item" if entry.is_person else "left it out"}
    what = did.get(vote.choice or "", f"chose {vote.label or 'the item'} ({vote.choice})")
    return f"{who} {what} on {vote.time[:10]}."


def _who(reviewer: str) -> str:
    return reviewer or "An unnamed reviewer"


def _approved(word: Attestation, own_source: Decision | None) -> str:
    if word.is_vouch:
        return f"Vouched for {word.fact}."
    is_elsewhere = word.url and not (own_source and own_source.source_url == word.url)
    return f"Approved {word.fact}{f' from {word.url} ' if is_elsewhere else '.'}".rstrip()
