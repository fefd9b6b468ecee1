"""What every file format is read into, and the limits that hold for all."""

from msgspec import Struct

from workspace.errors import InputError

MAX_ROWS = 1_000_000
MAX_BYTES = 500_000_000
HEADER_REACH = 30  # how many lines may stand above the header


class Line(Struct, frozen=True, gc=False):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]
    links: dict[int, str] | None = None  # place of a cell -> the address that its text leads to
    day_numbers: dict[int, int] | None = None  # place of a date -> the number that a spreadsheet keeps it as


class Grid(Struct, frozen=True):
    lines: list[Line]  # never an empty one
    sheet: str = ""
    sheets: tuple[str, ...] = ()  # all that there are to choose from
    delimiter: str = ""
    address: str = ""  # where a web page was saved from


def refuse_long(origin: object, lines: int) -> None:
    if lines > MAX_ROWS + HEADER_REACH:
        raise InputError(f"{origin} has more than {MAX_ROWS:,} rows. Split it into several tables.")


def refuse_large(origin: object, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{origin} holds more than {MAX_BYTES // 10**6} MB. Split it, or remove the long columns.")


def choose_sheet(origin: object, wanted: str, sheets: list[str]) -> int:
    """The place of a sheet that the user gave by name, or by number from 1."""
    for names, name in ((sheets, wanted), ([sheet.strip().casefold() for sheet in sheets], wanted.strip().casefold())):
        if name in names:
            return names.index(name)
    if wanted.isdecimal() and 1 <= int(wanted) <= len(sheets):
        return int(wanted) - 1
    raise InputError(f"{origin} has no sheet '{wanted}'. Choose one of: {', '.join(sheets)}.")
