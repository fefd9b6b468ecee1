"""Ranks the terms of records: the texts in their statements that stand for items."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from catalogues.record import Record
from entities.entity import Entity
from entities.properties import BUILT_IN, CITIZENSHIP, GENDER, OCCUPATION, Kind
from entities.qids import qid_in
from entities.source import Source, SourceUnavailableError
from entities.values import ItemValue
from linker.results import Ranking, Suggestion
from linker.terms.adjusting import with_choice, with_person
from linker.terms.built_in import at_time_of, rank_citizenship, rank_gender
from linker.terms.cells import parts, phrases
from linker.terms.inquiry import Inquiry
from linker.terms.keys import term_key
from linker.terms.lookup import Lookup
from linker.terms.scoring import rank

LONGEST_TERM = 250  # as long as a label may be
LONGEST_CELL = 2000

_Question = tuple[Kind, str]


class TermLinker:
    """Each distinct text is ranked once, and kept for later calls unless the source could not be asked."""

    def __init__(self, source: Source, remembered: Mapping[tuple[Kind, str], str] | None = None) -> None:
        self._source = source
        self._remembered = remembered or {}
        self._lookup = Lookup(source)
        self._rankings: dict[_Question, Ranking] = {}
        self._cells: dict[str, list[str]] = {"": []}

    def rank_records(self, records: Sequence[Record]) -> list[tuple[Ranking, ...]]:
        """All terms of each record, occupations first."""
        self._lookup.definitions |= {
            one.kind: one.defined_as
            for row in records
            for one in row.statements
            if one.defined_as and one.prop not in BUILT_IN
        }
        occupations = [record.occupation for record in records]
        cells, unsplit = self._split(dict.fromkeys(occupations))
        questions = [_questions(record, cells[cell]) for record, cell in zip(records, occupations, strict=True)]
        rankings = self._rank(chain.from_iterable(questions), unsplit)
        return [
            tuple([at_time_of(rankings[question], record) for question in own])
            for record, own in zip(records, questions, strict=True)
        ]

    def rank_texts(self, kind: Kind, texts: Sequence[str]) -> list[Ranking]:
        """One ranking a text: none is split."""
        rankings = self._rank(((kind, text) for text in texts), {})
        return [rankings[kind, text] for text in texts]

    def in_context(self, rankings: Sequence[Ranking], person: Entity) -> tuple[Ranking, ...]:
        return tuple(with_person(ranking, person) for ranking in rankings)

    def _split(self, cells: Iterable[str]) -> tuple[dict[str, list[str]], dict[str, str]]:
        """The terms of each cell, and for each phrase left whole because the source could not be asked, why."""
        split = {cell: self._cells[cell] for cell in cells if cell in self._cells}
        new = {cell: phrases(cell) if len(cell) <= LONGEST_CELL else [cell] for cell in cells if cell not in split}
        pieces = {phrase: _pieces(phrase) for own in new.values() for phrase in own}
        doubtful = [Inquiry(OCCUPATION.kind, phrase) for phrase, own in pieces.items() if len(own) > 1]
        several = {term.text for term in self._lookup.as_written(doubtful)}
        unsplit = {term.text: term.failure for term in doubtful if term.failure}
        for cell, own in new.items():
            terms: dict[str, str] = {}
            for text in chain.from_iterable(pieces[phrase] if phrase in several else [phrase] for phrase in own):
                terms.setdefault(term_key(text), text)
            split[cell] = list(terms.values())
            if unsplit.keys().isdisjoint(own):
                self._cells[cell] = split[cell]
        return split, unsplit

    def _rank(self, questions: Iterable[_Question], unsplit: Mapping[str, str]) -> dict[_Question, Ranking]:
        asked = dict.fromkeys(questions)
        rankings: dict[_Question, Ranking] = {}
        fresh: dict[_Question, Ranking] = {}
        terms: dict[_Question, Inquiry] = {}
        for question in asked:
            kind, text = question
            if kind == OCCUPATION.kind and text in unsplit:
                rankings[question] = Ranking(kind, text, Suggestion.NOT_SEARCHED, note=unsplit[text])
            elif question in self._rankings:
                rankings[question] = self._rankings[question]
            elif ranking := _without_search(kind, text):
                fresh[question] = ranking
            else:
                terms[question] = Inquiry(*question)
        self._lookup.thoroughly(list(terms.values()))
        fresh = self._with_choices(fresh | {question: rank(term) for question, term in terms.items()})
        self._rankings.update(pair for pair in fresh.items() if pair[1].suggestion != Suggestion.NOT_SEARCHED)
        return rankings | fresh

    def _with_choices(self, rankings: dict[_Question, Ranking]) -> dict[_Question, Ranking]:
        """Applies the reviewers' earlier decisions, and the Q-ids that the table gives in place of words."""
        choices = {question: choice for question, ranking in rankings.items() if (choice := self._choice(ranking))}
        qids = {qid for qid, _ in choices.values() if qid}
        failure = ""
        try:
            items = self._source.fetch(qids) if qids else {}
        except SourceUnavailableError as error:
            items, failure = {}, str(error)
        for question, (qid, reason) in choices.items():
            ranking = rankings[question]
            if qid in items and not items[qid].is_person:
                rankings[question] = with_choice(ranking, items[qid], reason)
            elif qid and failure:
                rankings[question] = Ranking(ranking.kind, ranking.mention, Suggestion.NOT_SEARCHED, note=failure)
            else:
                note = f"{qid} is a person, or is not in this source." if qid else "A reviewer left this text out."
                rankings[question] = replace(ranking, suggestion=Suggestion.UNSURE, note=note)
        return rankings

    def _choice(self, ranking: Ranking) -> tuple[str, str] | None:
        if ranking.resolved or ranking.suggestion == Suggestion.NOT_SEARCHED:
            return None
        if (qid := self._remembered.get((ranking.kind, term_key(ranking.mention)))) is not None:
            return qid, "earlier decision"
        given = qid_in(ranking.mention)
        return (given, "given id") if given else None


def _pieces(phrase: str) -> list[str]:
    return [phrase] if len(phrase) > LONGEST_CELL or qid_in(phrase) else parts(phrase)


def _without_search(kind: Kind, text: str) -> Ranking | None:
    if kind == GENDER.kind and (ranking := rank_gender(text)):
        return ranking
    if len(text) > LONGEST_TERM:
        return Ranking(kind, text, Suggestion.UNSURE, note="This is too long to be one term. Shorten it in the table.")
    if kind == CITIZENSHIP.kind and (ranking := rank_citizenship(text)):
        return ranking
    return Ranking(kind, text, Suggestion.UNSURE) if qid_in(text) else None


def _questions(record: Record, occupations: list[str]) -> list[_Question]:
    questions = [(OCCUPATION.kind, text) for text in occupations]
    for statement in record.statements:
        value = statement.value
        if isinstance(value, ItemValue) and not value.qid and statement.prop != OCCUPATION.id:
            questions.append((statement.kind, value.text))
    return list(dict.fromkeys(questions))
