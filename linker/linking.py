"""The linker that every interface uses."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import batched

from msgspec.structs import replace

from catalogues.record import Catalogue, Hints, Record
from entities.properties import CITIZENSHIP, GENDER, OCCUPATION, Kind
from entities.source import Source
from entities.statement import Statement
from entities.values import ItemValue
from linker.model import Weights, read_weights
from linker.people import WEIGHTS_FILE
from linker.people.linker import PersonLinker
from linker.people.subject import Linked, Subject, facts_of, make_subject
from linker.results import Link, Ranking, Suggestion
from linker.terms.linker import TermLinker

_FIRST_BATCH = 10


class Linker:
    def __init__(
        self, source: Source, remembered: Mapping[tuple[Kind, str], str] | None = None, weights: Weights | None = None
    ) -> None:
        """`remembered` holds reviewers' decisions on terms."""
        self._batch_size = source.batch_size
        self.terms = TermLinker(source, remembered or {})
        self.people = PersonLinker(source, weights or read_weights(WEIGHTS_FILE))

    def link(self, catalogue: Catalogue) -> Iterator[list[Link]]:
        """Yields the links batch by batch, in the rows' order."""
        records = catalogue.records
        # A short batch comes first, so that review can begin soon.
        first, rest = records[:_FIRST_BATCH], records[_FIRST_BATCH:]
        for batch in (first, *batched(rest, self._batch_size)) if records else ():
            yield self.link_records(batch, catalogue.info.hints)

    def link_records(self, records: Sequence[Record], hints: Hints) -> list[Link]:
        terms = self.terms.rank_records(records, hints.citizenship)
        links = []
        for search, row_terms in zip(self.people.search(self.subjects(records, terms, hints)), terms, strict=True):
            record, person = search.subject.record, search.first
            if person and row_terms:
                row_terms = self.terms.in_context(row_terms, person)
            links.append(Link(record, self.people.ranking(search) if record.name else None, row_terms))
        return links

    def rank_people(self, records: Sequence[Record], hints: Hints) -> list[Ranking]:
        subjects = self.subjects(records, self.terms.rank_records(records, hints.citizenship), hints)
        return [self.people.ranking(search) for search in self.people.search(subjects)]

    def search_people(self, record: Record, hints: Hints, text: str) -> Ranking:
        """The people of a name that a reviewer typed, with evidence against the rest of the row."""
        facts = tuple(one for one in record.statements if one.definition.evidence != "name")
        typed = replace(
            record, statements=facts, name=text, aliases=(), given_name="", nickname="", wikipedia=None, qid=""
        )
        ranking = self.rank_people([typed], hints)[0]
        # "Nobody has the typed name" says nothing about the row.
        return replace(ranking, suggestion=Suggestion.UNSURE) if ranking.suggestion is Suggestion.NEW else ranking

    def subjects(self, records: Sequence[Record], terms: Sequence[Sequence[Ranking]], hints: Hints) -> list[Subject]:
        hinted = self._hinted(hints)
        return [make_subject(record, row_terms, hinted) for record, row_terms in zip(records, terms, strict=True)]

    def _hinted(self, hints: Hints) -> dict[Kind, Linked]:
        given = ((OCCUPATION, hints.occupation), (CITIZENSHIP, hints.citizenship), (GENDER, [hints.gender]))
        row = Record(
            0, statements=tuple(Statement(one.id, ItemValue(text)) for one, texts in given for text in texts if text)
        )
        return facts_of(self.terms.rank_records([row])[0], is_hint=True)
