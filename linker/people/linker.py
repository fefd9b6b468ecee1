"""Asks the source in widening rounds, and ranks what it finds for each row."""

from collections.abc import Sequence
from itertools import islice
from operator import attrgetter

from msgspec import Struct, field

from entities.entity import Entity
from entities.properties import OCCUPATION, PERSON
from entities.source import Found, NotSearched, Source, SourceUnavailableError
from linker.model import Weights
from linker.people.comparison import Comparer, Comparison
from linker.people.date_evidence import lifespan_text
from linker.people.decision import (
    blocks_new,
    chance_to_be_found,
    is_findable,
    is_worth_a_look,
    probabilities,
    suggest,
    twins_of_first,
)
from linker.people.glossary import Glossary
from linker.people.rarity import Rarity
from linker.people.subject import Subject, query_for
from linker.results import CANDIDATES_SHOWN, Candidate, Ranking, Suggestion

_SURELY_FOUND = 0.9


class Search(Struct):
    """What is known of one row so far."""

    subject: Subject
    comparisons: list[Comparison] = field(default_factory=list)  # best first
    found: Found = Found()  # without its people
    failure: str = ""
    suggestion: Suggestion = Suggestion.UNSURE
    chances: list[float] = field(default_factory=list)
    twins: set[str] = field(default_factory=set)

    @property
    def first(self) -> Entity | None:
        return self.comparisons[0].person if self.comparisons and self.chances[0] >= 0.5 else None

    @property
    def is_open(self) -> bool:
        """Whether a wider search could change much."""
        if self.suggestion not in (Suggestion.UNSURE, Suggestion.NEW) or sum(self.chances) >= _SURELY_FOUND:
            return False
        # Nobody can fit better than one who agrees with all that the row says.
        return not (self.comparisons and self.comparisons[0].agrees_in_all)

    @property
    def saw_all(self) -> bool:
        return self.found.namesakes <= len(self.comparisons) and not self.found.is_partial


class PersonLinker:
    def __init__(self, source: Source, weights: Weights) -> None:
        self._source = source
        self._weights = weights
        self._glossary = Glossary(source.fetch)
        self._comparer: Comparer | None = None

    def search(self, subjects: Sequence[Subject]) -> list[Search]:
        searches = [Search(subject) for subject in subjects]
        waiting = [search for search in searches if search.subject.names]
        for round_number in range(self._source.rounds):
            if waiting:
                self.ask(waiting, round_number)
            waiting = [search for search in waiting if search.is_open]
        return searches

    def ask(self, searches: Sequence[Search], round_number: int) -> None:
        queries = [query_for(search.subject, with_variants=round_number > 0) for search in searches]
        try:
            # Built here, since counting a live wiki's people is a request that can fail like any other.
            self._comparer = self._comparer or Comparer(Rarity(self._source), self._glossary, self._weights)
            answers = self._source.find_people(queries, round_number)
            self._glossary.learn(_occupations_in(searches, answers))
        except SourceUnavailableError as error:
            answers = [NotSearched(str(error))] * len(searches)
        for search, answer in zip(searches, answers, strict=True):
            if isinstance(answer, NotSearched):
                search.failure, search.suggestion = answer.reason, Suggestion.NOT_SEARCHED
            elif self._comparer:
                self._weigh(search, answer, self._comparer)

    def ranking(self, search: Search) -> Ranking:
        first = search.comparisons[0].person.qid if search.comparisons else ""
        shown = (pair for pair in zip(search.comparisons, search.chances, strict=True) if is_worth_a_look(*pair))
        candidates = [
            Candidate(
                qid=one.person.qid,
                label=one.person.label,
                probability=chance,
                description=one.person.description,
                evidence=tuple(one.evidence),
                dates=lifespan_text(one.person),
                occupations=self._glossary.labels(one.person.occupations),
                duplicate_of=first if one.person.qid in search.twins else "",
                blocks_new=blocks_new(one, chance),
            )
            for one, chance in islice(shown, CANDIDATES_SHOWN)
        ]
        mention = search.subject.record.name
        return Ranking(PERSON, mention, search.suggestion, tuple(candidates), search.failure or _note(search))

    def _weigh(self, search: Search, answer: Found, comparer: Comparer) -> None:
        known, seen = search.found, {one.person.qid for one in search.comparisons}
        search.found = found = Found(
            by_article=known.by_article or answer.by_article,
            by_qid=known.by_qid or answer.by_qid,
            namesakes=max(known.namesakes, answer.namesakes),
            is_partial=answer.is_partial,
        )
        ranked = search.comparisons
        ranked += [comparer.compare(search.subject, one, found) for one in answer.people if one.qid not in seen]
        ranked.sort(key=lambda one: (-one.score, int(one.person.qid[1:])))
        search.twins = twins_of_first(ranked)
        search.chances = probabilities(ranked, search.twins, found.namesakes, self._weights)
        if search.twins:
            order = sorted(zip(search.chances, ranked, strict=True), key=lambda pair: -pair[0])
            search.chances, ranked[:] = [chance for chance, _ in order], [one for _, one in order]
        search.suggestion = suggest(search.subject, ranked, search.chances, search.twins, search.saw_all)


def _occupations_in(searches: Sequence[Search], answers: Sequence[Found | NotSearched]) -> set[str]:
    people = [person for answer in answers if isinstance(answer, Found) for person in answer.people]
    ours = [fact.qids for search in searches if (fact := search.subject.facts.get(OCCUPATION.kind))]
    return set().union(*map(attrgetter("occupations"), people), *ours)


def _note(search: Search) -> str:
    """What kept the search from an answer, and what is wrong with the row's own Q-id or link."""
    record, found = search.subject.record, search.found
    if not search.subject.names:
        return "The name has no letters to search for."
    notes = []
    if search.suggestion is Suggestion.UNSURE and not search.first and not search.saw_all:
        notes.append("The search could not rule out everyone with such a name.")
    elif search.suggestion is Suggestion.UNSURE and not search.first and not is_findable(search.subject):
        missed = 1 - chance_to_be_found(search.subject)
        notes.append(
            f"Where an item spells such a name another way, the search misses it {missed:.0%} of the time. "
            "Search by another spelling, or add a date of birth."
        )
    people = {one.person.qid for one in search.comparisons} if record.qid or record.wikipedia else ()
    if record.qid and not found.by_qid:
        notes.append(f"{record.qid} is not in the source: it was deleted, or mistyped.")
    elif record.qid and found.by_qid not in people:
        notes.append(f"{record.qid} is not a person.")
    elif record.qid != found.by_qid:
        notes.append(f"{record.qid} was merged into {found.by_qid}.")
    if record.wikipedia and found.by_article and found.by_article not in people:
        notes.append(f"The article '{record.wikipedia.title}' is not about one person, so it was not used.")
    return " ".join(notes)
