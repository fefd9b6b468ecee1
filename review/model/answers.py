"""Reads what a reviewer typed, and checks it against an entry. Pure."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches

from msgspec import Struct

from entities.entity import Entity
from entities.properties import BUILT_IN, COLUMN_ROLES, may_be_a_person
from entities.qids import qid_in
from linker.results import Candidate, Suggestion
from review.model.entry import HELD, Entry, term_id
from review.model.log import MODEL_LABELLED, NEW, PUBLISH, REOPEN, SKIP, UNDO, Decision, How, not_undone, undo_target
from review.model.names import read_aliases, read_label
from review.model.sensitive import covered_facts, is_public
from review.model.support import with_support
from review.store.counts import State
from workspace.database import now
from workspace.errors import InputError

LONGEST_ADDRESS = 1500

_RANK = re.compile(r"(\d{1,9})(?:[.,]0*)?")
_FACT_NAMES = [*(role for role, one in COLUMN_ROLES.items() if one.sensitive != "never"), "aliases"]
_FACT_SPELLINGS = {
    "sex": "gender",
    "sex_or_gender": "gender",
    "ethnicity": "ethnic_group",
    "ethnic_groups": "ethnic_group",
    "birth_date": "birth",
    "date_of_birth": "birth",
    "death_date": "death",
    "date_of_death": "death",
    "nationality": "citizenship",
    "alias": "aliases",
}


class StaleError(InputError):
    """The entry is no longer what the reviewer saw."""


class Answer(Struct, frozen=True):
    """None leaves a thing as it is, and an empty text clears it."""

    id: str
    decision: str = ""  # a rank, a Q-id or its address, new, skip, undo, reopen or publish; empty for none
    reviewer: str = ""
    source_url: str | None = None
    sensitive: str | None = None  # all the facts approved, by name: "gender; ethnic_group"
    note: str | None = None
    term: str = ""  # a term's id: the decision is about it, for this person alone; `skip` ends the exception
    stamp: str = ""  # `Entry.stamp` as the reviewer saw it
    unseen: frozenset[int] = frozenset()  # the numbers of the decisions that the reviewer did not have before them
    label: str | None = None  # of a new item
    aliases: str | None = None


def read_choice(text: str) -> str | int:
    """A rank, a Q-id, one of the words, or "" for nothing."""
    text = text.strip()
    if rank := _RANK.fullmatch(text):
        return int(rank[1])
    if qid := qid_in(text):
        return qid
    if text.lower() in ("", NEW, SKIP, UNDO, REOPEN, PUBLISH):
        return text.lower()
    raise InputError(f"'{text}' is not a decision. Give 1 to 5, a Q-id or its address, new or skip.")


def read_fact_names(text: str) -> set[str]:
    names = set()
    spelled = re.sub(
        r"\b(ethnic|native|birth|death|date|of|sex|or)[ -]+(?=group|name|date|of|or|(?<=of )\w|(?<=or )\w)",
        r"\1_",
        text.lower(),
    )
    for word in re.findall(r"[^\s,;|/+&]+", spelled):
        name = _FACT_SPELLINGS.get(word, word)
        if re.fullmatch(r"p[1-9][0-9]*", name):
            names.add(known.kind if (known := BUILT_IN.get(name.upper())) else name.upper())
        elif name in _FACT_NAMES:
            names.add(name)
        elif name not in ("and", "no", "none", "-"):
            close = get_close_matches(name, _FACT_NAMES, n=1)
            remedy = f"Did you mean '{close[0]}'?" if close else f"Name each fact: {'; '.join(_FACT_NAMES)}."
            raise InputError(f"approve_sensitive: '{word}' is not a sensitive fact. {remedy}")
    return names


def typed_item(decision: str, about: Entry) -> str:
    """The Q-id that has to be looked up, if the decision gives one that is not known to be good."""
    choice = read_choice(decision)
    is_item = isinstance(choice, str) and choice.startswith("Q")
    return str(choice) if is_item and choice not in _known_labels(about) else ""


def decision_for(answer: Answer, entry: Entry, about: Entry, items: Mapping[str, Entity]) -> Decision:
    """The entry for the log. `about` is the term, if the answer is about one, else the entry itself."""
    if answer.stamp and answer.stamp != entry.stamp:
        raise StaleError("Its candidates or facts have changed since it was shown. Look at it again.")
    if answer.term and answer.term not in {term_id(term.kind, term.text) for term in entry.terms}:
        raise StaleError("This person no longer has that term. Look at the row again.")
    reviewer = reviewer_name(answer.reviewer, entry)
    choice, label = _choice(read_choice(answer.decision), about, items)
    _check_allowed(choice, entry, answer, reviewer)
    ticked = None if answer.sensitive is None else _sensitive(answer.sensitive, entry)
    seen = (
        replace(entry, log=tuple(one for one in entry.log if one.number not in answer.unseen))
        if answer.unseen
        else entry
    )
    is_vote = choice in (NEW, SKIP) or choice.startswith("Q")
    is_naming = answer.label is not None or answer.aliases is not None
    if is_naming and not entry.is_person:
        raise InputError("Only a person has a label and aliases. Clear those cells on this line.")
    decision = Decision(
        number=0,
        mention=entry.number,
        time=now(),
        reviewer=reviewer,
        how=How.EXAMPLE if reviewer.lower().startswith(MODEL_LABELLED) else How.PERSON,
        choice=choice or None,
        label=label or None,
        term=answer.term or None,
        settles=is_vote and choice != SKIP and not answer.term and _settles(entry, seen),
        ranking=entry.ranking_number if is_vote else None,
        facts=entry.facts if is_naming or (is_vote and not answer.term) else None,
        source_url=None if answer.source_url is None else _source(answer.source_url),
        note=None if answer.note is None else answer.note.strip(),
        new_label=None if answer.label is None else read_label(answer.label, entry.record.name_style),
        aliases=None if answer.aliases is None else read_aliases(answer.aliases, entry.record),
    )
    return with_support(decision, entry, seen, ticked)


def reviewer_name(typed: str, entry: Entry) -> str:
    """Letter case does not make another reviewer."""
    name = " ".join(typed.split())
    return next((one.reviewer for one in entry.log if one.reviewer.casefold() == name.casefold()), name)


def _settles(entry: Entry, seen: Entry) -> bool:
    """Otherwise a choice is an opinion beside the others, and disputes one that differs."""
    is_unsettled = entry.standing.is_disputed or bool(entry.lapse and entry.standing.choices[-1].how == How.PERSON)
    return is_unsettled and seen.standing.votes == entry.standing.votes


def _known_labels(about: Entry) -> dict[str, str]:
    earlier = {one.qid: one.label or "" for one in about.standing.choices if one.qid}
    return earlier | {candidate.qid: candidate.label for candidate in about.ranking.candidates}


def _choice(choice: str | int, about: Entry, items: Mapping[str, Entity]) -> tuple[str, str]:
    if isinstance(choice, int):
        candidate = _at_rank(choice, about.ranking.candidates)
        return candidate.qid, candidate.label
    if not choice.startswith("Q"):
        return choice, ""
    if (label := _known_labels(about).get(choice)) is not None:
        return choice, label
    if not (item := items.get(choice)):
        raise InputError(
            f"{choice} was not found in the source that 'link' used. Check the id; if that source is an index and "
            "the item is not in it, link without the index."
        )
    if item.is_person != about.is_person and not (item.is_person and may_be_a_person(about.kind)):
        fault = "is not a person" if about.is_person else f"is a person, but the {about.kind} is wanted"
        raise InputError(f"{choice} ({item.label or 'no label'}) {fault}. Check the id.")
    return item.qid, item.label


def _at_rank(rank: int, candidates: tuple[Candidate, ...]) -> Candidate:
    if not 1 <= rank <= len(candidates):
        ranks = {0: "", 1: "1, "}.get(len(candidates), f"1 to {len(candidates)}, ")
        raise InputError(f"There is no candidate {rank}. Give {ranks}a Q-id, new or skip.")
    return candidates[rank - 1]


def _check_allowed(choice: str, entry: Entry, answer: Answer, reviewer: str) -> None:
    if answer.term and choice in ("", REOPEN, PUBLISH):
        raise InputError("For one person's term, give a candidate, a Q-id, new (leave it out) or skip (as the others).")
    if choice == NEW and not answer.term and entry.is_person and entry.linked.suggestion == Suggestion.NOT_SEARCHED:
        raise InputError("This person could not be searched for, so may have an item. Run 'minoritybot link' again.")
    if choice == UNDO and undo_target(not_undone(entry.log), reviewer) is None:
        raise InputError("You have no decision here to undo. 'reopen' takes back everybody's.")
    if choice == PUBLISH and entry.hold not in HELD:
        raise InputError("This row is not marked do_not_publish. Give 1 to 5, a Q-id, new or skip.")
    if choice == PUBLISH and entry.record.do_not_publish and entry.state != State.RETIRED:
        raise InputError("The table still says do_not_publish. Clear that cell and link again first.")


def _sensitive(text: str, entry: Entry) -> set[str]:
    """A fact without a value is dropped: there is nothing to approve."""
    return {name for name in read_fact_names(text) if entry.facts.keys() & covered_facts(name)}


def _source(text: str) -> str:
    url = text.strip()
    if not url:
        return ""
    if not re.fullmatch(r"(?i)https?://[^\s<>\"]+", url) or not url.isprintable() or len(url) > LONGEST_ADDRESS:
        raise InputError(f"source_url: '{url[:80]}' is not one web address. Copy it whole, from https:// on.")
    if not is_public(url):
        raise InputError(f"source_url: '{url[:80]}' is a private sheet, drive or computer. Give a published page.")
    return url
