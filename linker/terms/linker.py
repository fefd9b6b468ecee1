"""Ranks the terms of records: the texts in their statements that stand for items."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from catalogues.record import Record
from entities.entity import Entity
from entities.properties import CITIZENSHIP, ETHNIC_GROUP, FIELD, GENDER, OCCUPATION, Kind, Property, may_be_a_person
from entities.qids import qid_in
from entities.source import Source, SourceUnavailableError
from entities.values import ItemValue
from linker.model import Weights
from linker.results import Ranking, Suggestion
from linker.terms.adjusting import with_choice, with_person
from linker.terms.built_in import at_time_of, rank_citizenship, rank_gender
from linker.terms.cells import parts, phrases
from linker.terms.inquiry import Inquiry
from linker.terms.keys import term_key
from linker.terms.lookup import Lookup
from linker.terms.named.linker import NamedLinker, Question
from linker.terms.named.row import Row, row_of
from linker.terms.scoring import rank

LONGEST_TERM = 250  # as long as a label may be
LONGEST_CELL = 2000

# These are kinds of things, and are found by what a text means. Any other text names one particular item.
_BY_MEANING = frozenset(one.kind for one in (OCCUPATION, FIELD, ETHNIC_GROUP, GENDER, CITIZENSHIP))

_Question = tuple[Kind, str]


class TermLinker:
    """Each distinct text is ranked once, and kept for later calls unless the source could not be asked."""

    def __init__(
        self,
        source: Source,
        remembered: Mapping[tuple[Kind, str], str] | None = None,
        weights: Mapping[Path, Weights] | None = None,
    ) -> None:
        self._source = source
        self._remembered = remembered or {}
        self._lookup = Lookup(source)
        self._definitions: dict[Kind, Property] = {}  # of the properties that are not built in
        self.named = NamedLinker(source, self._definitions, self._remembered, weights)
        self._rankings: dict[_Question, Ranking] = {}
        self._cells: dict[str, list[str]] = {"": []}

    def rank_records(self, records: Sequence[Record], countries: Sequence[str] = ()) -> list[tuple[Ranking, ...]]:
        """Ranks all terms of each record, occupations first. `countries` stand in where a row has no citizenship."""
        self._definitions |= {one.kind: one.defined_as for row in records for one in row.statements if one.defined_as}
        occupations = [record.occupation for record in records]
        cells, unsplit = self._split(dict.fromkeys(occupations))
        questions = [_questions(record, cells[cell]) for record, cell in zip(records, occupations, strict=True)]
        rankings = self._rank((one for own in questions for one in own if not _is_named(*one)), unsplit)
        in_rows = []
        for record, own in zip(records, questions, strict=True):
            names = [one for one in own if one not in rankings]
            row = row_of(record.with_likely_dates(), countries) if names else Row()
            in_rows.append({one: Question(*one, row) for one in names})
        named = self._rank_named(dict.fromkeys(one for in_row in in_rows for one in in_row.values()))
        ranked = []
        for record, own, in_row in zip(records, questions, in_rows, strict=True):
            found = (named[in_row[one]] if one in in_row else [at_time_of(rankings[one], record)] for one in own)
            ranked.append(tuple(chain.from_iterable(found)))
        return ranked

    def rank_texts(self, kind: Kind, texts: Sequence[str]) -> list[Ranking]:
        """One ranking a text: none is split."""
        rankings = self._rank(((kind, text) for text in texts if not _is_named(kind, text)), {})
        named = self._rank_named([Question(kind, text) for text in texts if _is_named(kind, text)], may_split=False)
        return [rankings.get((kind, text)) or named[Question(kind, text)][0] for text in texts]

    def in_context(self, rankings: Sequence[Ranking], person: Entity) -> tuple[Ranking, ...]:
        return tuple(with_person(ranking, person) for ranking in rankings)

    def _rank_named(self, questions: Collection[Question], may_split: bool = True) -> dict[Question, list[Ranking]]:
        found = self.named.rank(questions, may_split) if questions else {}
        rankings = {(question, place): one for question, own in found.items() for place, one in enumerate(own)}
        chosen = self._with_choices(rankings)
        return {question: [chosen[question, place] for place in range(len(own))] for question, own in found.items()}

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

    def _with_choices[K](self, rankings: dict[K, Ranking]) -> dict[K, Ranking]:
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
            if qid in items and (not items[qid].is_person or may_be_a_person(ranking.kind)):
                rankings[question] = with_choice(ranking, items[qid], reason)
            elif qid and failure:
                rankings[question] = replace(ranking, suggestion=Suggestion.NOT_SEARCHED, candidates=(), note=failure)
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


def _is_named(kind: Kind, text: str) -> bool:
    return kind not in _BY_MEANING and len(text) <= LONGEST_TERM and not qid_in(text)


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
        for one in statement.qualifiers:
            if isinstance(one.value, ItemValue) and not one.value.qid:
                questions.append((one.kind, one.value.text))
    return list(dict.fromkeys(questions))
