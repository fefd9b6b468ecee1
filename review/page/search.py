"""Finds an item that is not among the five, by another name, its id, or the address of a page about it."""

import re

from msgspec.structs import replace

from catalogues.record import Hints
from catalogues.values.addresses import is_article_address, read_article
from catalogues.values.cells import BadValueError
from entities.identifiers import KNOWN, property_of_address, stored_form
from entities.source import Found, NotSearched, PersonQuery, Source, SourceUnavailableError
from linker.linking import Linker
from linker.people.linker import Search
from linker.results import CANDIDATES_SHOWN, Candidate, Suggestion, Verdict
from review.model.answers import read_choice
from review.model.entry import Entry
from workspace.errors import InputError

_LOOKS_LIKE_AN_ITEM = re.compile(r"(?i)(?:\S*[/:=])?q\d+(?:[/?#&]\S*)?")
_ADDRESS = re.compile(r"(?i)://|\bwww\.\w|\w\.[a-z]{2,}/")
_WHAT_WORKS = "Give a name, a Q-id, or the address of an item, a Wikipedia article or a record such as VIAF's."


def search(source: Source, linker: Linker, entry: Entry, hints: Hints, text: str) -> tuple[Candidate, ...]:
    if qids := _items_pointed_at(source, text):
        return tuple(_by_id(source, linker, entry, hints, qid) for qid in qids[:CANDIDATES_SHOWN])
    if entry.is_person:
        ranking = linker.search_people(entry.record, hints, text)
    else:
        (ranking,) = linker.terms.rank_texts(entry.kind, [text])
    if ranking.suggestion == Suggestion.NOT_SEARCHED:
        raise SourceUnavailableError(ranking.note or "The wiki could not be asked. Try again later.")
    return tuple(_marked_as_typed(one) for one in ranking.candidates if not _has_another_name(one))


def _items_pointed_at(source: Source, text: str) -> list[str]:
    """Resolves an id or an address, or says why it cannot. A name points at nothing."""
    if is_article_address(text):
        return [_item_of_article(source, text.partition("#")[0])]
    if prop := property_of_address(text):
        return _holders_of_identifier(source, prop, text)
    if _LOOKS_LIKE_AN_ITEM.fullmatch(text):
        return [str(read_choice(text))]
    if _ADDRESS.search(text):
        raise InputError(f"That address leads to no item. {_WHAT_WORKS} To cite a page, put it under Source.")
    if not any(map(str.isalpha, text)):
        raise InputError(f"'{text}' is not a name. {_WHAT_WORKS}")
    return []


def _item_of_article(source: Source, address: str) -> str:
    try:
        article = read_article(address)
    except BadValueError:
        article = None
    if article is None:
        raise InputError(f"That is not the address of an existing article. {_WHAT_WORKS}")
    if qid := _ask(source, PersonQuery((), article=article)).by_article:
        return qid
    raise InputError(f"No item was found for the article '{article.title}' ({source.description}). Try the name.")


def _holders_of_identifier(source: Source, prop: str, address: str) -> list[str]:
    try:
        value = stored_form(prop, address)
    except ValueError as error:
        raise InputError(f"That address {error}. Copy it again.") from None
    people = _ask(source, PersonQuery((), identifiers=((prop, value),))).people
    if qids := [person.qid for person in people if (prop, value) in person.identifiers]:
        return qids
    raise InputError(f"No person was found with {KNOWN[prop].name} {value} ({source.description}). Try the name.")


def _ask(source: Source, query: PersonQuery) -> Found:
    (found,) = source.find_people([query], 0)
    if isinstance(found, NotSearched):
        raise SourceUnavailableError(found.reason)
    return found


def _has_another_name(candidate: Candidate) -> bool:
    """The linker also offers people for the row's birthday alone, who are no answer to a typed name."""
    return any(one.field == "name" and one.verdict == Verdict.CONFLICTS for one in candidate.evidence)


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
        return _compared_with_row(linker, entry, hints, item.qid)
    return Candidate(item.qid, item.label, 0.0, item.description)


def _compared_with_row(linker: Linker, entry: Entry, hints: Hints, qid: str) -> Candidate:
    """Gives the person's dates and evidence, however far down the linker would rank them."""
    rows = [replace(entry.record, qid=qid)]
    (subject,) = linker.subjects(rows, linker.terms.rank_records(rows), hints)
    asked = Search(subject)
    linker.people.ask([asked], 0)
    asked.comparisons = [one for one in asked.comparisons if one.person.qid == qid]
    if not asked.comparisons:
        raise SourceUnavailableError(asked.failure or f"{qid} could not be compared with the row. Try again later.")
    asked.chances = [0.0]
    (candidate,) = linker.people.ranking(asked).candidates
    evidence = tuple(one for one in candidate.evidence if one.ours != qid)
    return replace(candidate, evidence=evidence, probability=0.0, duplicate_of="")
