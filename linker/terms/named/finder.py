"""Asks the source for the items that texts may name, and compares each with its text."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from entities.entity import HUMAN, Entity
from entities.properties import Kind
from entities.source import NotSearched, PersonQuery, Source, SourceUnavailableError
from entities.things.lineage import Lineage
from entities.things.sorts import PLACE
from linker.model import Weights, read_weights, score
from linker.terms.named.bodies import BodyText
from linker.terms.named.comparison import Comparison, Surroundings
from linker.terms.named.fit import Wanted
from linker.terms.named.places import PlaceText
from linker.terms.profiles import Fit

_MOST_KEPT = 40  # comparisons for one text


class NamedInquiry:
    """A text, and what has been found for it so far."""

    def __init__(self, kind: Kind, text: str, wanted: Wanted, weights: Mapping[Path, Weights]) -> None:
        self.kind, self.text, self.wanted = kind, text, wanted
        self.reading = PlaceText(text) if wanted.sort == PLACE else BodyText(text)
        file = self.reading.weights_file
        self.weights = weights.get(file) or read_weights(file)
        self.comparisons: list[Comparison] = []
        self.rounds_done = 0
        self.failure = ""


class Finder:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lineage = Lineage(source)
        self._surroundings: dict[str, Surroundings] = {}

    def ask(self, inquiries: Sequence[NamedInquiry], round_number: int) -> None:
        """Adds what one round of searching finds to each inquiry, or gives it a failure."""
        queries = [replace(one.reading.query, classes=one.wanted.classes) for one in inquiries]
        answers = self._source.find_named(queries, round_number)
        found: dict[NamedInquiry, list[Entity]] = {}
        for inquiry, answer in zip(inquiries, answers, strict=True):
            if isinstance(answer, NotSearched):
                inquiry.failure = answer.reason
            else:
                known = {one.item.qid for one in inquiry.comparisons}
                found[inquiry] = [item for item in answer if item.qid not in known]
        try:
            if round_number == 0:
                self._add_people(found)
            self._compare(found)
        except SourceUnavailableError as error:
            for inquiry in found:
                inquiry.failure = str(error)

    def _add_people(self, found: dict[NamedInquiry, list[Entity]]) -> None:
        """Some properties, such as the doctoral advisor, have people as values."""
        if inquiries := [one for one in found if HUMAN in one.wanted.classes]:
            answers = self._source.find_people([PersonQuery((one.text,)) for one in inquiries], 0)
            for inquiry, answer in zip(inquiries, answers, strict=True):
                if isinstance(answer, NotSearched):
                    raise SourceUnavailableError(answer.reason)
                found[inquiry] += answer.people

    def _compare(self, found: dict[NamedInquiry, list[Entity]]) -> None:
        lineage = self._lineage
        lineage.learn(
            instances=[item for one, items in found.items() for item in items if one.wanted.needs_classes(item)]
        )
        fitting = [
            (inquiry, item, fit)
            for inquiry, items in found.items()
            for item in items
            if (fit := inquiry.wanted.fit(item, lineage)) != Fit.OTHER
        ]
        lineage.learn(places=[item for _, item, _ in fitting if item.qid not in self._surroundings])
        for inquiry, item, fit in fitting:
            if item.qid not in self._surroundings:
                self._surroundings[item.qid] = Surroundings(item, lineage.places_around(item))
            surroundings = self._surroundings[item.qid]
            if comparison := inquiry.reading.compare(item, surroundings, inquiry.weights):
                if fit != Fit.SURE:
                    comparison.features[fit] = 1
                comparison.score = score(comparison.features, inquiry.weights)
                comparison.doubt = inquiry.wanted.doubt(item, fit) or comparison.doubt
                comparison.countries, comparison.lies_in = surroundings.countries, surroundings.text
                inquiry.comparisons.append(comparison)
        for inquiry in found:
            inquiry.rounds_done += 1
            inquiry.comparisons.sort(key=lambda one: -one.score)
            del inquiry.comparisons[_MOST_KEPT:]
