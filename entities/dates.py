"""Dates as Wikidata holds them: with a precision, and not always valid for `datetime`."""

from enum import IntEnum

from msgspec import Struct

LONGEST_LIFE = 125  # dates further apart cannot be one person's
PRESUMED_LIFE = 115  # Wikidata treats a person as living until this age
WELL_RECORDED_FROM = 1850  # earlier dates are often some years out, and far fewer of their people have an item


class Precision(IntEnum):
    CENTURY = 7
    DECADE = 8
    YEAR = 9
    MONTH = 10
    DAY = 11


class Date(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Parts finer than the precision are 0. At century precision, the 19th is any year from 1801 to 1900."""

    year: int
    month: int = 0
    day: int = 0
    precision: Precision = Precision.YEAR
    circa: bool = False
    julian: bool = False

    @property
    def years(self) -> tuple[int, int]:
        """The first and last year that the date may mean."""
        if self.precision >= Precision.YEAR:
            return self.year, self.year
        size = abs(self.year)
        first, last = (
            (size // 10 * 10, size // 10 * 10 + 9)
            if self.precision == Precision.DECADE
            else ((size - 1) // 100 * 100 + 1, (size - 1) // 100 * 100 + 100)
        )
        return (first, last) if self.year >= 0 else (-last, -first)

    def years_from(self, other: Date) -> int:
        """The least gap in years that the two dates allow."""
        (first, last), (other_first, other_last) = self.years, other.years
        return max(0, first - other_last, other_first - last)

    def agrees_with(self, other: Date) -> bool:
        """Whether both can mean the same day."""
        return (
            self.years_from(other) == 0
            and (not (self.month and other.month) or self.month == other.month)
            and (not (self.day and other.day) or self.day == other.day)
        )

    def __str__(self) -> str:
        size = abs(self.year)
        if self.precision == Precision.DAY:
            text = f"{size:04}-{self.month:02}-{self.day:02}"
        elif self.precision == Precision.MONTH:
            text = f"{size:04}-{self.month:02}"
        elif self.precision == Precision.YEAR:
            text = str(size)
        elif self.precision == Precision.DECADE:
            text = f"{size // 10 * 10}s"
        else:
            century = (size + 99) // 100
            ending = "th" if century // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(century % 10, "th")
            text = f"{century}{ending} century"
        return f"{'c. ' if self.circa else ''}{text}{' BCE' if self.year < 0 else ''}"


def is_lifetime(birth: Date, death: Date) -> bool:
    earliest, latest = (birth.years[0], birth.month, birth.day), (death.years[1], death.month, death.day)
    return (birth.agrees_with(death) or earliest <= latest) and birth.years_from(death) <= LONGEST_LIFE
