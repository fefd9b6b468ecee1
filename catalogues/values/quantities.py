"""Numbers with units, as people type them."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal

from catalogues.values.cells import BadValueError
from entities.values import UNITS, QuantityValue

_AMOUNT = re.compile(r"([+−-]?)([0-9][0-9.,'’ ]{0,40}?) ?([^\W\d]*)\.?")
_DIGITS = re.compile(r"[0-9][0-9.,]*")
_AS_WRITTEN = {
    ".": re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:\.[0-9]+)?"),
    ",": re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[. '’][0-9]{3})+)(?:,[0-9]+)?"),
}


def quantity_reader(column: Collection[str], unit: str) -> Callable[[str], QuantityValue]:
    """The rest of the column settles whether "1,250" has a decimal comma. `unit` is for a bare number."""
    proofs = (_readings(found[0]) for text in column if (found := _DIGITS.search(text)))
    proven = {mark for readings in proofs if len(readings) == 1 for mark in readings}

    def read(text: str) -> QuantityValue:
        found = _AMOUNT.fullmatch(text)
        if not found or not (readings := _readings(found[2])):
            raise BadValueError("is not a number", "Write it like 1250.5, and give its 'unit' in the YAML.")
        if found[3] and found[3].lower() not in UNITS:
            raise BadValueError("has a unit that is not known", "Give the number alone, and its 'unit' in the YAML.")
        amounts = set(readings.values())
        if len(amounts) > 1 and len(proven) != 1:
            raise BadValueError("may have a decimal mark, or a mark for thousands", "Write it like 1250 or 1.25.")
        amount = readings[min(proven)] if len(amounts) > 1 else amounts.pop()
        return QuantityValue(-amount if found[1] in ("-", "−") else amount, UNITS.get(found[3].lower(), unit))

    return read


def _readings(digits: str) -> dict[str, Decimal]:
    """The amount under each decimal mark with which the text is a number."""
    return {
        mark: Decimal(re.sub(f"[^0-9{mark}]", "", digits).replace(",", "."))
        for mark, pattern in _AS_WRITTEN.items()
        if pattern.fullmatch(digits)
    }
