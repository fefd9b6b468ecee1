"""What a row says about where and when its places and organisations are to be found."""

from collections.abc import Iterable

from msgspec import Struct

from catalogues.record import Record
from entities.countries import polity_options
from entities.dates import LONGEST_LIFE
from entities.entity import Entity
from entities.properties import CITIZENSHIP
from entities.things.regions import countries_of


class Row(Struct, frozen=True):
    states: tuple[str, ...] = ()  # the names of the person's countries
    countries: frozenset[str] = frozenset()  # as today's ISO codes
    first_year: int | None = None  # the person lived within these
    last_year: int | None = None
    person: str = ""

    def misses(self, item: Entity) -> bool:
        """Whether the item began after the person's life or ended before it."""
        is_later = self.last_year is not None and item.began is not None and item.began > self.last_year
        is_earlier = self.first_year is not None and item.ended is not None and item.ended < self.first_year
        return is_later or is_earlier


def row_of(record: Record, hinted_countries: Iterable[str] = ()) -> Row:
    texts = record.texts(CITIZENSHIP.id) or hinted_countries
    states = {place.qid: place.name for text in texts for place in polity_options(text)}
    birth, death = record.birth, record.death
    first = birth.year if birth else death.year - LONGEST_LIFE if death else None
    last = death.year if death else birth.year + LONGEST_LIFE if birth else None
    person = f"{record.name}, born {birth.year}" if birth and record.name else record.name
    return Row(
        states=tuple(sorted(states.values())),
        countries=frozenset(code for qid in states for code in countries_of(qid)),
        first_year=first,
        last_year=last,
        person="" if record.do_not_publish else person,
    )
