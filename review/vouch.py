"""Approves a fact for every row of a catalogue at once, on a named reviewer's word that its source states it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from itertools import batched

from msgspec import Struct

from entities.properties import PERSON
from review.model.answers import read_fact_names, reviewer_name
from review.model.attestation import VOUCHABLE, Attestation, cite, is_public_source, releases, source_of
from review.model.entry import Entry
from review.model.log import Cited, Decision, How, not_undone
from review.model.sensitive import sensitive_facts
from review.store.catalogues import catalogue_called
from review.store.counts import State
from review.store.entries import CHUNK, append, entries_by_number, step
from workspace.database import now, transaction
from workspace.errors import InputError
from workspace.folder import Workspace


class Cover(StrEnum):
    """What a vouch does for one fact of one row."""

    VOUCHED = "vouched for"
    APPROVED = "approved already"
    REFUSED = "left out, as a reviewer took the approval back"
    UNSOURCED = "left out, for want of a source"


class Vouched(Struct):
    catalogue: str
    rows: dict[str, Counter[Cover]]  # by fact; only the rows in which it has a value that needs approval


def vouch(workspace: Workspace, catalogue: str, facts: Iterable[str], reviewer: str) -> Vouched:
    """Covers the rows and values that were last linked, and no later ones. Raises `InputError` if it can cover none."""
    names, info = _read_facts(facts), catalogue_called(workspace, catalogue)
    if not reviewer.strip():
        raise InputError("A vouch is somebody's word. Give your name with --reviewer.")
    outcome = Vouched(info.name, {name: Counter() for name in names})

    def vouch_for(entry: Entry) -> Decision | None:
        covers = {name: _cover(entry, name) for name in sensitive_facts(entry.record) if name in names}
        for name, cover in covers.items():
            outcome.rows[name][cover] += 1
        values = {name: entry.facts[name] for name, cover in covers.items() if cover == Cover.VOUCHED}
        if not values:
            return None
        who, vouched = reviewer_name(reviewer, entry), " ".join(sorted(values))
        return Decision(0, entry.number, now(), who, How.VOUCH, facts=values, sensitive=vouched, cited=_cited(entry))

    _log_for_each_row(workspace, info.name, vouch_for)
    if {cover for covers in outcome.rows.values() for cover in covers} == {Cover.UNSOURCED}:
        raise InputError(
            f"{info.name} has no source that can support {' or '.join(names)}. Give its YAML a 'source' that others "
            "can open, and link it again. Only for gender may that be a Wikimedia page."
        )
    return outcome


def withdraw_vouch(workspace: Workspace, catalogue: str, facts: Iterable[str], reviewer: str) -> int:
    """Ends anybody's vouch for these facts, and returns for how many rows. Approvals for one person stay."""
    names = _read_facts(facts)

    def withdraw_for(entry: Entry) -> Decision | None:
        ticks = entry.standing.ticks
        ended = tuple((who, fact) for (who, fact), given in ticks.items() if given.how == How.VOUCH and fact in names)
        who = reviewer_name(reviewer, entry)
        return Decision(0, entry.number, now(), who, How.VOUCH, withdrawn=ended) if ended else None

    return _log_for_each_row(workspace, catalogue_called(workspace, catalogue).name, withdraw_for)


def _read_facts(facts: Iterable[str]) -> Collection[str]:
    choice = f"A vouch can cover {', '.join(VOUCHABLE)}."
    try:
        names = read_fact_names(" ".join(facts))
    except InputError as error:
        raise InputError(f"{str(error).removeprefix('approve_sensitive: ').partition('. ')[0]}. {choice}") from None
    if others := sorted(names.difference(VOUCHABLE)):
        raise InputError(f"'{others[0]}' is approved for one person at a time, in review. {choice}")
    if not names:
        raise InputError(f"Name a fact. {choice}")
    return [name for name in VOUCHABLE if name in names]


def _log_for_each_row(workspace: Workspace, catalogue: str, decision_for: Callable[[Entry], Decision | None]) -> int:
    db, count = workspace.db, 0
    found = db.execute(
        "SELECT number FROM mentions WHERE kind = ? AND catalogue = ? AND state != ?",
        (PERSON, catalogue, State.RETIRED),
    )
    for chunk in batched([number for (number,) in found], 4 * CHUNK):
        with transaction(db):
            entries = entries_by_number(db, chunk)
            steps = [step(entry, decision)[1] for entry in entries if (decision := decision_for(entry))]
            append(db, steps)
        count += len(steps)
    return count


def _cover(entry: Entry, fact: str) -> Cover:
    if any(one.fact == fact for one, _ in releases(entry.record, entry.attestations)):
        return Cover.APPROVED
    by_people = (one for one in not_undone(entry.log) if one.how == How.PERSON)
    if any(fact == name for one in by_people for _, name in one.withdrawn or ()):
        return Cover.REFUSED
    word = Attestation(fact, url=_cited(entry).url, shared=entry.shared_source)
    return Cover.VOUCHED if source_of(word, is_alive=True) else Cover.UNSOURCED


def _cited(entry: Entry) -> Cited:
    """A catalogue without one source for all has it in a column, row by row."""
    return cite("" if is_public_source(entry.shared_source) else entry.record.source_url, entry.shared_source)
