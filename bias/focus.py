"""The group that a user looks at: the citizens of some places, a gender, or both."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bias.places import LEVELS, Place, find_place
from entities.countries import all_countries, country_by_code, polity_options
from entities.genders import MEN, OTHER_GENDERS, WOMEN, find_gender
from workspace.errors import InputError

# A narrower word, such as "trans women", must not quietly stand for its whole group.
_WHOLE_GROUPS = {"Q6581072": WOMEN, "Q6581097": MEN}
_GENDER_WORDS = {WOMEN: WOMEN, MEN: MEN, "m": MEN} | dict.fromkeys([OTHER_GENDERS, "other", "others"], OTHER_GENDERS)


@dataclass(frozen=True)
class Focus:
    places: tuple[tuple[str, str], ...] = ()  # (level, name): any of these
    gender: str = ""

    def __bool__(self) -> bool:
        return bool(self.places or self.gender)

    def includes(self, place: Place) -> bool:
        return any(place.groups.get(level) == name for level, name in self.places)

    @property
    def where(self) -> str:
        return " or ".join(name for _, name in self.places)

    def __str__(self) -> str:
        people = self.gender or "people"
        return f"{people} of {self.where}" if self.places else people


NO_FOCUS = Focus()


def read_focus(countries: Sequence[str] = (), gender: str = "") -> Focus:
    places = dict.fromkeys(place for text in countries for place in _places(text.strip()))
    return Focus(tuple(sorted(places)), _gender(gender.strip()) if gender else "")


def _places(text: str) -> list[tuple[str, str]]:
    if coded := country_by_code(text):
        return [("country", coded.name)]
    for level in ("country", *LEVELS):
        if place := find_place(text, level):
            return [(level, place.groups[level])]
    if "," in text:
        return [place for part in text.split(",") for place in _places(part.strip())]
    meant = [one.name for option in polity_options(text) for one in option.countries]
    meant = meant or get_close_matches(text.title(), [one.name for one in all_countries()], n=1, cutoff=0.7)
    guess = f" Did you mean {' or '.join(meant)}?" if meant else ""
    raise InputError(f"'{text}' is not one of today's countries or regions.{guess} Give a name, ISO code or Q-id.")


def _gender(text: str) -> str:
    found = find_gender(text)
    if group := _GENDER_WORDS.get(text.lower()) or _WHOLE_GROUPS.get(found.qid if found else text.upper()):
        return group
    raise InputError(f"People are not counted under '{text}'. Use women, men or other, which is every other gender.")
