"""A date that was found in a cell, and what may be done with it."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from entities.dates import Date

CONFIRM = "If it is right, write 'confirmed' after it in the cell."
CONFIRM_CALENDAR = (
    "If the table's dates are Gregorian, put 'calendar: gregorian' in its YAML, or 'confirmed' after this one. "
    "Otherwise write the Gregorian date."
)


class Lifted(Enum):
    """What ends a doubt, other than the user's word."""

    NEVER = auto()
    BY_ANY_DATE = auto()  # another date of the row that fits the same life: two slips do not agree
    BY_GREGORIAN_DATE = auto()  # such a date, if it is too late for a Hijri year


class Found(Struct, frozen=True, gc=False):
    header: str
    field: str  # birth, death, flourished or active
    written: Date | None  # taken at its word, which is how the row's key takes it
    fact: Date | None  # as much of it as is certain
    is_confirmed: bool = False
    has_era: bool = False
    likely: Date | None = None  # evidence for the linker, where there is no fact
    problem: str = ""  # reads on from the cell's text
    remedy: str = ""
    lifted: Lifted = Lifted.NEVER

    def doubted(
        self,
        problem: str,
        remedy: str,
        *,
        fact: Date | None = None,
        likely: Date | None = None,
        lifted: Lifted = Lifted.NEVER,
    ) -> Found:
        return replace(self, fact=fact, likely=likely, problem=problem, remedy=remedy, lifted=lifted)


Cells = dict[str, tuple[Found, ...]]  # each distinct text of a column -> its dates
