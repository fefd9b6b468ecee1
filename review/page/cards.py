"""An entry of the queue as the page shows it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

import msgspec

from catalogues.record import Record
from entities.identifiers import KNOWN
from entities.statement import Statement
from linker.results import Candidate
from review.model.approval import Term
from review.model.entry import HELD, Entry, term_id
from review.model.log import Decision, not_undone
from review.model.names import aliases_cell, label_cell, name_doubts
from review.model.wording import reviews_in_words, vote_in_words
from review.store.counts import DECIDED, WAITING

Json = dict[str, Any]
ItemUrl = Callable[[str], str]

MOST_OTHER_COLUMNS = 8


def stamp(entry: Entry) -> str:
    """Differs once the candidates, the facts, their source or anybody's decision do."""
    numbers = [one.number for one in not_undone(entry.log)]
    return f"{entry.stamp}.{entry.sources_stamp}.{max(numbers, default=0)}"


def card(entry: Entry, terms: Mapping[str, Entry], item_url: ItemUrl) -> Json:
    """`terms` holds the entries of the person's terms."""
    others = _outside_the_five(entry, entry.standing.choices)
    return {
        "id": entry.id,
        "for_row": "",
        "stamp": stamp(entry),
        "kind": entry.kind,
        "catalogue": entry.catalogue,
        "row": entry.row,
        "rows": entry.uses,
        "mention": entry.mention,
        "suggestion": entry.ranking.suggestion,
        "state": "decided" if entry.state in DECIDED else entry.state,
        "warning": entry.reason,
        "history": reviews_in_words(entry),
        "choice": entry.decision.choice if entry.decision else None,
        "may_publish": entry.hold in HELD and not entry.record.do_not_publish,
        "facts": list(_person_facts(entry.record, item_url) if entry.is_person else _context(entry.record)),
        "candidates": [candidate_json(candidate, item_url) for candidate in entry.ranking.candidates],
        "found_by_bot": sorted(entry.found_by_bot),
        "chosen": [candidate_json(candidate, item_url) for candidate in others],
        "terms": [_term(term, entry, terms) for term in entry.terms],
        "sensitive": entry.to_approve,
        "approved_by": {fact: _approvers(entry, fact) for fact in entry.sensitive},
        "notes": {name.lower(): said.note for name, said in entry.standing.notes.items()},
        "cited": entry.source_url,
        "extras": {
            "source_url": entry.standing.source_url,
            "sensitive": sorted(entry.sensitive),
            "label": label_cell(entry.naming) if entry.is_person else "",
            "aliases": aliases_cell(entry.naming) if entry.is_person else "",
        },
        "name_doubts": name_doubts(entry.naming) if entry.is_person else [],
        "has_aliases": entry.is_person and bool(entry.record.also_called),
    }


def card_for_row(term: Entry, person: Entry, item_url: ItemUrl) -> Json:
    """A term's card, where the choice is to hold for one person alone."""
    shared = card(term, {}, item_url) | {"facts": list(_context(person.record))}
    shared |= {"for_row": person.id, "stamp": stamp(person)}
    if own := person.standing.overrides.get(term.id):
        shared["choice"] = own.choice
        shared["history"] += [f"For this row, {vote_in_words(own, term)}"]
        shared["chosen"] = [candidate_json(one, item_url) for one in _outside_the_five(term, [own])] or shared["chosen"]
    return shared


def candidate_json(candidate: Candidate, item_url: ItemUrl) -> Json:
    evidence = [msgspec.structs.asdict(piece) for piece in candidate.evidence]
    return msgspec.structs.asdict(candidate) | {"evidence": evidence, "url": item_url(candidate.qid)}


def _approvers(entry: Entry, fact: str) -> str:
    return ", ".join(dict.fromkeys(one.reviewer for one in entry.attestations if one.fact == fact and one.reviewer))


def _outside_the_five(entry: Entry, votes: list[Decision]) -> list[Candidate]:
    offered = {"", *(candidate.qid for candidate in entry.ranking.candidates)}
    labels = {vote.qid: vote.label or "" for vote in votes if vote.qid not in offered}
    return [Candidate(qid, label, 0.0, "Chosen earlier") for qid, label in labels.items()]


def _term(term: Term, person: Entry, entries: Mapping[str, Entry]) -> Json:
    id_ = term_id(term.kind, term.text)
    shared = None if term.qid else entries.get(id_)
    own = person.standing.overrides.get(id_)
    if decision := own or (shared.decision if shared else None):
        outcome = f"{decision.label} ({decision.qid})" if decision.qid else "left out"
    else:
        outcome = f"{term.label} ({term.qid})" if term.qid else "not decided yet"
    return {
        "id": id_ if shared else "",
        "kind": term.kind,
        "text": term.text,
        "outcome": f"{outcome}, for this row only" if own else outcome,
        "open": bool(shared and not own and shared.state in WAITING),
    }


def _fact(label: str, value: object, url: str = "") -> Iterator[Json]:
    if value:
        yield {"label": label, "value": "; ".join(value) if isinstance(value, tuple) else str(value), "url": url}


def _context(record: Record) -> Iterator[Json]:
    yield from _fact("As in", f"{record.name or 'row'} (row {record.row})" if record.name else f"row {record.row}")
    yield from _fact("Occupation", record.occupation)
    yield from _fact("Notes", record.notes)


def _label(statement: Statement) -> str:
    name = KNOWN[statement.prop].name if statement.prop in KNOWN else statement.name.replace("_", " ")
    return name[0].upper() + name[1:]


def _person_facts(record: Record, item_url: ItemUrl) -> Iterator[Json]:
    yield from _fact("Also", record.also_called)
    values = defaultdict(list)
    for statement in record.statements:
        values[_label(statement)].append(str(statement))
    for label, texts in values.items():
        yield from _fact(label, tuple(texts))
    for doubt in record.date_doubts:
        yield from _fact(f"{doubt.field.capitalize()}, not used", f"'{doubt.text}' {doubt.problem}")
    yield from _fact("Description", tuple(record.descriptions.values()))
    yield from _fact("Active", record.active)
    if article := record.wikipedia:
        yield from _fact(
            "Wikipedia", article.title, f"https://{article.language}.wikipedia.org/wiki/{quote(article.title)}"
        )
    yield from _fact("Item", record.qid, item_url(record.qid))
    yield from _fact("Source", record.source_url, record.source_url)
    yield from _fact("Notes", record.notes)
    for column, cell in list(record.cells.items())[:MOST_OTHER_COLUMNS]:
        yield from _fact(column, cell)
