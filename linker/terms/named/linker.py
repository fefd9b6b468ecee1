"""Ranks the texts that name a particular item, each for the rows that have it.

A decision holds for every row with the same mention. So where a text has namesakes, the mention says for whom it is:
"Córdoba [Argentina]", or, if the country does not settle it, "Springfield [Ada Obi, born 1901]".
"""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from entities.properties import Kind, Property, property_of
from entities.source import Source, SourceUnavailableError
from entities.things.sorts import PLACE
from linker.model import Weights
from linker.results import Ranking, Suggestion
from linker.terms.keys import term_key
from linker.terms.named.address import several_bodies
from linker.terms.named.finder import Finder, NamedInquiry
from linker.terms.named.fit import Wanted
from linker.terms.named.ranking import Judged, judge
from linker.terms.named.row import Row

_NO_ROW = Row()


class Question(NamedTuple):
    kind: Kind
    text: str
    row: Row = _NO_ROW


class NamedLinker:
    """Each distinct text is searched once, and kept for later calls unless the source could not be asked."""

    def __init__(
        self,
        source: Source,
        definitions: Mapping[Kind, Property],
        decided: Collection[tuple[Kind, str]] = (),
        weights: Mapping[Path, Weights] | None = None,
    ) -> None:
        """`decided` holds kinds with `term_key`s. `weights` stand in for the files of those paths."""
        self._source, self._definitions, self._decided = source, definitions, decided
        self._weights = weights or {}
        self._finder = Finder(source)
        self._wanted: dict[Kind, Wanted] = {}
        self._judged: dict[tuple[object, ...], Judged] = {}
        self.inquiries: dict[tuple[Kind, str], NamedInquiry] = {}

    def rank(self, questions: Collection[Question], may_split: bool = True) -> dict[Question, list[Ranking]]:
        """One ranking for each question, or one for each item that its text lists."""
        try:
            self._learn_classes({one.kind for one in questions})
        except SourceUnavailableError as error:
            return {one: [Ranking(one.kind, one.text, Suggestion.NOT_SEARCHED, note=str(error))] for one in questions}
        self.inquiries = {key: one for key, one in self.inquiries.items() if not one.failure}
        lists = {one: texts for one in questions if may_split and len(texts := self._listed(one)) > 1}
        self._search(lists, rounds=1)
        lists = {one: texts for one, texts in lists.items() if not self._is_one_name(one)}
        parts = {one: [one._replace(text=text) for text in lists.get(one, [one.text])] for one in questions}
        self._search([part for own in parts.values() for part in own], self._source.named_rounds)
        return {one: [self._ranking(part, one.text) for part in own] for one, own in parts.items()}

    def _learn_classes(self, kinds: set[Kind]) -> None:
        """Where a definition names no classes, the wiki's constraints may."""
        new = {kind: self._definitions.get(kind) or property_of(kind) for kind in kinds - self._wanted.keys()}
        ids = [one.id for one in new.values() if not one.classes]
        on_wiki = self._source.fetch_properties(ids) if ids else {}
        for kind, one in new.items():
            self._wanted[kind] = Wanted(on_wiki[one.id].value_classes if one.id in on_wiki else one.classes)

    def _listed(self, question: Question) -> list[str]:
        is_decided = (question.kind, term_key(question.text)) in self._decided
        if is_decided or self._wanted[question.kind].sort == PLACE:
            return [question.text]
        return several_bodies(question.text)

    def _is_one_name(self, question: Question) -> bool:
        """Whether an item bears the whole of what reads as a list. Unknown counts as yes, so that nothing is cut."""
        inquiry = self.inquiries[question.kind, question.text]
        return bool(inquiry.failure) or any(
            term_key(one.name) == term_key(question.text) for one in inquiry.comparisons
        )

    def _search(self, questions: Iterable[Question], rounds: int) -> None:
        rows: dict[NamedInquiry, list[Row]] = {}
        for kind, text, row in questions:
            if (kind, text) not in self.inquiries:
                self.inquiries[kind, text] = NamedInquiry(kind, text, self._wanted[kind], self._weights)
            rows.setdefault(self.inquiries[kind, text], []).append(row)
        for number in range(rounds):
            waiting = [one for one in rows if one.rounds_done == number and not one.failure]
            if still_open := [one for one in waiting if not _is_answered(one, rows[one])]:
                self._finder.ask(still_open, number)

    def _ranking(self, question: Question, written: str) -> Ranking:
        kind, text, row = question
        inquiry = self.inquiries[kind, text]
        if inquiry.failure:
            ranking, mention = Ranking(kind, text, Suggestion.NOT_SEARCHED, note=inquiry.failure), text
        else:
            own = self._judge(inquiry, row)
            ranking, mention = self._shared(question, own, self._judge(inquiry, _NO_ROW))
        return ranking if mention == written else replace(ranking, mention=mention, written=written)

    def _shared(self, question: Question, own: Judged, plain: Judged) -> tuple[Ranking, str]:
        """The ranking and mention that the row shares with all those for which the text must mean the same."""
        kind, text, row = question
        for_person = f"{text} [{row.person}]" if row.person else ""
        for_country = f"{text} [{', '.join(row.states)}]" if row.states else ""
        for mention in (for_person, for_country):
            if (kind, term_key(mention)) in self._decided:
                return own.ranking, mention
        if own.first == plain.first and (kind, term_key(text)) in self._decided:
            return plain.ranking, text
        is_untimely = any(row.misses(one.item) for one in self.inquiries[kind, text].comparisons if one.is_same_name)
        is_like_plain = (own.first, own.ranking.suggestion) == (plain.first, plain.ranking.suggestion)
        if for_person and (own.is_torn or (is_untimely and not is_like_plain)):
            return own.ranking, for_person
        is_open = plain.has_namesakes and plain.ranking.suggestion != Suggestion.MATCH
        if for_country and (is_open or own.first != plain.first or (plain.has_namesakes and not is_like_plain)):
            return own.ranking, for_country
        return plain.ranking, text

    def _judge(self, inquiry: NamedInquiry, row: Row) -> Judged:
        untimely = any(row.misses(one.item) for one in inquiry.comparisons)
        key = (inquiry, inquiry.rounds_done, row.states, (row.first_year, row.last_year) if untimely else None)
        if key not in self._judged:
            self._judged[key] = judge(inquiry.kind, inquiry.text, inquiry.comparisons, row, inquiry.weights)
        return self._judged[key]


def _is_answered(inquiry: NamedInquiry, rows: Iterable[Row]) -> bool:
    """Whether a further search is not worth its cost.

    A title gives only the best-known bearer of a name, so a row of another country has its namesakes searched for.
    """
    bearers = [one for one in inquiry.comparisons if one.is_same_name and not one.is_elsewhere]
    if inquiry.rounds_done > 1 or any(one.is_placed for one in bearers):
        return bool(bearers)
    return all(
        any(not row.countries or not one.countries or not row.countries.isdisjoint(one.countries) for one in bearers)
        for row in rows
    )
