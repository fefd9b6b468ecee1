"""Finds an item that is not among the five, by another name or by its id."""

import re

from msgspec.structs import replace

from catalogues.record import Hints
from entities.source import Source, SourceUnavailableError
from linker.linking import Linker
from linker.results import Candidate, Suggestion
from review.model.answers import read_choice
from review.model.entry import Entry
from workspace.errors import InputError

_LOOKS_LIKE_AN_ITEM = re.compile(r"(?i)(?:\S*[/:=])?q\d+(?:[/?#]\S*)?")


def search(source: Source, linker: Linker, entry: Entry, hints: Hints, text: str) -> tuple[Candidate, ...]:
    if _LOOKS_LIKE_AN_ITEM.fullmatch(text):
        return (_by_id(source, linker, entry, hints, str(read_choice(text))),)
    if entry.is_person:
        ranking = linker.search_people(entry.record, hints, text)
    else:
        (ranking,) = linker.terms.rank_texts(entry.kind, [text])
    if ranking.suggestion == Suggestion.NOT_SEARCHED:
        raise SourceUnavailableError(ranking.note or "The wiki could not be asked. Try again later.")
    return tuple(map(_marked_as_typed, ranking.candidates))


def _marked_as_typed(candidate: Candidate) -> Candidate:
    """That a name agrees with what was typed is no evidence about the row."""
    evidence = (replace(one, field="typed name") if one.field == "name" else one for one in candidate.evidence)
    return replace(candidate, evidence=tuple(evidence))


def _by_id(source: Source, linker: Linker, entry: Entry, hints: Hints, qid: str) -> Candidate:
    item = source.fetch([qid]).get(qid)
    if item is None:
        raise InputError(f"{qid} was not found ({source.description}). Check the id.")
    if item.is_person != entry.is_person:
        fault = "is not a person" if entry.is_person else "is a person"
        raise InputError(f"{qid} ({item.label or 'no label'}) {fault}. Check the id.")
    if entry.is_person:
        (ranking,) = linker.rank_people([replace(entry.record, qid=item.qid)], hints)
        for candidate in ranking.candidates:
            if candidate.qid == item.qid:
                evidence = (one for one in candidate.evidence if one.ours != item.qid)
                return replace(candidate, evidence=tuple(evidence))
    return Candidate(item.qid, item.label, 0.0, item.description)
