"""Asks the source about terms: each text once, in batches, and other readings only for terms still open."""

from collections.abc import Iterable, Sequence

from entities.entity import Entity
from entities.properties import FIELD, OCCUPATION, Kind, property_of
from entities.source import NotSearched, Source, SourceUnavailableError
from linker.results import CANDIDATES_SHOWN
from linker.terms.inquiry import Inquiry
from linker.terms.keys import term_key
from linker.terms.profiles import FIELD_OF_OCCUPATION, FITTING, PRACTISED_BY, Profile, name_key
from linker.terms.readings import SHORTENED, Reading, first_readings, further_readings

_MOST_SEARCHES_A_ROUND = 3  # for one term: on the live wiki each is a request


class Lookup:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._answers: dict[tuple[Kind, str], list[Profile]] = {}
        self._profiles: dict[tuple[Kind, str], Profile] = {}

    def as_written(self, terms: Sequence[Inquiry]) -> list[Inquiry]:
        """Returns the terms that are still open."""
        return self._round({term: term.add_readings(first_readings(term.text, term.kind)) for term in terms})

    def thoroughly(self, terms: Sequence[Inquiry]) -> None:
        self.as_written(terms)
        still_open = [term for term in terms if not term.failure and not term.is_labelled()]
        self._add_practitioners(still_open)
        later = {term: term.add_readings(further_readings(term.text, term.kind)) for term in still_open}
        still_open = self._round({term: [one for one in later[term] if one.how != SHORTENED] for term in still_open})
        self._round({term: [one for one in later[term] if one.how == SHORTENED] for term in still_open})

    def _round(self, readings: dict[Inquiry, list[Reading]]) -> list[Inquiry]:
        self._ask({term: _worth_asking(term, own) for term, own in readings.items()})
        return [term for term in readings if not (term.failure or term.is_answered())]

    def _ask(self, texts: dict[Inquiry, list[str]]) -> None:
        questions = [(term, (term.kind, term_key(text))) for term, own in texts.items() for text in own]
        failures = self._search(dict.fromkeys(key for _, key in questions if key not in self._answers))
        for term, key in questions:
            if key in failures:
                term.failure = failures[key]
            else:
                term.add_found(self._answers[key])

    def _search(self, questions: Iterable[tuple[Kind, str]]) -> dict[tuple[Kind, str], str]:
        """Keeps the answers, and returns why the other questions could not be asked."""
        by_kind: dict[Kind, list[str]] = {}
        for kind, text in questions:
            by_kind.setdefault(kind, []).append(text)
        failures = {}
        for kind, texts in by_kind.items():
            for text, answer in zip(texts, self._source.find_things(texts, kind), strict=True):
                if isinstance(answer, NotSearched):
                    failures[kind, text] = answer.reason
                else:
                    self._answers[kind, text] = self._shortlist(answer, kind, name_key(text))
        return failures

    def _add_practitioners(self, terms: Sequence[Inquiry]) -> None:
        """An occupation that names a field stands for those who practise it."""
        for term in terms:
            if term.kind == OCCUPATION.kind:
                fields = [profile.item for reading in term.readings.values() for profile in term.bearers(reading)]
                named = {field.qid for field in fields}
                term.practitioners.update(qid for field in fields for qid in field.of(PRACTISED_BY))
                term.practitioners.update(
                    one.item.qid for one in term.found if named.intersection(one.item.of(FIELD.id, FIELD_OF_OCCUPATION))
                )
        wanted = [term for term in terms if term.practitioners]
        try:
            items = self._source.fetch({qid for term in wanted for qid in term.practitioners}) if wanted else {}
        except SourceUnavailableError as error:
            for term in wanted:
                term.failure = str(error)
            return
        for term in wanted:
            found = [items[qid] for qid in sorted(term.practitioners) if qid in items and not items[qid].is_person]
            term.add_found([self._profile(item, term.kind) for item in found])

    def _shortlist(self, answer: Sequence[Entity], kind: Kind, key: str) -> list[Profile]:
        """Bearers come first. Once one of them fits, the rest serve only to fill the places shown."""
        profiles: list[Profile] = []
        is_answered = False
        for item in answer:
            profile = self._profile(item, kind)
            if key in profile.names:
                is_answered |= profile.fit in FITTING
            elif is_answered and len(profiles) >= CANDIDATES_SHOWN:
                break
            profiles.append(profile)
        return profiles

    def _profile(self, item: Entity, kind: Kind) -> Profile:
        if (profile := self._profiles.get((kind, item.qid))) is None:
            holders = self._source.count_holders(item.qid) if kind == OCCUPATION.kind else None
            profile = self._profiles[kind, item.qid] = Profile(item, property_of(kind), holders)
        return profile


def _worth_asking(term: Inquiry, readings: list[Reading]) -> list[str]:
    names_something = any(map(term.bearers, term.readings.values()))
    texts = [one.text for one in readings if not one.is_guess and (names_something or not one.is_practitioner)]
    if len(texts) > _MOST_SEARCHES_A_ROUND and readings[-1].how == SHORTENED:
        return texts[-_MOST_SEARCHES_A_ROUND:]  # the bare noun must be among them
    return texts[:_MOST_SEARCHES_A_ROUND]
