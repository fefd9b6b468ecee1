"""Asks a census for the counts that a question needs, and turns them into a measurement."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from msgspec.structs import replace

from bias.baselines import Baseline, researchers
from bias.census import Census, Counting, Counts, Facet, Selection, Values
from bias.compare import beside_researchers, compare
from bias.dimensions import Dimension
from bias.places import Placement, place_values
from bias.populations import Population, find_populations, item_names
from bias.question import Question
from bias.ranking import rank
from bias.results import Breakdown, Failure, Headcount, Measurement, Method
from bias.tally import Profiles, profiles, tally_people, tally_values
from entities.genders import gender_group
from entities.source import Progress, SourceUnavailableError
from workspace.database import now

LARGEST_OCCUPATIONS = 5
HEADCOUNT = "headcount"


class Survey:
    """One question put to one census. A table that the source fails to answer is noted, and the others go on."""

    def __init__(self, census: Census, question: Question, counting: Counting | None = None) -> None:
        """`counting` gives other counts than the census's own, such as those after some edits."""
        self.census = census
        self.question = question
        self.failures: list[Failure] = []
        self._counting = counting or census
        self._built_in = question.cohort.baseline
        self._profiles: dict[tuple[Selection, tuple[Facet, ...]], Profiles] = {}
        self._placements: dict[str, Placement] = {}
        self._placed_by: dict[str, str] = {}
        self._credits: dict[str, str] = {}

    def populations(self) -> list[Population]:
        found: dict[str, Population] = {}
        for name in self.question.population_names:
            with self.attempt(name, ""):
                (population,) = find_populations(self.census, [name], self.question.excluded)
                found[population.name] = population
        return list(found.values())

    def selection(self, population: Population) -> Selection:
        cohort = self.question.cohort.selection(population.occupations, self.census.as_of)
        return replace(cohort, citizenships=self._citizenships, genders=self._genders)

    def measure(self, populations: Sequence[Population], progress: Progress | None = None) -> Measurement:
        """Raises `SourceUnavailableError` only if no table at all could be made."""
        headcounts, breakdowns = [], []
        for done, population in enumerate(populations, 1):
            breakdowns += self.breakdowns(population)
            with self.attempt(population.name, HEADCOUNT):
                headcounts.append(self._headcount(population))
            if progress:
                progress(done, len(populations))
        if not breakdowns:
            raise self.unavailable(self.failures[0].reason)
        if not any(table.coverage.total for table in breakdowns) and not self.census.size(Selection()):
            raise self.unavailable("it knows of no people, so it does not hold Wikidata")
        return Measurement(self._method(), headcounts, breakdowns)

    def breakdowns(self, population: Population) -> list[Breakdown]:
        tables = []
        for dimension in self.question.tables:
            with self.attempt(population.name, dimension.name):
                tables.append(self._breakdown(population, dimension))
        return tables

    @contextmanager
    def attempt(self, population: str, table: str) -> Iterator[None]:
        try:
            yield
        except SourceUnavailableError as error:
            self.failures.append(Failure(population, table, str(error)))

    def unavailable(self, cause: str) -> SourceUnavailableError:
        return SourceUnavailableError(
            f"Nothing was measured, since {self.census.description} failed: {cause}. Try again later, name another "
            "endpoint under 'sparql:' in minoritybot.yaml, or use --index."
        )

    @cached_property
    def _citizenships(self) -> frozenset[str] | None:
        """The values that the table by country or region would count for the places in focus."""
        if not self.question.focus.places:
            return None
        values = self._counting.values(Facet.CITIZENSHIP)
        self._placements |= place_values(values, self.census.locate)
        return frozenset(qid for qid in values if self.question.focus.includes(self._placements[qid].place))

    @cached_property
    def _genders(self) -> frozenset[str] | None:
        if not (gender := self.question.focus.gender):
            return None
        return frozenset(qid for qid in self._counting.values(Facet.GENDER) if gender_group(qid) == gender)

    def _breakdown(self, population: Population, dimension: Dimension) -> Breakdown:
        selection = self.selection(population)
        if dimension.is_ranking:
            table, yardstick = rank(self._counting, self.question, population.name, dimension, selection)
            if yardstick and yardstick.credit:
                self._credits[yardstick.name] = yardstick.credit
            return self._labelled(table) if dimension.facet is Facet.OCCUPATION else table
        if dimension.facet is Facet.ETHNIC_GROUP:
            tally = tally_values(self._counting.count(selection, (dimension.facet,)), str, self.question.whole)
            return self._labelled(compare(population.name, dimension, tally, None))
        baseline = self._baseline(dimension)
        people = self._people(selection, dimension, baseline)

        def against(baseline: Baseline | None) -> Breakdown:
            if baseline:
                self._credits[baseline.name] = baseline.credit
            tally = tally_people(people, dimension, baseline, self.question.whole)
            return compare(population.name, dimension, tally, baseline)

        compares_researchers = population.does_research and self.question.cohort.is_living_adults
        if compares_researchers and not self.question.focus and researchers().sizes(dimension):
            return beside_researchers(against(baseline), against(researchers()))
        return against(baseline)

    def _baseline(self, dimension: Dimension) -> Baseline | None:
        """The user's own if it is split finely enough, else the built-in one; of either, the part in focus."""
        focus = self.question.focus
        if focus.places and dimension.facet is Facet.BIRTH_COUNTRY:
            return None  # nobody has counted where a country's citizens were born
        parts = [one.within(focus.places, focus.gender) for one in (self.question.baseline, self._built_in) if one]
        return next((part for part in parts if part.sizes(dimension)), None)

    def _people(self, selection: Selection, dimension: Dimension, baseline: Baseline | None) -> Profiles:
        """By place and gender, as far as the table needs them."""
        place = dimension.facet or Facet.CITIZENSHIP
        if any(one.level and one.by_gender and one.facet is place for one in self.question.tables):
            # One count then serves several tables. If it fails, most can do with a smaller one.
            with suppress(SourceUnavailableError):
                return self._profiles_by(selection, (place, Facet.GENDER))
        needs = {place: dimension.level or (baseline and baseline.is_local), Facet.GENDER: dimension.by_gender}
        return self._profiles_by(selection, tuple(facet for facet, needed in needs.items() if needed))

    def _profiles_by(self, selection: Selection, facets: tuple[Facet, ...]) -> Profiles:
        if (selection, facets) not in self._profiles:
            counts = _by_place_and_gender(self._counting.count(selection, facets), facets, selection)
            values = {value for places, _ in counts for value in places}
            self._placements |= place_values(values - self._placements.keys(), self.census.locate)
            self._placed_by |= {qid: self._placements[qid].rule for qid in values}
            self._profiles[selection, facets] = profiles(counts, self._placements)
        return self._profiles[selection, facets]

    def _labelled(self, table: Breakdown) -> Breakdown:
        """Names the groups of a table of Q-ids."""
        items = self.census.describe([row.group for row in table.rows])
        uses = Counter(item.label for item in items.values())
        names = {
            qid: item.label if uses[item.label] == 1 else f"{item.label} ({qid})"
            for qid, item in items.items()
            if item.label
        }
        rows = [replace(row, group=names.get(row.group, row.group), qid=row.group) for row in table.rows]
        return replace(table, rows=rows)

    def _headcount(self, population: Population) -> Headcount:
        selection = self.selection(population)
        size = self._counting.size
        holders = self._counting.holders(selection, Facet.OCCUPATION) if population.occupations else {}
        largest = sorted(holders, key=lambda qid: (-holders[qid], qid))[:LARGEST_OCCUPATIONS]
        return Headcount(
            population.name,
            size(replace(selection, living=False, born=None)),
            size(selection),
            size(replace(selection, born=None, lacking=(Facet.BIRTH,))) if selection.born else 0,
            sorted(population.occupations or ()),
            sorted(population.excluded),
            {name: holders[qid] for qid, name in item_names(self.census, largest).items()},
        )

    def _method(self) -> Method:
        return Method(
            self.census.description,
            self.census.as_of,
            now(),
            self.question.who,
            "whole" if self.question.whole else "fractional",
            dict(self._credits),
            {qid: rule for qid, rule in sorted(self._placed_by.items()) if rule != "country"},
            list(self.census.queries),
        )


def _by_place_and_gender(counts: Counts, facets: tuple[Facet, ...], selection: Selection) -> Counts:
    """Keeps only the values in focus, so that a citizen of Ghana and France counts whole among Ghana's people."""
    wanted = selection.wanted
    if len(facets) == 2 and wanted.keys().isdisjoint(facets):
        return counts
    kept: Counts = Counter()
    for key, number in counts.items():
        places: Values = ()
        genders: Values = ()
        for facet, values in zip(facets, key, strict=True):
            in_focus = tuple(qid for qid in values if facet not in wanted or qid in wanted[facet])
            if facet is Facet.GENDER:
                genders = in_focus
            else:
                places = in_focus
        kept[places, genders] += number
    return kept
