"""The outside populations that Wikidata's people are compared with."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from bias.dimensions import Dimension
from bias.places import Place, place_in
from entities.countries import Country, all_countries
from entities.fact_tables import read_facts
from entities.genders import MEN, WOMEN

DATA = Path(__file__).with_name("data")
BIRTH_YEARS = range(1950, 2024)
_YEARS_A_PERIOD = 5
_GIRLS_AMONG_BIRTHS = 100 / 206
_WOMEN_AMONG_RESEARCHERS = 0.333
_UN = "United Nations, World Population Prospects 2024 (CC BY 3.0 IGO)"
BIRTHS_CREDIT = f"{_UN}, as five-year means. 106 boys to 100 girls are assumed everywhere."


class Cell(NamedTuple):
    place: Place | None
    gender: str
    size: float


@dataclass(frozen=True)
class Baseline:
    name: str
    credit: str
    cells: Sequence[Cell]
    counts_people: bool = True  # else the sizes are shares
    is_local: bool = False  # it says nothing of people elsewhere, not even of their gender

    def sizes(self, dimension: Dimension) -> dict[str, float]:
        """By group. Empty if the baseline is not split that finely."""
        sizes: dict[str, float] = defaultdict(float)
        for place, gender, size in self.cells:
            if (place or not dimension.level) and (gender or not dimension.by_gender):
                sizes[dimension.group(place, gender)] += size
        return {} if "" in sizes or len(sizes) < 2 else dict(sizes)

    @property
    def total(self) -> float:
        return sum(cell.size for cell in self.cells)

    def within(self, places: Sequence[tuple[str, str]], gender: str = "") -> Baseline:
        """The part in any of the places, given as (level, name), and of that gender, as far as it is split so."""
        if not (places or gender):
            return self
        cells = [
            cell
            for cell in self.cells
            if not (places and cell.place) or any(cell.place.groups.get(level) == name for level, name in places)
            if not (gender and cell.gender) or cell.gender == gender
        ]
        part = ", ".join(filter(None, [gender, *(name for _, name in places)]))
        name = f"{self.name.removeprefix("the world's ")} ({part})"
        return replace(self, name=name, cells=cells)

    def covers(self, place: Place) -> bool:
        if place.countries:
            return not place.countries.isdisjoint(self._countries)
        return any(country.region == place.groups.get("region") for country in self._countries)

    @cached_property
    def _countries(self) -> frozenset[Country]:
        return frozenset(country for cell in self.cells if cell.place for country in cell.place.countries)


@cache
def adults() -> Baseline:
    cells = [
        cell
        for place, (thousands, women) in _table("adults.txt")
        for cell in _by_gender(place, float(thousands) * 1000, float(women) / 100)
    ]
    return Baseline("the world's adults", f"Residents aged 20 and over in 2025. {_UN}, through Gapminder.", cells)


def births(first: int, last: int) -> Baseline | None:
    """None for a cohort that starts before the United Nations' figures do, or after they end."""
    if first not in BIRTH_YEARS:
        return None
    years = range(first, min(last + 1, BIRTH_YEARS.stop))
    periods = [(year - BIRTH_YEARS.start) // _YEARS_A_PERIOD for year in years]
    cells: list[Cell] = []
    for place, (figures,) in _table("births.txt"):
        thousands = figures.split()
        cells += _by_gender(place, sum(float(thousands[period]) for period in periods) * 1000, _GIRLS_AMONG_BIRTHS)
    return Baseline(f"the world's births from {first} to {years[-1]}", BIRTHS_CREDIT, cells)


@cache
def researchers() -> Baseline:
    cells = [Cell(place, "", float(number)) for place, (number,) in _table("researchers.txt")]
    credit = (
        f"Approximate: the latest rates of {len(cells)} countries (UNESCO, through the World Bank, CC BY 4.0) times "
        "their population in 2022. Women's share is from the UNESCO Science Report 2021."
    )
    cells += _by_gender(None, sum(cell.size for cell in cells), _WOMEN_AMONG_RESEARCHERS)
    return Baseline("the world's researchers", credit, cells)


def _by_gender(place: Place | None, size: float, women: float) -> list[Cell]:
    return [Cell(place, WOMEN, size * women), Cell(place, MEN, size * (1 - women))]


def _table(name: str) -> Iterator[tuple[Place, list[str]]]:
    countries = {country.iso2: country for country in all_countries()}
    for code, *figures in read_facts(name, DATA):
        yield place_in([countries[code]]), figures
