"""What the user wants measured, checked before anything is counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bias.baselines import Baseline, adults, births
from bias.census import Selection
from bias.dimensions import DIMENSIONS, Dimension
from bias.focus import NO_FOCUS, Focus
from bias.populations import ALL, USUAL_POPULATIONS
from workspace.errors import InputError

YOUNGEST, OLDEST = 20, 100
_PLACE_TABLES = ("region", "north_south", "country")


@dataclass(frozen=True)
class Cohort:
    """By default, probably living adults."""

    born: tuple[int, int] | None = None
    living: bool = False  # narrows a birth cohort
    all_eras: bool = False
    with_article: bool = False

    @property
    def is_living_adults(self) -> bool:
        return not (self.born or self.all_eras)

    @property
    def baseline(self) -> Baseline | None:
        """The dead are never compared with the living."""
        if self.born:
            return births(*self.born)
        return None if self.all_eras else adults()

    def selection(self, occupations: frozenset[str] | None, as_of: str) -> Selection:
        if self.is_living_adults:
            year = int(as_of[:4])
            return Selection(occupations, self.with_article, True, (year - OLDEST, year - YOUNGEST))
        return Selection(occupations, self.with_article, self.living, self.born)

    def __str__(self) -> str:
        if self.born:
            people = f"{'living people' if self.living else 'people'} born from {self.born[0]} to {self.born[1]}"
        else:
            people = "people of all eras" if self.all_eras else "living adults"
        return people + (" with a Wikipedia article" if self.with_article else "")


@dataclass(frozen=True)
class Question:
    occupations: Sequence[str] = ()  # as the user wrote them; none means the usual populations
    excluded: Sequence[str] = ()
    cohort: Cohort = Cohort()
    dimensions: Sequence[Dimension] = ()  # none means the usual tables
    baseline: Baseline | None = None  # the user's own
    whole: bool = False
    focus: Focus = NO_FOCUS

    def __post_init__(self) -> None:
        if DIMENSIONS["overall"] in self.dimensions and not self.focus:
            raise InputError("The table 'overall' tells how one group stands. Name it with --country or --gender.")

    @property
    def population_names(self) -> Sequence[str]:
        is_narrow = self.focus or any(dimension.is_ranking for dimension in self.dimensions)
        return self.occupations or ([ALL] if is_narrow else USUAL_POPULATIONS)

    @property
    def tables(self) -> Sequence[Dimension]:
        """Those asked for, or else those that say something about the people in focus."""
        if self.focus:
            by_place = () if self.focus.places else _PLACE_TABLES
            by_gender = () if self.focus.gender else ("gender",)
            usual = ("overall", "occupation", "decade", *by_gender, *by_place, "ethnic_group")
        else:
            usual = (*_PLACE_TABLES, "gender", "region_gender", "ethnic_group")
        return self.dimensions or [DIMENSIONS[name] for name in usual]

    @property
    def who(self) -> str:
        return f"{self.focus}, among {self.cohort}" if self.focus else str(self.cohort)


def read_cohort(born: str = "", living: bool = False, all_eras: bool = False, with_article: bool = False) -> Cohort:
    if all_eras and (born or living):
        raise InputError("All eras means everybody, so it cannot go with --born or --living. Leave one of them out.")
    return Cohort(_years(born) if born else None, living, all_eras, with_article)


def read_dimensions(names: Sequence[str]) -> tuple[Dimension, ...]:
    """Names may be repeated or joined by commas."""
    wanted = [re.sub(r"[-/ ]", "_", name.strip().lower()) for text in names for name in text.split(",") if name.strip()]
    for name in wanted:
        if name not in DIMENSIONS:
            guess = "".join(f" Did you mean '{close}'?" for close in get_close_matches(name, DIMENSIONS, n=1))
            raise InputError(f"There is no table by '{name}'.{guess} Use: {', '.join(DIMENSIONS)}.")
    return tuple(DIMENSIONS[name] for name in dict.fromkeys(wanted))


def _years(text: str) -> tuple[int, int]:
    if decade := re.fullmatch(r"(\d{1,3}0)s", text.strip()):
        return int(decade[1]), int(decade[1]) + 9
    span = re.fullmatch(r"(\d{3,4})(?:\s*(?:[-–—:]|\.\.|to)\s*(\d{3,4}))?", text.strip())
    if not span or int(span[1]) > int(span[2] or span[1]):
        raise InputError(f"'{text}' is no span of years. Write the first and the last in full, as in 1950-1999.")
    return int(span[1]), int(span[2] or span[1])
